/** `<cuecard-chat url>`: the whole chat. docs/page.md lists its attributes and properties. */

import { html, LitElement, nothing, type PropertyValues } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";

import type { Turn } from "../fold/index.js";
import { type Versions, versionsOf } from "../session/branches.js";
import { Conversation } from "../session/conversation.js";
import { Identity } from "../session/identity.js";
import { Routes } from "../session/routes.js";
import { Threads } from "../session/threads.js";
import type { Answer, Content, FrontEndTool, RequestHeaders } from "../session/values.js";
import { icon } from "../view/icons.js";
import type { Renderers } from "../view/renderers.js";
import { theme } from "../view/theme.js";
import { type Move, putInAddress, threadInAddress } from "./address.js";
import { Announcer } from "./announcer.js";
import { type CuecardComposer, Draft } from "./composer.js";
import { chatIcon, controlStyles, iconButton } from "./controls.js";
import { saidStyles, saidView } from "./exchange.js";
import { layout, NARROW_PX } from "./layout.js";
import { notices, unconfirmedNotice } from "./notices.js";
import { Scrolling } from "./scrolling.js";
import { keptToken, operatorKey, signInForm, signInStyles } from "./sign-in.js";
import { defaultStrings, type Strings } from "./strings.js";
import "./thread-list.js";

export class CuecardChat extends LitElement {
  static override properties = {
    url: {},
    thread: {},
    threadParam: { attribute: "thread-param" },
    page: { type: Boolean, reflect: true },
    hideThreads: { type: Boolean, attribute: "hide-threads" },
    heading: {},
    suggestions: { type: Array },
    strings: { type: Object },
    headers: { attribute: false },
    token: { attribute: false },
    tools: { attribute: false },
    renderers: { attribute: false },
  };

  /** Where the server's routes are: its prefix, with or without `/agui`. */
  url = ".";
  /** The id of the open thread, or `""` for a new one. */
  thread = "";
  /** The query parameter that holds the open thread. Without it, the address is left alone. */
  threadParam = "";
  /** Fills the window, sets its title, and keeps the thread in `?thread=`. */
  page = false;
  hideThreads = false;
  heading = "";
  suggestions: string[] = [];
  strings: Partial<Strings> = {};
  /** A function is called for each request. */
  headers: RequestHeaders = {};
  /** A bearer token. With another user's, the chat starts afresh. */
  token = "";
  tools: FrontEndTool[] = [];
  renderers: Renderers = {};

