/**
 * This tab's place among the browser's tabs that show a thread of the same server.
 *
 * A browser has six HTTP/1 connections to an origin, so only the tabs that were used last may keep
 * one open. Web Locks could do this, but a page on plain HTTP lacks them.
 */

import { newId } from "./values.js";

const HOLDERS = 3;

interface Presence {
  id: string;
  thread: string;
  /** When the user last turned to it. Zero once it has gone. */
  used: number;
  /** When it last took on the thread's front-end tools. Zero if they are not its business. */
  drove: number;
}

export class Tab {
  readonly #own: Presence;
  readonly #others = new Map<string, Presence>();
  readonly #channel: BroadcastChannel;
  readonly #open = new AbortController();
  readonly #changed: () => void;

  constructor(server: string, thread: string, changed: () => void) {
    const { signal } = this.#open;
    this.#own = { id: newId(), thread, used: 0, drove: 0 };
    this.#changed = changed;
    this.#channel = new BroadcastChannel(`cuecard-tabs ${new URL(server, location.href).origin}`);
    this.#channel.onmessage = ({ data }: MessageEvent<Presence>) => {
      if (data.used) this.#others.set(data.id, data);
      else this.#others.delete(data.id);
      changed();
    };
    const returned = () => this.#own.used && !document.hidden && this.#tell({ used: Date.now() });
    for (const name of ["focus", "pageshow", "visibilitychange"])
      addEventListener(name, returned, { signal });
    addEventListener("pagehide", () => this.#leave(), { signal });
  }

  /** Whether it may keep a connection open. */
  get holds(): boolean {
    return this.#ahead("used").length < HOLDERS;
  }

  /** Whether it is the one that runs front-end tools. */
  get drives(): boolean {
    const { drove, thread } = this.#own;
    return drove > 0 && !this.#ahead("drove").some((other) => other.thread === thread);
  }

  /** The user has opened the thread here, or has written to it. */
  drive(): void {
    this.#tell({ used: Date.now(), drove: Date.now() });
  }

  /** Somebody else has begun a turn. */
  standBy(): void {
    this.#tell({ drove: 0 });
  }

  close(): void {
    this.#leave();
    this.#open.abort();
    this.#channel.close();
  }

  #ahead(by: "used" | "drove"): Presence[] {
    const own = this.#own;
    return [...this.#others.values()].filter(
      (other) => other[by] > own[by] || (other[by] === own[by] && other.id > own.id),
    );
  }

  #tell(change: Partial<Presence>): void {
    this.#post(Object.assign(this.#own, change));
    this.#changed();
  }

  #leave(): void {
    this.#post({ ...this.#own, used: 0 });
  }

  #post(presence: Presence): void {
    if (!this.#open.signal.aborted) this.#channel.postMessage(presence);
  }
}
