/** Web storage, by server. A browser may forbid it: a value then lasts until a reload. */

type Area = "localStorage" | "sessionStorage";

const unsaved = new Map<string, string>();

export class Stored {
  readonly #area: Area;
  readonly #key: string;

  constructor(area: Area, name: string, url: string) {
    const server = new URL(url, location.href);
    this.#area = area;
    this.#key = `cuecard-${name} ${server.origin === location.origin ? server.pathname : server}`;
  }

  get(): string {
    try {
      return unsaved.get(this.#key) ?? window[this.#area].getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  set(value: string): void {
    try {
      if (value) window[this.#area].setItem(this.#key, value);
      else window[this.#area].removeItem(this.#key);
      unsaved.delete(this.#key);
    } catch {
      unsaved.set(this.#key, value);
    }
  }
}