  #routes?: Routes;
  #identity = this.#newIdentity();
  /** The thread that was open when the credentials changed. A host may set both at once. */
  #openBefore?: string;
  #threads!: Threads;
  #conversation!: Conversation;
  /** The value of `thread` that the conversation stands for. */
  #opened = "";
  #drafts = new Map<string, Draft>();
  #words = defaultStrings;
  #scrolling = new Scrolling(() => this.#redraw());
  #drawer = false;
  #dropping = false;
  #announcer = new Announcer();
  #frame = 0;
  #asking = false;
  #pageTitle = document.title;
  #navigated = () => this.#parameter && (this.thread = threadInAddress(this.#parameter));
  /** The operator's link, pasted into a tab that has the page, does not load it again. */
  #linked = () => {
    if (!this.page || !this.#routes) return;
    this.#routes.operatorKey = operatorKey(this.url);
    void this.#threads.refresh();
  };
  /** The user may have signed in as another in a second tab. */
  #returned = () => this.#routes && void this.#identity.recheck(this.#routes);

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("popstate", this.#navigated);
    addEventListener("hashchange", this.#linked);
    addEventListener("focus", this.#returned);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("popstate", this.#navigated);
    removeEventListener("hashchange", this.#linked);
    removeEventListener("focus", this.#returned);
    this.#threads?.close();
    this.#conversation?.close();
    this.#routes = undefined;
  }

  override focus(): void {
    this.#composer?.focus();
  }

  get #parameter(): string {
    return this.threadParam || (this.page ? "thread" : "");
  }

  /** Only the page asks for a token. A host has its own way of signing in. */
  get #refusal(): string | undefined {
    return this.page ? this.#routes!.unauthorized : undefined;
  }

  get #composer(): CuecardComposer | null {
    return this.renderRoot.querySelector("cuecard-composer");
  }

  get #draft(): Draft {
    if (!this.#drafts.has(this.#opened)) this.#drafts.set(this.#opened, new Draft());
    return this.#drafts.get(this.#opened)!;
  }

  /** Events come faster than frames. */
  #redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.requestUpdate();
    });
  }

  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("strings") || !this.#routes)
      this.#words = { ...defaultStrings, ...this.strings };
    const connects = !this.#routes || changed.has("url");
    const signs = connects || changed.has("token") || changed.has("headers");
    if (signs && this.#identity.tag && changed.has("thread")) this.#openBefore = this.#opened;
    if (connects) {
      if (this.page && !this.hasUpdated) this.token ||= keptToken(this.url).get();
      if (!this.thread) this.#navigated();
      this.#connect();
    } else if ((this.thread || "") !== this.#opened) {
      this.#open();
    }
    if (signs) void this.#identity.notice(this.#routes!);
  }

  /** Reads the list and the thread afresh. */
  #connect(): void {
    const identity = this.#identity;
    this.#threads?.close();
    this.#routes = new Routes(this.url, {
      credentials: () => this,
      tag: () => identity.tag,
      mismatch: () => identity === this.#identity && this.#forgetUser(),
    });
    if (this.page) this.#routes.operatorKey = operatorKey(this.url);
    this.#threads = new Threads(this.#routes, () => this.#redraw());
    void this.#threads.refresh();
    this.#open();
    this.#redraw();
  }

  #newIdentity(): Identity {
    return new Identity({
      first: () => this.#routes && this.#connect(),
      same: () => {
        this.#openBefore = undefined;
        this.#conversation.signedIn();
        if (this.#routes) void this.#threads.refresh();
      },
      other: () => this.#forgetUser(),
      changed: () => this.#redraw(),
    });
  }

  /** Drops all that was the last user's. Requests of theirs that are left keep their tag. */
  #forgetUser(): void {
    this.#identity.close();
    this.#identity = this.#newIdentity();
    this.#drafts.clear();
    this.#announcer = new Announcer();
    if (this.thread === (this.#openBefore ?? this.thread)) this.#go("", "replaceState");
    this.#openBefore = undefined;
    this.#conversation.close();
    this.#routes = undefined;
    this.requestUpdate();
  }

  protected override firstUpdated(): void {
    this.#scrolling.watch(this.renderRoot.querySelector(".view")!);
    new ResizeObserver(
      () => this.#drawer && this.clientWidth > NARROW_PX && this.#showDrawer(false),
    ).observe(this);
    if (this.page) void this.#focusComposer();
  }

  #open(): void {
    this.#conversation?.close();
    this.#opened = this.thread || "";
    const host = {
      routes: this.#routes!,
      tools: () => this.tools,
      changed: () => this.#redraw(),
      stored: () => {
        this.#threads.remember(conversation.id);
        if (this.isConnected) void this.#threads.refresh();
        if (conversation !== this.#conversation || this.#opened) return;
        this.#drafts.set(conversation.id, this.#draft).delete("");
        this.#opened = conversation.id;
        this.#go(conversation.id);
      },
    };
    const conversation = (this.#conversation = new Conversation(host, this.#opened || undefined));
    if (this.#opened) void conversation.load();
    this.#scrolling.toEnd();
    this.#address("replaceState");
  }

  /** The user has gone to another thread, or the new one has got its id. */
  #go(thread: string, how: Move = "pushState"): void {
    if (thread === this.thread) return;
    this.thread = thread;
    this.#address(how);
    this.dispatchEvent(
      new CustomEvent("cuecard-thread", { detail: { thread }, bubbles: true, composed: true }),
    );
  }

  /** An address that could not be opened again is not worth writing. */
  #address(how: Move): void {
    if (!this.#parameter) return;
    putInAddress(this.#parameter, (this.#routes!.stored && this.thread) || "", how);
  }

  #choose = (thread: string): void => {
    this.#go(thread);
    this.#showDrawer(false);
    void this.#focusComposer();
  };

  #deleted = (thread: string): void => {
    this.#drafts.delete(thread);
    if (thread === this.thread) this.#go("", "replaceState");
    void this.#focusOn("nav .button");
  };

  #send = async (content: Content): Promise<void> => {
    const draft = this.#draft;
    // After a thread that would not open, a message starts a new one.
    if (this.#opened && !this.#conversation.turns.length) {
      this.#drafts.set("", draft).delete(this.#opened);
      this.#go("", "replaceState");
      this.#open();
    }
    const sent = this.#conversation.send(content);
    this.#scrolling.toEnd();
    this.requestUpdate();
    if (await sent) return;
    draft.putBack(content);
    this.#composer?.requestUpdate();
  };

  #useToken = (token: string): void => {
    keptToken(this.url).set(token);
    this.token = token;
    if (!token) this.#forgetUser();
    void this.#focusComposer();
  };

  #showDrawer(shown: boolean): void {
    if (shown === this.#drawer) return;
    this.#drawer = shown;
    this.requestUpdate();
    void this.#focusOn(shown ? "nav .button" : "[data-does=menu]");
  }

  /** On a touch screen it would raise the keyboard over the conversation. */
  async #focusComposer(): Promise<void> {
    if (!matchMedia("(pointer: coarse)").matches) await this.#focusOn("cuecard-composer");
  }

  async #focusOn(selector: string): Promise<void> {
    await this.updateComplete;
    await this.#composer?.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }

  #dragged(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.#dropping = event.type === "dragover";
    if (event.type === "drop") void this.#composer!.attach([...event.dataTransfer.files]);
    this.#redraw();
  }

  get #title(): string {
    if (this.#identity.state === "unconfirmed") return "";
    const listed = this.#threads.items.find(({ id }) => id === this.thread);
    return listed?.title ?? this.#conversation.title;
  }

  protected override updated(): void {
    if (this.page) document.title = this.#title || this.#pageTitle;
    // Or else a token is pasted into the message box.
    const field = this.renderRoot.querySelector<HTMLElement>(".sign-in input");
    if (field && !this.#asking) void this.#focusOn(".sign-in input");
    this.#asking = field !== null;
  }

  protected override render() {
    const [words, conversation] = [this.#words, this.#conversation];
    const { status } = this.#threads;
    const signedOut = this.#refusal !== undefined && status === "failed";
    const listed = !this.hideThreads && status !== "closed" && !signedOut;
    const empty = !conversation.turns.length && !conversation.busy;
    return html`<div
      data-user=${this.#identity.state}
      class=${classMap({ frame: true, drawer: this.#drawer, unlisted: !listed, dropping: this.#dropping })}
      @dragover=${this.#dragged}
      @dragleave=${this.#dragged}
      @drop=${this.#dragged}
    >
      ${listed ? keyed(this.#identity, this.#sidebar()) : nothing}
      <div
        class=${classMap({ main: true, empty })}
        role=${this.page ? "main" : nothing}
        ?inert=${listed && this.#drawer}
      >
        <div class="top">
          <span class="narrow"
            >${listed ? iconButton("menu", words.showThreads, () => this.#showDrawer(true)) : nothing}</span
          >
          ${
            empty
              ? nothing
              : html`<h1 class="title">${this.#title || words.newThread}</h1>
                  <span class="narrow"
                    >${iconButton("plus", words.newThread, () => this.#choose(""))}</span
                  >`
          }
        </div>
        ${empty ? html`<div class="column welcome"><h1>${this.heading || words.heading}</h1></div>` : nothing}
        <div
          class="view"
          role="region"
          tabindex="0"
          aria-label=${words.conversation}
          @cuecard-answer=${(event: CustomEvent<Answer>) => conversation.answer(event.detail)}
          @cuecard-withdraw=${(event: CustomEvent<Answer>) => conversation.withdraw(event.detail.interruptId)}
        >
          <div class="column">${this.#exchanges()}</div>
        </div>
        ${keyed(this.#identity, this.#dock())} ${empty ? this.#suggested() : nothing}
      </div>
      <span class="sr-only" role="status">${this.#announcer.about(conversation, words)}</span>
    </div>`;
  }

  #sidebar() {
    const [words, threads] = [this.#words, this.#threads];
    const close = () => this.#showDrawer(false);
    return html`<nav
        aria-label=${words.threads}
        @keydown=${(event: KeyboardEvent) => event.key === "Escape" && close()}
      >
        <div class="top">
          <button class="button" @click=${() => this.#choose("")}>
            ${chatIcon("plus")}${words.newThread}
          </button>
          <span class="narrow">${iconButton("close", words.hideThreads, close)}</span>
        </div>
        <cuecard-threads
          .threads=${threads}
          .items=${threads.items}
          .status=${threads.status}
          .current=${this.thread}
          .strings=${words}
          .open=${this.#choose}
          .deleted=${this.#deleted}
        ></cuecard-threads>
      </nav>
      <div class="scrim" @click=${close}></div>`;
  }

  #exchanges() {
    const { turns, branches, outgoing, phase } = this.#conversation;
    const versions = versionsOf(
      turns.map(({ id }) => id),
      branches,
    );
    // By place, so that the focus stays on the switcher when a turn gives way to another version.
    const key = (_: Turn, at: number) => `${this.#conversation.id} ${at}`;
    return html`${repeat(turns, key, (turn) => this.#exchange(turn, versions.get(turn.id)))}
    ${outgoing ? html`<div class="said outgoing">${saidView(outgoing, this.#words)}</div>` : nothing}
    ${phase === "loading" && !turns.length ? html`<p class="loading">${icon("running")}${this.#words.loading}</p>` : nothing}`;
  }

  #exchange(turn: Turn, versions?: Versions) {
    const conversation = this.#conversation;
    const show = (version: number) => {
      this.#scrolling.hold();
      void conversation.load(versions!.branches[version]);
    };
    return html`<cuecard-exchange
      .conversation=${conversation}
      .turn=${turn}
      .revision=${turn.revision}
      .busy=${conversation.busy}
      .last=${turn === conversation.turns.at(-1)}
      .versions=${versions?.branches.length ?? 1}
      .version=${versions?.shown ?? 0}
      .showVersion=${show}
      .renderers=${this.renderers}
      .strings=${this.#words}
    ></cuecard-exchange>`;
  }

  #dock() {
    const [words, conversation] = [this.#words, this.#conversation];
    const { phase, stopping, open } = conversation;
    const idle = open.length ? "waiting" : "ready";
    const mode =
      phase === "idle" ? idle : phase === "loading" ? phase : stopping ? "stopping" : "running";
    const unlisted = this.#threads.status === "closed" && this.#parameter && words.threadsUnlisted;
    const hint = this.#routes!.stored ? unlisted : words.threadsClosed;
    const refused = this.#refusal;
    const { state, error } = this.#identity;
    const said =
      state === "unconfirmed" ? unconfirmedNotice(error, words) : notices(conversation, words);
    const signOut = html`<button class="sign-out" @click=${() => this.#useToken("")}>
      ${words.signOut}
    </button>`;
    return html`<div class="column dock">
      <button
        class="button latest"
        ?hidden=${this.#scrolling.following}
        @click=${() => this.#scrolling.toEnd()}
      >
        ${chatIcon("down")}${words.latest}
      </button>
      ${refused === undefined ? said : signInForm(refused, words, this.#useToken)}
      <cuecard-composer
        .draft=${this.#draft}
        .strings=${words}
        .mode=${mode}
        .send=${this.#send}
        .stop=${() => conversation.stop()}
      ></cuecard-composer>
      ${hint ? html`<p class="hint">${hint}</p>` : nothing}
      ${this.page && this.token ? html`<p class="hint">${signOut}</p>` : nothing}
    </div>`;
  }

  #suggested() {
    const ask = (question: string) => {
      void this.#send(question);
      void this.#focusComposer();
    };
    return html`<ul class="column suggestions" aria-label=${this.#words.suggestions}>
      ${(Array.isArray(this.suggestions) ? this.suggestions : []).map(
        (question) =>
          html`<li>
            <button @click=${() => ask(question)}>${question}${chatIcon("arrow")}</button>
          </li>`,
      )}
    </ul>`;
  }

  static override styles = [theme, controlStyles, saidStyles, layout, signInStyles];
}

customElements.define("cuecard-chat", CuecardChat);
