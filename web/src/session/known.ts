/** The ids of the threads that this browser has made or opened. Without auth they are its list. */

import { Stored } from "./storage.js";

/** The most that one request names, so that its address fits a proxy's 8 KB. */
const BATCH = { ids: 50, characters: 6000 };

export class KnownThreads {
  readonly #stored: Stored;

  constructor(url: string) {
    this.#stored = new Stored("localStorage", "threads", url);
  }

  /** The last used comes first. It is read each time, since other tabs add to it. */
  get #ids(): string[] {
    return this.#stored.get().split("\n").filter(Boolean);
  }

  add(id: string): void {
    this.#stored.set([...new Set([id, ...this.#ids])].join("\n"));
  }

  delete(id: string): void {
    this.#stored.set(this.#ids.filter((other) => other !== id).join("\n"));
  }

  /** One request's ids, and where the next one's start. */
  batch(start: number): { ids: string[]; next: number | null } {
    const all = this.#ids;
    let room = BATCH.characters;
    const ids = all
      .slice(start, start + BATCH.ids)
      .filter((id) => (room -= encodeURIComponent(id).length) >= 0);
    return { ids, next: start + ids.length < all.length ? start + ids.length : null };
  }
}
