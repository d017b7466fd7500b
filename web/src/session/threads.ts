/** The list of stored threads. */

import { backOff } from "./backoff.js";
import { KnownThreads } from "./known.js";
import { passing, refusedWith, type Routes, type ThreadPage } from "./routes.js";
import type { ThreadSummary } from "./values.js";

const POLL_MS = 5000;
const PAGE = 50;

export class Threads {
  items: ThreadSummary[] = [];
  /** `closed`: the server lists no threads for this caller. */
  status: "loading" | "ready" | "offline" | "closed" | "failed" = "loading";
  error?: unknown;
  cursor: string | null = null;
  /** The ids of those that the user has deleted from this list. */
  readonly deleted = new Set<string>();
  readonly #routes: Routes;
  readonly #changed: () => void;
  readonly #known: KnownThreads;
  /** Whether the server has given the whole list, to a user or to the operator. */
  #whole = false;
  /** Before the list came, which shows whether there is a user. */
  #rememberedEarly: string[] = [];
  #knownWanted = PAGE;
  #latest = 0;

  constructor(routes: Routes, changed: () => void) {
    this.#routes = routes;
    this.#changed = changed;
    this.#known = new KnownThreads(routes.base);
  }

  /** A signed-in user's threads leave no trace in the browser. */
  remember(id: string): void {
    if (!this.#whole || this.#routes.operatorKey) this.#known.add(id);
    if (this.status !== "ready") this.#rememberedEarly.push(id);
  }

  /** Reads the first page again, until it comes. Older pages that are loaded stay. */
  async refresh(): Promise<void> {
    const ticket = ++this.#latest;
    for (let failures = 0; ticket === this.#latest && this.status !== "closed"; failures++) {
      try {
        const first = await this.#readFirst();
        if (ticket === this.#latest) this.#takeFirst(first);
        return;
      } catch (error) {
        if (ticket !== this.#latest) return;
        if (refusedWith(error, 403)) await this.#routes.probe();
        this.status = refusedWith(error, 403) ? "closed" : passing(error) ? "offline" : "failed";
        this.error = error;
        if (!passing(error)) return;
      } finally {
        this.#changed();
      }
      await backOff(failures);
    }
  }

  async more(): Promise<void> {
    if (!this.#whole) {
      this.#knownWanted = this.items.length + PAGE;
      return this.refresh();
    }
    const { threads, nextCursor } = await this.#routes.threads(this.cursor ?? "", []);
    this.cursor = nextCursor;
    this.#set([...this.items, ...without(threads, this.items)]);
  }

  async rename(id: string, title: string): Promise<void> {
    const renamed = await this.#routes.rename(id, title);
    this.#set(this.items.map((item) => (item.id === id ? renamed : item)));
  }

  async delete(id: string): Promise<void> {
    this.deleted.add(id);
    await this.#routes.delete(id).catch((error) => {
      if (refusedWith(error, 404)) return;
      this.deleted.delete(id);
      throw error;
    });
    this.#known.delete(id);
    this.#set(this.items.filter((item) => item.id !== id));
    void this.refresh(); // One that is on its way may still have the thread.
  }

  close(): void {
    this.#latest++;
  }

  /** Known ids that the server lacks are kept: the same address may serve another team today. */
  async #readFirst(): Promise<ThreadPage> {
    const threads: ThreadSummary[] = [];
    let start: number | null = 0;
    while (start !== null && threads.length < this.#knownWanted) {
      const { ids, next } = this.#known.batch(start);
      const page = await this.#routes.threads("", ids);
      if (!page.knownOnly) return page;
      threads.push(...without(page.threads, threads));
      start = next;
    }
    threads.sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
    return { threads, nextCursor: start?.toString() ?? null, knownOnly: true };
  }

  #takeFirst({ threads: page, nextCursor: cursor, knownOnly }: ThreadPage): void {
    const oldest = page.at(-1)?.updatedAt ?? "";
    const joins =
      this.#whole && !knownOnly && cursor && this.items.some((item) => item.updatedAt >= oldest);
    const older = joins ? without(this.items, page).filter((item) => item.updatedAt <= oldest) : [];
    if (!older.length) this.cursor = cursor;
    this.#whole = !knownOnly;
    for (const id of this.#rememberedEarly.splice(0))
      if (this.#whole && !this.#routes.operatorKey) this.#known.delete(id);
    this.items = [...page, ...older];
    this.status = "ready";
    // Nothing else tells us when a run ends in a thread that is not open.
    if (page.some((item) => item.status === "running")) {
      const ticket = this.#latest;
      setTimeout(() => ticket === this.#latest && this.refresh(), POLL_MS);
    }
  }

  #set(items: ThreadSummary[]): void {
    this.items = items;
    this.#changed();
  }
}

function without(items: ThreadSummary[], others: ThreadSummary[]): ThreadSummary[] {
  const ids = new Set(others.map((item) => item.id));
  return items.filter((item) => !ids.has(item.id));
}
