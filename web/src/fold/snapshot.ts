/** A `MESSAGES_SNAPSHOT` restates the thread: what it lacks goes, and what is new comes. */

import { entryWorker } from "./ledger.js";
import type { Ledger } from "./ledger.js";
import { Turn } from "./values.js";
import type { Body, ToolCall } from "./values.js";
import { textOf } from "./wire.js";
import type { Json, Message } from "./wire.js";

export function applySnapshot(ledger: Ledger, messages: Message[]): void {
  const calls: Json[] = messages.flatMap((message) => message.toolCalls ?? []);
  const kept = new Set([...messages, ...calls].map(({ id }) => id));
  const hasReasoning = messages.some((message) => message.role === "reasoning");
  const { turns } = ledger;
  for (const turn of turns) {
    turn.messages = turn.messages.filter(({ id }) => kept.has(id) && ledger.asked.get(id) === turn);
    prune(ledger, turn, kept, hasReasoning);
  }
  const earlier = turns.slice(0, -1).filter((t) => t.messages.length || t.text || t.tools.length);
  turns.splice(0, turns.length - 1, ...earlier);
  ledger.asked = new Map(turns.flatMap((turn) => turn.messages.map(({ id }) => [id, turn])));
  ledger.unplaced.clear();
  restate(ledger, messages);
  ledger.requests.place();
}

function prune(ledger: Ledger, body: Body, kept: Set<string>, hasReasoning: boolean): void {
  body.parts = body.parts.filter((part) => {
    // A snapshot without any reasoning comes from a server that does not keep it.
    const spared = part.kind === "reasoning" && part.done && !hasReasoning;
    if (part.id === null || kept.has(part.id) || spared) return true;
    if (part.kind === "call") forget(ledger, body, part);
    else ledger.texts.delete(`${part.kind} ${part.id}`);
    return false;
  });
  for (const card of body.children) prune(ledger, card, kept, hasReasoning);
  body.touch();
}

function forget(ledger: Ledger, body: Body, call: ToolCall): void {
  ledger.calls.get(call.id)?.worker.unanswered.delete(call);
  ledger.calls.delete(call.id);
  if (call.card?.invocations[0].callId !== call.id) return;
  prune(ledger, call.card, new Set(), true);
  body.children = body.children.filter((card) => card !== call.card);
  ledger.groups = new Map([...ledger.groups].filter(([, card]) => card !== call.card));
}

/** Whether a user's message came in mid-turn. An edit of one opens a turn, under its id. */
function isPosted(ledger: Ledger, { id, metadata }: Message): boolean {
  return !!(metadata?.midTurn || ledger.text("user", id)) && !ledger.asked.has(id);
}

/** Updates what we hold, and adds what is new to the turn of the user message before it. */
function restate(ledger: Ledger, messages: Message[]): void {
  const lastSaid = messages.findLast((one) => one.role === "user" && !isPosted(ledger, one));
  let entry = ledger.entry;
  for (const message of messages) {
    const runId = message.subagentRunId;
    if (message.role === "user" && isPosted(ledger, message)) {
      const posted = ledger.posted(entry.body, message.id, message.metadata);
      Object.assign(posted, { text: textOf(message.content), done: true }).touch();
    } else if (message.role === "user") {
      let turn = ledger.asked.get(message.id) ?? ledger.turn;
      if (!ledger.asked.has(message.id) && (turn.messages.length || message !== lastSaid)) {
        turn = new Turn(message.id);
        turn.status = "completed";
        ledger.turns.splice(-1, 0, turn);
      }
      ledger.hear(turn, message);
      entry = turn === ledger.entry.body ? ledger.entry : entryWorker(turn);
    } else if (!runId || ledger.workers.has(runId)) {
      ledger.restateReply(ledger.workers.get(runId) ?? entry, message);
    } else {
      if (!ledger.unplaced.has(runId)) ledger.unplaced.set(runId, []);
      ledger.unplaced.get(runId)!.push(message);
    }
  }
}
