/** One open thread: what it shows, and what the user can do with it. */

import type { Turn } from "../fold/index.js";
import { follow } from "./follow.js";
import { Refusal, refusedWith, type Routes, Unreachable } from "./routes.js";
import { framesOf } from "./sse.js";
import { declared, resultOf } from "./tools.js";
import { Transcript } from "./transcript.js";
import {
  type Answer,
  type Branch,
  type Content,
  type Frame,
  type FrontEndTool,
  type Message,
  newId,
  textOf,
} from "./values.js";

export interface Host {
  routes: Routes;
  tools(): FrontEndTool[];
  /** Anything that is drawn has changed. */
  changed(): void;
  /** A run has started or ended, so the thread is stored and its row has changed. */
  stored(): void;
}

export interface Problem {
  kind: "notSent" | "answersNotSent" | "notOpened" | "notStopped" | "cutOff";
  error: unknown;
}

/** The thread waits for answers that this page had not seen, so a new message was not taken. */
export class Outdated extends Error {}

interface Run {
  messages: Message[];
  resume?: Answer[];
  runId?: string;
  /** The id of the user message that it brings. */
  says?: string;
  replaces?: Turn;
}

export class Conversation {
  readonly id: string;
  phase: "idle" | "loading" | "sending" | "running" = "idle";
  offline = false;
  stopping = false;
  problem?: Problem;
  /** A message that the server has yet to take. */
  outgoing?: Message;
  /** Held until every open interrupt has one. */
  answers = new Map<string, Answer>();
  branches: Branch[] = [];

  readonly #host: Host;
  #transcript = new Transcript();
  #reading = new AbortController();
  #following?: Promise<void>;
  #closed = false;
  #isHead = true;
  #branchReads = 0;
  /** By call id. `undefined` while the tool runs. */
  #results = new Map<string, Message | undefined>();
  /** A send without an answer may have arrived. Under the same ids, another try joins its run. */
  #unsent?: { message: Message; runId: string };

  constructor(host: Host, id = newId()) {
    this.#host = host;
    this.id = id;
  }

  get turns(): Turn[] {
    return this.#transcript.turns;
  }

  get busy(): boolean {
    return this.phase !== "idle";
  }

  /** For a thread that no list names. */
  get title(): string {
    return textOf((this.turns[0]?.messages[0] as Message | undefined)?.content ?? "").slice(0, 200);
  }

  /** The interrupts that the thread waits for. */
  get open(): { id: string }[] {
    return (this.turns.at(-1)?.interrupts ?? []) as { id: string }[];
  }

  /** Reads a stored branch, and follows it if it is live. */
  async load(branch = ""): Promise<void> {
    const signal = this.#begin("loading");
    const transcript = new Transcript();
    this.answers = new Map();
    const branches = this.#readBranches(branch);
    let showBranches = () => {};
    const open = async (after?: string) => {
      const response = await this.#host.routes.events(this.id, branch, signal, after);
      // Versions that came before or after their turns would take the switcher away meanwhile.
      if (branch) showBranches = await branches;
      else void branches.then((show) => show());
      return response;
    };
    this.#following = this.#follow(signal, open, () => {
      if (this.#transcript !== transcript) showBranches();
      return (this.#transcript = transcript);
    });
    await this.#following;
  }

  /** Skips the open requests that have no answer. Says whether the server took the message. */
  async send(content: Content): Promise<boolean> {
    if (this.busy) return false;
    if (JSON.stringify(this.#unsent?.message.content) !== JSON.stringify(content)) {
      this.#unsent = { message: { id: newId(), role: "user", content }, runId: newId() };
    }
    const { message, runId } = this.#unsent!;
    const resume = this.open.map(
      ({ id }): Answer => this.answers.get(id) ?? { interruptId: id, status: "cancelled" },
    );
    this.outgoing = message;
    const messages = [...this.#transcript.anchor(), ...this.#returned(), message];
    return this.#start({ messages, resume, runId, says: message.id });
  }

  /** Answers a turn's message again, on a new branch. With other content, that is an edit. */
  async redo(turn: Turn, message: Message): Promise<boolean> {
    return !this.busy && this.#start({ messages: [message], replaces: turn });
  }

  /** Carries on with a failed turn from where it stands. Only the newest branch can. */
  async retry(turn: Turn): Promise<boolean> {
    if (!this.#isHead) return this.redo(turn, turn.messages.at(-1) as Message);
    return !this.busy && this.#start({ messages: [] });
  }

  answer(answer: Answer): void {
    this.answers = new Map(this.answers).set(answer.interruptId, answer);
    this.#host.changed();
    void this.resume();
  }

  withdraw(interruptId: string): void {
    this.answers.delete(interruptId);
    this.#host.changed();
  }

  /** Sends the answers and the results of front-end tools, once all are there. */
  async resume(): Promise<void> {
    const resume = this.open.flatMap(({ id }) => this.answers.get(id) ?? []);
    const messages = this.#returned();
    const working = this.#pending().some(
      ({ id }) => this.#results.has(id) && !this.#results.get(id),
    );
    if (this.#closed || this.busy || working || resume.length < this.open.length) return;
    if (resume.length || messages.length) await this.#start({ messages, resume });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.#host.changed();
    if (this.phase === "sending") return; // There may be no thread to stop yet.
    if (!this.#host.routes.stored) {
      this.#reading.abort();
      this.#transcript.feed({ type: "RUN_FINISHED", outcome: { type: "cancelled" } });
      return this.#rest();
    }
    try {
      await this.#host.routes.cancel(this.id);
      await this.#following;
      // The run paused first, and so the stream ended without the Stop.
      if (!this.#closed && this.turns.at(-1)?.status === "suspended") await this.load();
    } catch (error) {
      this.stopping = false;
      this.problem = { kind: "notStopped", error };
      this.#host.changed();
    }
  }

  /** The user has signed in again: what could not be read is read. Nothing is sent unasked. */
  signedIn(): void {
    const { kind, error } = this.problem ?? {};
    if (!refusedWith(error, 401)) return;
    if (kind === "notOpened" || kind === "cutOff") return void this.load();
    this.problem = kind === "answersNotSent" ? { kind, error: "" } : undefined;
    this.#host.changed();
  }

  dismiss(): void {
    this.problem = undefined;
    this.#host.changed();
  }

  /** The run goes on at the server. A message on its way there is not cut off. */
  close(): void {
    this.#closed = true;
    if (this.phase !== "sending") this.#reading.abort();
  }

  #pending(): Turn["pending"] {
    return this.turns.at(-1)?.pending ?? [];
  }

  #returned(): Message[] {
    return this.#pending().flatMap(({ id }) => this.#results.get(id) ?? []);
  }

  #begin(phase: "loading" | "sending"): AbortSignal {
    this.#reading.abort();
    this.#reading = new AbortController();
    this.phase = phase;
    this.problem = undefined;
    this.#host.changed();
    return this.#reading.signal;
  }

  #rest(problem?: Problem): void {
    this.phase = "idle";
    this.offline = this.stopping = false;
    this.outgoing = undefined;
    this.problem = problem;
    this.#host.changed();
  }

