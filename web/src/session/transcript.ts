/** The branch that is shown: its events, and their fold. */

import { Cards, type Turn } from "../fold/index.js";
import type { Frame, Message } from "./values.js";

type Event = Frame["event"];

export class Transcript {
  #cards = new Cards();
  #events: Event[] = [];
  /** By turn id: where its events start, and the id of a message that its entry agent wrote. */
  #marks = new Map<string, { start: number; reply?: string }>();
  /** The ids of the user's messages. */
  #said = new Set<string>();

  has(message: string): boolean {
    return this.#said.has(message);
  }

  get turns(): Turn[] {
    return this.#cards.turns;
  }

  feed(event: Event): void {
    this.#cards.feed(event);
    this.#events.push(event);
    const id = this.turns.at(-1)?.id ?? "";
    const mark = this.#marks.get(id) ?? { start: this.#events.length - 1 };
    this.#marks.set(id, mark);
    if (event.subagentRunId) return;
    if (event.type === "RUN_STARTED")
      for (const { id } of event.input?.messages ?? []) this.#said.add(id);
    if (event.type === "TEXT_MESSAGE_START") {
      if (event.role === "user") this.#said.add(event.messageId);
      else mark.reply = event.messageId;
    }
    if (event.type === "TOOL_CALL_START") mark.reply = event.parentMessageId;
  }

  /** The branch as it was before this turn. */
  before(turn: Turn): Transcript {
    const earlier = new Transcript();
    for (const event of this.#events.slice(0, this.#marks.get(turn.id)?.start ?? 0))
      earlier.feed(event);
    return earlier;
  }

  /**
   * The least that tells the server which turn a new message follows. A reply's id is enough,
   * but a turn that was cut short may have stored none. Its user message then names it.
   */
  anchor(): Message[] {
    const turn = this.turns.at(-1);
    if (!turn) return [];
    const id = this.#marks.get(turn.id)?.reply;
    const reply = id ? [{ id, role: "assistant", content: "" }] : [];
    const whole = id && (turn.status === "completed" || turn.status === "suspended");
    return whole ? reply : [...(turn.messages.slice(-1) as Message[]), ...reply];
  }
}
