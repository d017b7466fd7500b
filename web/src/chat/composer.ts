/** `<cuecard-composer>`: where the user writes, attaches, sends and stops. */

import { html, LitElement, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";

import type { ContentPart } from "../session/values.js";
import { fill } from "../view/strings.js";
import { theme } from "../view/theme.js";
import { composerStyles } from "./composer-styles.js";
import { chatIcon, controlStyles, iconButton, sendsOnEnter } from "./controls.js";
import { Draft } from "./draft.js";
import { attachmentView, IMAGE_TYPES, imagePart, nameOf } from "./images.js";
import { defaultStrings } from "./strings.js";

export class CuecardComposer extends LitElement {
  static override properties = {
    draft: {},
    strings: {},
    mode: {},
    steers: {},
    refused: { state: true },
    reading: { state: true },
  };

  draft = new Draft();
  strings = defaultStrings;
  /** `waiting`: for the user's answers. `referred`: for an approver's. `calling`: for a tool. */
  mode: "ready" | "waiting" | "referred" | "calling" | "loading" | "running" | "stopping" = "ready";
  /** Whether the server takes messages for an open turn. */
  steers = true;
  /** Sends the draft. `skips` says whether it ends a waiting turn. */
  send: (skips: boolean) => void = () => {};
  stop: () => void = () => {};
  private refused: string[] = [];
  private reading = 0;

  override focus(): void {
    this.renderRoot.querySelector("textarea")?.focus({ preventScroll: true });
  }

  async attach(files: File[]): Promise<void> {
    const { draft } = this;
    this.reading++;
    const parts = await Promise.all(files.map((file) => imagePart(file, this.strings)));
    draft.attachments = [...draft.attachments, ...parts.filter((part) => typeof part !== "string")];
    this.refused = parts.filter((part) => typeof part === "string");
    this.reading--;
  }

  private get paused(): boolean {
    const { mode, draft } = this;
    if (mode === "calling") return draft.skips !== undefined && !draft.empty;
    return mode === "waiting" || mode === "referred";
  }

  /** A reply to what the user was asked takes the answer's place. An approver's request stays. */
  private get skips(): boolean {
    const { draft, mode } = this;
    if (!this.paused) return mode !== "running";
    return !this.steers || (!draft.to && (draft.skips ?? mode === "waiting"));
  }

  private get sendable(): boolean {
    const { mode } = this;
    const open = mode === "running" ? this.steers : mode !== "loading" && mode !== "stopping";
    return open && !this.draft.empty && !this.reading;
  }

  private get placeholder(): string {
    const { strings, mode } = this;
    if (this.draft.to) return strings.placeholderAgent;
    if (this.paused) return this.skips ? strings.placeholderWaiting : strings.placeholderQueued;
    return mode === "running" && this.steers ? strings.placeholderWorking : strings.placeholder;
  }

  protected override willUpdate() {
    if (this.mode === "ready") this.draft.to = undefined;
  }

  protected override render() {
    const { strings, draft, mode } = this;
    const working = mode === "running" || mode === "stopping";
    return html`<form class="box" @submit=${this.submit}>
      ${this.refused.map((why) => html`<p role="alert">${why}</p>`)}
      ${draft.to ? this.addressee(draft.to.title) : nothing}
      ${
        draft.attachments.length
          ? html`<ul>
              ${draft.attachments.map((part) => this.preview(part))}
            </ul>`
          : nothing
      }
      <textarea
        class="growing"
        rows="1"
        dir="auto"
        enterkeyhint="send"
        aria-label=${strings.message}
        placeholder=${this.placeholder}
        aria-describedby=${draft.to ? "to" : nothing}
        .value=${live(draft.text)}
        @input=${this.typed}
        @keydown=${sendsOnEnter}
        @paste=${this.pasted}
      ></textarea>
      <input type="file" hidden multiple accept=${IMAGE_TYPES.join()} @change=${this.picked} />
      <span class="buttons">
        ${iconButton("image", strings.attach, () => this.renderRoot.querySelector<HTMLElement>("[type=file]")!.click())}
        ${working && (draft.empty || !this.steers) ? nothing : this.sendButton()}
        ${working ? this.stopButton() : nothing}
      </span>
      ${this.paused && this.steers && !draft.empty && !draft.to ? this.choice() : nothing}
    </form>`;
  }

  private sendButton() {
    const { send } = this.strings;
    return html`<button class="go" aria-label=${send} title=${send} ?disabled=${!this.sendable}>
      ${chatIcon("up")}
    </button>`;
  }

  private stopButton() {
    const stopping = this.mode === "stopping";
    const label = stopping ? this.strings.stopping : this.strings.stop;
    return html`<button
      type="button"
      class="go halt"
      aria-label=${label}
      title=${label}
      ?disabled=${stopping}
      @click=${() => (this.stop(), this.focus())}
    >
      ${chatIcon("stop")}
    </button>`;
  }

  private addressee(title: string) {
    const clear = () => {
      this.draft.to = undefined;
      this.requestUpdate();
      this.focus();
    };
    return html`<div class="to">
      <span id="to">${fill(this.strings.addressee, { title })}</span>
      ${iconButton("close", this.strings.clearAddressee, clear)}
    </div>`;
  }

  private choice() {
    const choose = (event: Event) => {
      this.draft.skips = (event.target as HTMLInputElement).checked;
      this.requestUpdate();
    };
    return html`<label>
      <input type="checkbox" .checked=${live(this.skips)} @change=${choose} />
      ${this.strings.skipRequests}
    </label>`;
  }

  private preview(part: ContentPart) {
    const remove = () => {
      this.draft.attachments = this.draft.attachments.filter((other) => other !== part);
      this.requestUpdate();
      this.focus();
    };
    const label = fill(this.strings.removeAttachment, { name: nameOf(part, this.strings) });
    return html`<li>
      ${guard([part], () => attachmentView(part, this.strings))}${iconButton("close", label, remove)}
    </li>`;
  }

  private typed(event: InputEvent) {
    const { draft } = this;
    if (draft.empty) draft.skips = undefined;
    // It is meant for a team at work, and a pause that comes before Enter must not change that.
    if (this.mode === "running") draft.skips ??= false;
    draft.text = (event.target as HTMLTextAreaElement).value;
    this.requestUpdate();
  }

  /** A copy from a spreadsheet carries a picture of itself, and means the text. */
  private pasted(event: ClipboardEvent) {
    const data = event.clipboardData;
    if (!data?.files.length || (data.getData("text/plain") && data.getData("text/html"))) return;
    event.preventDefault();
    void this.attach([...data.files]);
  }

  private picked(event: Event) {
    const input = event.target as HTMLInputElement;
    void this.attach([...input.files!]);
    input.value = "";
    this.focus();
  }

  private submit(event: SubmitEvent) {
    event.preventDefault();
    if (!this.sendable) return;
    this.refused = [];
    this.send(this.skips);
    this.requestUpdate();
    this.focus();
  }

  static override styles = [theme, controlStyles, composerStyles];
}

customElements.define("cuecard-composer", CuecardComposer);