  /** Returns at the run's first event, and leaves the rest to be followed. */
  async #start(run: Run): Promise<boolean> {
    const { routes } = this.#host;
    const signal = this.#begin("sending");
    const body = {
      threadId: this.id,
      runId: run.runId ?? newId(),
      messages: run.messages,
      resume: run.resume ?? [],
      tools: declared(this.#host.tools()),
      // Without the thread routes, a hang-up is the only way to stop a run.
      forwardedProps: { background: routes.stored },
    };
    try {
      const frames = framesOf(await routes.run(body, signal));
      const first = await opening(frames, run.says);
      this.#accept(run);
      const turn = first.event.metadata?.turn ?? "";
      if (run.replaces || this.branches.length > 1)
        void this.#readBranches(turn).then((show) => show());
      const open = (after?: string) =>
        routes.stored && after
          ? routes.events(this.id, turn, signal, after)
          : routes.run(body, signal, after);
      this.#following = this.#follow(
        signal,
        open,
        () => this.#transcript,
        startingWith(first, frames),
      );
      return true;
    } catch (error) {
      if (error instanceof Outdated && routes.stored) await this.load();
      this.#rest({ kind: run.resume && !run.says ? "answersNotSent" : "notSent", error });
      return false;
    }
  }

  #accept(run: Run): void {
    if (run.replaces) this.#transcript = this.#transcript.before(run.replaces);
    this.phase = "running";
    this.#isHead = true;
    this.#unsent = undefined;
    this.#host.stored();
    if (this.stopping) void this.stop();
    if (this.#closed) this.#reading.abort();
  }

  async #follow(
    signal: AbortSignal,
    open: (after?: string) => Promise<Response>,
    transcript: () => Transcript,
    frames?: AsyncIterable<Frame>,
  ): Promise<void> {
    const take = ({ event }: Frame) => {
      transcript().feed(event);
      if (event.type === "RUN_STARTED" && this.answers.size) this.answers = new Map();
      this.phase = "running";
      this.outgoing = undefined;
      this.#host.changed();
    };
    const online = (now: boolean) => {
      this.offline = !now;
      this.#host.changed();
    };
    try {
      await follow({ signal, open, take, online }, frames);
    } catch (error) {
      if (refusedWith(error, 403)) this.#host.routes.stored = false;
      if (!signal.aborted)
        this.#rest({ kind: this.phase === "loading" ? "notOpened" : "cutOff", error });
      return;
    }
    if (signal.aborted) return;
    const { stopping } = this;
    this.#rest();
    this.#host.stored();
    if (!stopping) void this.#runTools();
  }

  async #runTools(): Promise<void> {
    const runs = this.#pending().map(async (call) => {
      const tool = this.#host.tools().find(({ name }) => name === call.name);
      if (!tool || this.#results.has(call.id)) return;
      this.#results.set(call.id, undefined);
      this.#results.set(call.id, await resultOf(tool, call.id, call.arguments));
      await this.resume();
    });
    await Promise.all(runs);
  }

  /** Gives a function that shows them. The switcher is an extra: without it, the thread shows. */
  async #readBranches(branch: string): Promise<() => void> {
    const { routes } = this.#host;
    const ticket = ++this.#branchReads;
    const thread = routes.stored && (await routes.thread(this.id, branch).catch(() => undefined));
    return () => {
      if (!thread || ticket !== this.#branchReads) return;
      this.branches = thread.branches;
      this.#isHead = thread.branches.some(({ current, via }) => current && !via);
      this.#host.changed();
    };
  }
}

/** A run's first frame, which shows whether the server took the request. */
async function opening(frames: AsyncGenerator<Frame>, says?: string): Promise<Frame> {
  const { value } = await frames.next().catch(() => ({ value: undefined }));
  if (!value) throw new Unreachable("The stream ended before the run began.");
  const { type, message, input } = value.event;
  if (type === "RUN_ERROR") throw new Refusal(503, message);
  if (says && !input?.messages.some(({ id }: Message) => id === says)) throw new Outdated();
  return value;
}

async function* startingWith(first: Frame, rest: AsyncGenerator<Frame>): AsyncGenerator<Frame> {
  yield first;
  yield* rest;
}
