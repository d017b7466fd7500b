/** What a host can do to a turn while it runs. The cards offer only what the host has given. */

import type { ResumeEntry } from "../fold/index.js";

/** The decision that counts, as `POST /threads/{id}/answers` reports it. */
export interface AnswerOutcome {
  decision: string;
  /** It is `false` if another answer, or an ending, came first. */
  accepted: boolean;
  by?: string;
  at?: string;
  reason?: string;
  editedArgs?: unknown;
}

/** The message of an error that one of these rejects with is shown to the user. */
export interface TurnActions {
  /** Sends one answer at once. */
  answer?(entry: ResumeEntry): Promise<AnswerOutcome>;
  /** Stops one agent, and all below it. */
  stop?(subagentRunId: string): Promise<unknown>;
  /** Lets the user write to one agent. */
  message?(subagentRunId: string, title: string): void;
}

/** A message that the server has stored for a waiting turn, and not yet sent as events. */
export interface QueuedMessage {
  id: string;
  content: string;
  subagentRunId?: string;
}

/** Answers and stops through the routes of the cuecard server whose prefix is `url`. */
export function threadActions(
  url: string,
  threadId: string,
  headers: Record<string, string> = {},
): TurnActions {
  async function post(route: string, body: object) {
    const thread = `${url.replace(/\/$/, "")}/threads/${encodeURIComponent(threadId)}`;
    const response = await fetch(`${thread}/${route}`, {
      method: "POST",
      headers: { ...headers, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    if (response.ok) return response.json();
    throw new Error((await response.json().catch(() => ({}))).detail ?? response.statusText);
  }
  return {
    answer: async (entry) => (await post("answers", { resume: [entry] })).answers[0],
    stop: (subagentRunId) => post("cancel", { subagentRunId }),
  };
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : "";
}
