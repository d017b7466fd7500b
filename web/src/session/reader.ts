/** Keeps one branch of a thread current, whoever writes to it. */

import type { Turn } from "../fold/index.js";
import { backOff, pause } from "./backoff.js";
import { follow } from "./follow.js";
import { passing, refusedWith, type Routes } from "./routes.js";
import type { Opened } from "./run.js";
import { SILENCE_MS } from "./sse.js";
import type { Tab } from "./tab.js";
import { Transcript } from "./transcript.js";
import type { Branch, Frame, Queued, Standing, ThreadDetails } from "./values.js";

/** How often a tab asks that may not keep a connection open. */
const POLL_MS = { live: 1000, idle: 3000, hidden: 30_000 };

export interface Listener {
  changed(): void;
  /** The thread's row in the list has changed. */
  listed(): void;
  /** All that the server had is read. */
  rested(): void;
  deleted(): void;
  /** Reading has ended, until the next `load`. */
  failed(kind: "notOpened" | "cutOff", error: unknown): void;
}

type Open = (signal: AbortSignal, after?: string) => Promise<Response>;

export class Reader {
  transcript = new Transcript();
  branches: Branch[] = [];
  /** Whether the branch is the one that was last written to. */
  isHead = true;
  /** The id of the thread's last event that this tab has taken into account. */
  seen = 0;
  /** Messages that were stored for the turn to read when it goes on. */
  queued: Queued[] = [];
  standing?: Standing;
  state: "resting" | "loading" | "streaming" | "failed" = "resting";
  offline = false;

  readonly #routes: Routes;
  readonly #id: string;
  readonly #tab: Tab;
  readonly #listener: Listener;
  /** The transcript's last event. Absent if it ends in one that the server did not store. */
  #cursor?: string;
  /** The `version` that has been dealt with. */
  #version = "";
  #work = new AbortController();
  #wait = new AbortController();
  /** Ends the stream of a tab that may no longer hold one. */
  #connection = new AbortController();
  #held = true;
  #asked: (() => void)[] = [];
  #due: (() => void)[] = [];

  constructor(routes: Routes, id: string, tab: Tab, listener: Listener) {
    this.#routes = routes;
    this.#id = id;
    this.#tab = tab;
    this.#listener = listener;
  }

  get last(): Turn | undefined {
    return this.transcript.turns.at(-1);
  }

  get live(): boolean {
    return this.state !== "failed" && this.last?.status === "running";
  }

