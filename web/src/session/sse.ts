/** Reads server-sent events. `EventSource` can neither POST nor send headers. */

import { parseExactly } from "../exact.js";
import type { Frame } from "./values.js";

/** Three of the server's keep-alives. A cut cable raises no error. */
export const SILENCE_MS = 45_000;

/** A frame that the stream's end cuts short is left out, and so is one that is no event. */
export async function* framesOf(response: Response): AsyncGenerator<Frame> {
  let id: string | undefined;
  let data: string[] = [];
  for await (const line of linesOf(response)) {
    const [, field, value = ""] = /^(id|data): ?(.*)$/s.exec(line) ?? [];
    if (field === "id") id = value;
    else if (field === "data") data.push(value);
    else if (!line) {
      const event = data.length ? parsed(data.join("\n")) : undefined;
      if (typeof event?.type === "string") yield { id, event };
      [id, data] = [undefined, []];
    }
  }
}

function parsed(text: string): Frame["event"] | undefined {
  try {
    const event = JSON.parse(text);
    return (event.metadata?.approval ?? event.value)?.editedArgs ? parseExactly(text) : event;
  } catch {
    return undefined;
  }
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  const hangUp = () => reader.cancel().catch(() => {});
  let rest = "";
  try {
    for (;;) {
      const watchdog = setTimeout(hangUp, SILENCE_MS);
      const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
      if (done) return;
      const lines = value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      for (const line of lines) yield line.endsWith("\r") ? line.slice(0, -1) : line;
    }
  } finally {
    void hangUp();
  }
}
