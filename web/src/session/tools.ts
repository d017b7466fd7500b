/** Runs front-end tools. */

import type { Turn } from "../fold/index.js";
import { type FrontEndTool, type Message, newId } from "./values.js";

export function declared(tools: FrontEndTool[]): object[] {
  return tools.map(({ name, description, parameters = { type: "object", properties: {} } }) => ({
    name,
    description,
    parameters,
  }));
}

/** The front-end calls that this tab has run, or runs. */
export class ToolRuns {
  /** By call id. `undefined` while the tool runs. */
  readonly #results = new Map<string, Message | undefined>();

  /** Runs the turn's calls that have not run here. Says whether there were any. */
  async run(turn: Turn, tools: FrontEndTool[]): Promise<boolean> {
    const runs = turn.pending.map(async (call) => {
      const tool = tools.find(({ name }) => name === call.name);
      if (!tool || this.#results.has(call.id)) return false;
      this.#results.set(call.id, undefined);
      this.#results.set(call.id, await resultOf(tool, call.id, call.arguments));
      return true;
    });
    return (await Promise.all(runs)).includes(true);
  }

  /** The results that the turn still waits for. */
  results(turn?: Turn): Message[] {
    return turn?.pending.flatMap(({ id }) => this.#results.get(id) ?? []) ?? [];
  }
}

async function resultOf(tool: FrontEndTool, callId: string, args: unknown): Promise<Message> {
  const message = { id: newId(), role: "tool", toolCallId: callId };
  try {
    const value = await tool.handler(args);
    return {
      ...message,
      content: typeof value === "string" ? value : (JSON.stringify(value) ?? ""),
    };
  } catch (error) {
    return {
      ...message,
      content: "",
      error: (error instanceof Error && error.message) || String(error),
    };
  }
}