  /** Shows a stored branch, by default the newest. */
  load(branch = ""): void {
    this.#begin("loading", async (signal) => {
      const standing = await this.#routes.standing(this.#id, signal);
      this.#note(standing);
      await this.#load(branch, signal);
      this.#version = standing.version;
    });
  }

  /** Follows a run that this tab has begun. */
  adopt(run: Opened, replaces?: Turn): void {
    const turn = run.started.metadata?.turn ?? "";
    if (replaces) this.transcript = this.transcript.before(replaces);
    this.isHead = true;
    this.#begin("streaming", async (signal) => {
      if (replaces || this.branches.length > 1) void this.#readDetails(turn, signal);
      const open: Open = (until, after) =>
        (this.#routes.stored && after ? this.#events(turn) : run.again)(until, after);
      await this.#stream(open, signal, { run });
    });
  }

  /** Goes on watching after `stop`, or after a failure. */
  resume(): void {
    if (this.last) this.#begin("resting", async () => {});
  }

  stop(): void {
    this.#work.abort();
    this.state = "resting";
    this.offline = false;
    for (const resolve of [...this.#asked.splice(0), ...this.#due.splice(0)]) resolve();
  }

  /** Asks for news now. It resolves once they are shown, or cannot be had. */
  async refresh(): Promise<void> {
    if (this.state === "failed") this.resume();
    if (this.#work.signal.aborted || !this.last || !this.#routes.stored) return;
    this.#wait.abort();
    await new Promise<void>((resolve) => this.#asked.push(resolve));
  }

  /** The tab may have gained or lost the right to a connection. */
  reconsider(): void {
    if (this.#held !== this.#tab.holds) this.#wait.abort();
    this.#held = this.#tab.holds;
    if (this.#mustHangUp) this.#connection.abort();
  }

  get #caughtUp(): boolean {
    return Number(this.#cursor) >= (this.standing?.lastEventId ?? 0);
  }

  /** Without the thread routes, a hang-up would stop the run. */
  get #mustHangUp(): boolean {
    return this.state === "streaming" && this.#routes.stored && !this.#held && this.#caughtUp;
  }

  #begin(state: Reader["state"], first: (signal: AbortSignal) => Promise<void>): void {
    this.stop();
    const { signal } = (this.#work = new AbortController());
    this.state = state;
    this.#listener.changed();
    void this.#persist(first, signal)
      .then(() => this.#watch(signal))
      .catch((error) => {
        if (signal.aborted) return;
        if (refusedWith(error, 403)) this.#routes.stored = false;
        const kind = this.state === "loading" ? "notOpened" : "cutOff";
        const missed = this.state !== "resting" || this.live;
        this.stop();
        this.state = "failed";
        if (missed) this.#listener.failed(kind, error);
      });
  }

  /** Tries until it works, or the server refuses for good. */
  async #persist(step: (signal: AbortSignal) => Promise<void>, signal: AbortSignal): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        await step(signal);
        signal.throwIfAborted();
        this.state = "resting";
        return this.#online(true);
      } catch (error) {
        if (signal.aborted || !passing(error)) throw error;
        this.#online(this.state === "resting" && !this.live);
      } finally {
        if (!signal.aborted) for (const resolve of this.#due.splice(0)) resolve();
      }
      await backOff(failures);
      signal.throwIfAborted();
    }
  }

  async #watch(signal: AbortSignal): Promise<void> {
    this.#listener.rested();
    while (this.#routes.stored && !signal.aborted) {
      await this.#persist(() => this.#round(signal), signal);
      this.#listener.rested();
    }
    if (!signal.aborted) this.stop();
  }

  /** Waits for a change, and reads it. */
  async #round(signal: AbortSignal): Promise<void> {
    this.#wait = new AbortController();
    const until = AbortSignal.any([signal, this.#wait.signal, AbortSignal.timeout(SILENCE_MS)]);
    const urgent = this.#asked.length > 0 || !this.#version;
    if (!urgent && !this.#held) {
      await pause(POLL_MS[this.live ? "live" : document.hidden ? "hidden" : "idle"], until);
      if (until.aborted) return;
    }
    this.#due.push(...this.#asked.splice(0));
    const wait = this.#held && !urgent && !this.live;
    const standing = await this.#routes
      .changes(this.#id, this.#version, wait, wait ? until : signal)
      .catch((error) => (wait && until.aborted ? undefined : Promise.reject(error)));
    if (!standing || signal.aborted) return;
    if ("deleted" in standing || standing.createdAt !== (this.standing ?? standing).createdAt) {
      this.stop();
      return this.#listener.deleted();
    }
    const before = this.standing;
    this.#note(standing);
    const news = standing.lastEventId > this.seen;
    if (this.live) {
      if (news || this.#held) await this.#continue(this.last!.id, signal);
      if (!this.live) return void (this.#version = "");
    } else if (standing.version !== this.#version && (news || standing.status === "suspended")) {
      const elsewhere = !this.isHead && standing.status === "running";
      if (!elsewhere || standing.updatedAt !== before?.updatedAt) await this.#catchUp(news, signal);
    }
    this.#version = standing.version;
  }

  /** A tab on the newest branch moves with it. One on an older version stays there. */
  async #catchUp(news: boolean, signal: AbortSignal): Promise<void> {
    const [wasHead, last] = [this.isHead, this.last!.id];
    const details = await this.#routes.thread(this.#id, last, signal);
    const head = details.branches.find(({ current }) => current)!;
    if (news && head.id !== last) this.#tab.standBy();
    if (!news || (head.forkedAt && !wasHead)) {
      this.#show(details);
      this.seen = this.standing!.lastEventId;
    } else if (head.forkedAt) {
      await this.#load(head.id, signal);
    } else {
      this.#show(details);
      this.isHead = true;
      if (details.branches.length > 1) void this.#readDetails(head.id, signal);
      await this.#continue(head.id, signal);
    }
  }

  /** What is shown stays until the other branch's first event. */
  async #load(branch: string, signal: AbortSignal): Promise<void> {
    const { lastEventId } = this.standing!;
    // Versions that came before or after their turns would take the switcher away meanwhile.
    const details = branch && (await this.#routes.thread(this.#id, branch, signal));
    if (!details) void this.#readDetails(branch, signal);
    const first = () => {
      this.transcript = new Transcript();
      if (details) this.#show(details);
    };
    await this.#stream(this.#events(branch), signal, { first });
    this.seen = Math.max(this.seen, lastEventId);
  }

  #continue(branch: string, signal: AbortSignal): Promise<void> {
    if (!this.#cursor) return this.#load(branch, signal);
    return this.#stream(this.#events(branch), signal, { after: this.#cursor });
  }

  #events(branch: string): Open {
    return (signal, after) => this.#routes.events(this.#id, branch, signal, after);
  }

  async #stream(
    open: Open,
    signal: AbortSignal,
    { run, after, first }: { run?: Opened; after?: string; first?(): void },
  ): Promise<void> {
    const until = AbortSignal.any([signal, (this.#connection = new AbortController()).signal]);
    if (run) until.addEventListener("abort", run.hangUp);
    if (!first) this.state = "streaming";
    const take = ({ id, event }: Frame) => {
      first?.();
      first = undefined;
      this.transcript.feed(event);
      this.state = "streaming";
      this.#cursor = id;
      this.seen = Math.max(this.seen, Number(id ?? 0));
      if (this.#caughtUp && this.live) for (const resolve of this.#due.splice(0)) resolve();
      if (this.#mustHangUp) this.#connection.abort();
      this.#listener.changed();
    };
    const online = (now: boolean) => this.#online(now);
    const start = { frames: run?.frames, after, ended: Boolean(after) && !this.live };
    await follow({ signal: until, open: (id) => open(until, id), take, online }, start);
    signal.throwIfAborted();
  }

  #note(standing: Standing): void {
    const row = (one?: Standing) => `${one?.updatedAt} ${one?.status} ${one?.title}`;
    const moved = row(standing) !== row(this.standing);
    this.standing = standing;
    if (moved) this.#listener.listed();
  }

  /** The switcher and the queue are extras: without them, the thread still shows. */
  async #readDetails(branch: string, signal: AbortSignal): Promise<void> {
    if (!this.#routes.stored) return;
    const details = await this.#routes.thread(this.#id, branch, signal).catch(() => undefined);
    if (details && !signal.aborted) this.#show(details);
  }

  #show({ branches, queuedMessages = [] }: ThreadDetails): void {
    this.branches = branches;
    this.isHead = branches.some(({ current, forkedAt }) => current && !forkedAt);
    this.queued = this.isHead ? queuedMessages : [];
    this.#listener.changed();
  }

  #online(now: boolean): void {
    this.offline = !now;
    this.#listener.changed();
  }
}
