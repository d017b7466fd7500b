/** The server's routes, as docs/protocol.md lists them. */

import { type Branch, newId, type RequestHeaders, type ThreadSummary } from "./values.js";

/** The server answered, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

/** No answer came. The request may have arrived all the same. */
export class Unreachable extends Error {}

export function refusedWith(error: unknown, status: number): boolean {
  return error instanceof Refusal && error.status === status;
}

/** Whether the same request may succeed later. */
export function passing(error: unknown): boolean {
  return !(error instanceof Refusal) || error.status >= 500 || [408, 429].includes(error.status);
}

export interface ThreadPage {
  threads: ThreadSummary[];
  nextCursor: string | null;
  /** The server does not know who asks, so it has listed only the threads that were named. */
  knownOnly?: boolean;
}

export interface Caller {
  credentials(): { token: string; headers: RequestHeaders };
  /** The user whose chat this is. The server refuses the request if it is another's. */
  tag(): string | undefined;
  /** It has refused one so. */
  mismatch(): void;
}

interface Options {
  anyUser?: boolean;
  body?: object;
  after?: string;
  signal?: AbortSignal;
}

export class Routes {
  /** False once the server has refused to open a thread by its id. It still takes runs. */
  stored = true;
  /** Why the latest request got 401, if it did. Empty if the server only asks for a token. */
  unauthorized?: string;
  operatorKey = "";
  readonly base: string;
  readonly #caller: Caller;

  /** `url` is the prefix, with or without `/agui`. */
  constructor(url: string, caller: Caller) {
    this.base = url.replace(/(^|\/)agui\/?$/, "$1").replace(/([^/])$/, "$1/");
    this.#caller = caller;
  }

  /** The credentials, as they are now. */
  async headers(): Promise<Headers> {
    const { headers: given, token } = this.#caller.credentials();
    const headers = new Headers(typeof given === "function" ? await given() : given);
    if (token) headers.set("Authorization", `Bearer ${token}`);
    return headers;
  }

  async userTag(): Promise<string> {
    return (await (await this.#fetch("GET", "user-tag", { anyUser: true })).json()).tag;
  }

  run(body: object, signal: AbortSignal, after?: string): Promise<Response> {
    return this.#fetch("POST", "agui", { body, after, signal });
  }

  events(id: string, branch: string, signal: AbortSignal, after?: string): Promise<Response> {
    const query = new URLSearchParams({ branch });
    return this.#fetch("GET", `${threadPath(id)}/events?${query}`, { after, signal });
  }

  async threads(cursor: string, known: string[]): Promise<ThreadPage> {
    const query = new URLSearchParams({ cursor });
    for (const id of known.length ? known : [""]) query.append("known", id);
    return (await this.#fetch("GET", `threads?${query}`)).json();
  }

  async thread(id: string, branch = ""): Promise<ThreadSummary & { branches: Branch[] }> {
    return (
      await this.#fetch("GET", `${threadPath(id)}?${new URLSearchParams({ branch })}`)
    ).json();
  }

  async cancel(id: string): Promise<void> {
    await this.#fetch("POST", `${threadPath(id)}/cancel`);
  }

  async rename(id: string, title: string): Promise<ThreadSummary> {
    return (await this.#fetch("PATCH", threadPath(id), { body: { title } })).json();
  }

  async delete(id: string): Promise<void> {
    await this.#fetch("DELETE", threadPath(id));
  }

  /** A server that will not list threads may still open them by id. Then an unknown one is 404. */
  async probe(): Promise<void> {
    await this.thread(newId()).catch((error) => (this.stored = !refusedWith(error, 403)));
  }

  async #fetch(method: string, path: string, options: Options = {}): Promise<Response> {
    // Read first: by the time that the headers come, the page may be the next user's.
    const tag = options.anyUser ? "" : this.#caller.tag();
    if (tag) path += `${path.includes("?") ? "&" : "?"}userTag=${tag}`;
    const headers = await this.headers();
    if (this.operatorKey) headers.set("Cuecard-Operator-Key", this.operatorKey);
    if (options.body) headers.set("Content-Type", "application/json");
    if (options.after) headers.set("Last-Event-ID", options.after);
    const init = { method, headers, body: JSON.stringify(options.body), signal: options.signal };
    const response = await fetch(this.base + path, init).catch((cause) => {
      throw new Unreachable("The server could not be reached.", { cause });
    });
    if (response.ok) {
      this.unauthorized = undefined;
      return response;
    }
    const detail = (await response.json().catch(() => null))?.detail;
    const status = `HTTP ${response.status} ${response.statusText}`.trim();
    const reason = typeof detail === "string" ? detail : status;
    if (response.status === 401) {
      const asks = /^bearer/i.test(response.headers.get("WWW-Authenticate") ?? "");
      this.unauthorized = asks && !headers.has("Authorization") ? "" : reason;
    }
    if (response.status === 412) this.#caller.mismatch();
    throw new Refusal(response.status, reason);
  }
}

function threadPath(id: string): string {
  return `threads/${encodeURIComponent(id)}`;
}
