/** What is written and not sent yet, for each thread. */

import {
  attachmentsOf,
  type Content,
  contentOf,
  type ContentPart,
  textOf,
} from "../session/values.js";

export class Draft {
  text = "";
  attachments: ContentPart[] = [];
  /** The one agent that it is for. */
  to?: { subagentRunId: string; title: string };
  /** Whether it skips the open requests of a waiting turn. Absent until that is settled. */
  skips?: boolean;

  get empty(): boolean {
    return !this.text.trim() && !this.attachments.length;
  }

  take(): Content {
    const content = this.#content;
    [this.text, this.attachments, this.to, this.skips] = ["", [], undefined, undefined];
    return content;
  }

  /** Before whatever has been typed since. */
  putBack(content: Content, { to, skips }: Pick<Draft, "to" | "skips"> = {}): void {
    if (this.empty) [this.to, this.skips] = [to, skips];
    this.text = [textOf(content), this.text].filter(Boolean).join("\n\n");
    this.attachments = [...attachmentsOf(content), ...this.attachments];
  }

  /** Empties it if it still holds just this. */
  drop(content: Content): void {
    if (JSON.stringify(content) === JSON.stringify(this.#content)) this.take();
  }

  get #content(): Content {
    return contentOf(this.text.trim(), this.attachments);
  }
}

/** By thread id. A new thread's is `""`. */
export class Drafts extends Map<string, Draft> {
  of(thread: string): Draft {
    if (!this.has(thread)) this.set(thread, new Draft());
    return this.get(thread)!;
  }

  /** What the other thread had stays in it. */
  move(from: string, to: string): void {
    const [draft, other] = [this.of(from), this.of(to)];
    if (!other.empty) draft.putBack(other.take());
    this.set(to, draft).delete(from);
  }
}
