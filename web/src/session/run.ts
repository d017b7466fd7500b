/** Posts a run, and reads as far as shows whether the server took it. */

import type { AgUiEvent } from "../fold/index.js";
import { Refusal, type Routes, Unreachable } from "./routes.js";
import { framesOf } from "./sse.js";
import type { Frame } from "./values.js";

export interface Opened {
  /** Its first event. It names another run if the request has joined one. */
  started: AgUiEvent;
  frames: AsyncGenerator<Frame>;
  hangUp(): void;
  /** Rejoins it where there are no thread routes. */
  again(signal: AbortSignal, after?: string): Promise<Response>;
}

export async function openRun(routes: Routes, body: object, seen?: number): Promise<Opened> {
  const connection = new AbortController();
  const rest = framesOf(await routes.run(body, connection.signal, { seen }));
  const { value: first } = await rest.next().catch(() => ({ value: undefined }));
  if (!first) throw new Unreachable("The stream ended before the run began.");
  if (first.event.type === "RUN_ERROR") throw new Refusal(503, first.event.message);
  return {
    started: first.event,
    frames: startingWith(first, rest),
    hangUp: () => connection.abort(),
    again: (signal, after) => routes.run(body, signal, { after }),
  };
}

async function* startingWith(first: Frame, rest: AsyncGenerator<Frame>): AsyncGenerator<Frame> {
  yield first;
  yield* rest;
}
