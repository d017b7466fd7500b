/** The thread that one user has open, and what they have typed there and elsewhere. */

import type { Account } from "../session/account.js";
import { Conversation } from "../session/conversation.js";
import type { Content, FrontEndTool } from "../session/values.js";
import type { Move } from "./address.js";
import { type Draft, Drafts } from "./draft.js";

export interface Frame {
  tools(): FrontEndTool[];
  changed(): void;
  /** The draft has changed, and not by typing. */
  redrafted(): void;
  /** It has become another thread, or the new one has got its id. */
  moved(thread: string, how?: Move): void;
}

export class OpenThread {
  /** The thread's id, or `""` until a new one is stored. */
  id = "";
  conversation!: Conversation;
  readonly drafts = new Drafts();
  readonly #account: Account;
  readonly #frame: Frame;

  constructor(account: Account, frame: Frame) {
    this.#account = account;
    this.#frame = frame;
  }

  get draft(): Draft {
    return this.drafts.of(this.id);
  }

  open(id: string): void {
    const { routes, threads } = this.#account;
    const { tools, changed, redrafted, moved } = this.#frame;
    this.close();
    this.id = id;
    const stored = () => {
      threads.remember(conversation.id);
      if (!this.#account.routes) return;
      void this.#account.threads.refresh();
      if (conversation !== this.conversation || this.id) return;
      this.drafts.move("", (this.id = conversation.id));
      moved(this.id);
    };
    const deleted = () => {
      void threads.refresh();
      if (threads.deleted.has(conversation.id)) return;
      this.#startAnew();
      this.conversation.problem = { kind: "deletedElsewhere" };
    };
    const arrived = (content: Content) => {
      this.draft.drop(content);
      redrafted();
    };
    const host = { routes: routes!, tools, changed, stored, deleted, arrived };
    const conversation = (this.conversation = new Conversation(host, id || undefined));
    if (id) conversation.load();
    changed();
  }

  close(): void {
    this.conversation?.close();
  }

  /** What the server does not take goes back into the thread's draft. */
  async send(skips: boolean, draft = this.draft): Promise<void> {
    const { turns, busy } = this.conversation;
    const [chosen, content] = [{ to: draft.to, skips: draft.skips }, draft.take()];
    if (this.id && !turns.length && !busy) this.#startAnew();
    const kept = this.draft;
    if (await this.conversation.send(content, { to: chosen.to?.subagentRunId, skips })) return;
    kept.putBack(content, chosen);
    this.#frame.redrafted();
  }

  /** Leaves a thread that is not there for a new one, with what was typed. */
  #startAnew(): void {
    this.drafts.move(this.id, "");
    this.open("");
    this.#frame.moved("", "replaceState");
  }
}
