/** `<cuecard-request>`: the form for one approval, or one set of questions. */

import { html, LitElement, nothing } from "lit";
import type { Interrupt, ResumeEntry } from "../fold/index.js";
import { argumentField, editedArguments } from "./argument-editor.js";
import { clearErrors, submitted } from "./forms.js";
import { icon } from "./icons.js";
import { asText, isRecord, parsed } from "./json.js";
import { markdownStyles } from "./markdown.js";
import { questionForm } from "./question-form.js";
import { requestStyles } from "./request-styles.js";
import { fill, type CardStrings } from "./strings.js";
import { theme } from "./theme.js";
import { valueStyles, valueView, type Pager } from "./values.js";

type Mode = "ask" | "deny" | "edit";

/** A timer cannot span weeks, and stands still while the device sleeps. */
const LOOK_AGAIN_MS = 30_000;

export function answerEvent(detail: ResumeEntry) {
  return new CustomEvent("cuecard-answer", {
    detail,
    bubbles: true,
    composed: true,
    cancelable: true,
  });
}

export class CuecardRequest extends LitElement implements Pager {
  static override properties = {
    interrupt: {},
    label: {},
    args: {},
    strings: {},
    refused: {},
    withdrawn: {},
    approver: { type: Boolean },
    busy: { type: Boolean },
    error: {},
    mode: { state: true },
  };

  declare interrupt: Interrupt;
  declare label: string | undefined;
  declare args: unknown;
  declare strings: CardStrings;
  /** An answer after which the server has asked again. */
  declare refused: ResumeEntry | undefined;
  /** An answer that the user has taken back. */
  declare withdrawn: ResumeEntry | undefined;
  /** The viewer answers as an approver. Otherwise a request for approvers can only be withdrawn. */
  declare approver: boolean;
  /** An answer is on its way, so no other is taken. */
  declare busy: boolean;
  /** Why the last answer did not arrive. */
  declare error: string | undefined;
  declare private mode: Mode | undefined;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly shown = new Map<string, number>();

  pages(key: string) {
    return this.shown.get(key) ?? 1;
  }

  showMore(key: string) {
    this.shown.set(key, this.pages(key) * 4);
    this.requestUpdate();
  }

  private get details(): Record<string, unknown> {
    return isRecord(this.interrupt.metadata) ? this.interrupt.metadata : {};
  }

  /** What will run: the server's copy of the arguments, where it sends one. */
  private get proposed(): unknown {
    const { args } = this.details;
    // That copy came parsed, so only the call's own text still has every digit.
    const same = args == null || asText(args) === asText(parsed(asText(this.args), JSON.parse));
    return same ? this.args : args;
  }

  /** The arguments of a refused or withdrawn edit, which the user goes on from. */
  private get draft(): Record<string, unknown> | undefined {
    const payload = (this.refused ?? this.withdrawn)?.payload;
    return isRecord(payload) && isRecord(payload.editedArgs) ? payload.editedArgs : undefined;
  }

  protected override willUpdate() {
    if (!this.hasUpdated && this.draft && this.details.editable) this.mode = "edit";
  }

  override connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  /** In epoch milliseconds, or `NaN` if there is none. */
  private get deadline(): number {
    return Date.parse(asText(this.details.expiresAt ?? this.interrupt.expiresAt));
  }

  /** The group that it waits for, unless the viewer answers for that group. */
  private get approvers(): string {
    return this.approver ? "" : asText(this.details.approvers);
  }

  protected override updated() {
    clearTimeout(this.timer);
    const left = this.deadline - Date.now();
    if (left > -1000 && this.isConnected)
      this.timer = setTimeout(
        () => this.requestUpdate(),
        Math.min(Math.abs(left) + 1, LOOK_AGAIN_MS),
      );
  }

  protected override render() {
    const { strings, deadline, approvers } = this;
    const asks = this.interrupt.reason === "input_required";
    const expired = Date.now() > deadline;
    const time = deadline
      ? new Date(deadline).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })
      : "";
    const open = approvers ? fill(strings.waitingFor, { approvers }) : strings.approvalNeeded;
    const heading = expired ? strings.expired : asks ? strings.question : open;
    const problem = this.error ?? (this.refused && strings.notAccepted);
    const form = () =>
      asks
        ? questionForm(this.interrupt, strings, (payload) => this.send(payload))
        : this.approvalForm();
    return html`<div
      class=${expired ? "request expired" : "request"}
      role="group"
      aria-label=${this.label ? `${heading}: ${this.label}` : heading}
      aria-busy=${!!this.busy}
      @keydown=${this.onKey}
    >
      <div class="heading">
        ${icon(expired ? "denied" : asks ? "question" : "shield")}${heading}
        ${time && !expired ? html`<span class="deadline">${fill(strings.expiresAt, { time })}</span>` : nothing}
        ${this.busy ? html`<span class="deadline" role="status">${strings.answerSending}</span>` : nothing}
      </div>
      ${problem ? html`<p class="retry" role="alert">${problem}</p>` : nothing}
      ${expired ? this.expiredView(time) : form()}
    </div>`;
  }

  /** The turn waits until somebody sends something, so its owner is offered that. */
  private expiredView(time: string) {
    const { strings } = this;
    return html`${this.subject()}
      <p class="lapse" role="status">${fill(strings.expiredAt, { time })}</p>
      ${this.approver ? nothing : this.cancelButton(strings.goOn)}`;
  }

  private cancelButton(words: string) {
    return html`<div class="actions">
      <button class="button" @click=${() => this.send()}>${words}</button>
    </div>`;
  }

  /** The tool row above may already have the label. */
  private subject() {
    const words = this.details.label ?? this.interrupt.message;
    return words && words !== this.label ? html`<p class="subject">${words}</p>` : nothing;
  }

  private approvalForm() {
    const { strings, proposed } = this;
    const fields = isRecord(proposed) ? Object.entries(proposed) : [];
    const subject = this.subject();
    const back = html`<button type="button" class="button quiet" @click=${() => this.enter("ask")}>
      ${strings.back}
    </button>`;
    if (this.mode === "edit") {
      return html`${subject}
        <form @submit=${this.approveEdited} @input=${clearErrors}>
          ${Object.entries(this.draft ?? (proposed as object)).map(([name, value]) => argumentField(name, value))}
          <div class="actions">
            <button class="button primary">${strings.approveEdited}</button>${back}
          </div>
        </form>`;
    }
    const actions =
      this.mode === "deny"
        ? html`<form @submit=${this.deny}>
            <label
              >${strings.denyReason}<input class="field" name="reason" autocomplete="off"
            /></label>
            <div class="actions">
              <button class="button primary">${strings.deny}</button>${back}
            </div>
          </form>`
        : html`<div class="actions">
            <button class="button primary" @click=${() => this.send({ approved: true })}>
              ${strings.approve}
            </button>
            ${this.details.remember ? html`<button class="button" @click=${() => this.send({ approved: true, remember: "thread" })}>${strings.alwaysAllow}</button>` : nothing}
            <button class="button" data-enters="deny" @click=${() => this.enter("deny")}>
              ${strings.deny}
            </button>
            ${
              this.details.editable && fields.length
                ? html`<button
                    class="button quiet"
                    data-enters="edit"
                    @click=${() => this.enter("edit")}
                  >
                    ${strings.editArguments}
                  </button>`
                : nothing
            }
          </div>`;
    const empty = proposed == null || (isRecord(proposed) && !fields.length);
    return html`${subject}${empty ? nothing : html`<div class="proposed">${valueView(proposed, "", this)}</div>`}${this.approvers ? this.cancelButton(strings.withdraw) : actions}`;
  }

  private async enter(mode: Mode) {
    const left = this.mode;
    this.mode = mode;
    await this.updateComplete;
    this.renderRoot
      .querySelector<HTMLElement>(mode === "ask" ? `[data-enters=${left}]` : ".field")
      ?.focus();
  }

  private onKey(event: KeyboardEvent) {
    if (event.key !== "Escape" || (this.mode ?? "ask") === "ask") return;
    event.stopPropagation();
    void this.enter("ask");
  }

  private deny(event: SubmitEvent) {
    const reason = submitted(event).querySelector("input")!.value.trim();
    this.send(reason ? { approved: false, reason } : { approved: false });
  }

  private approveEdited(event: SubmitEvent) {
    const editedArgs = editedArguments(submitted(event), this.proposed as object, this.strings);
    if (editedArgs) this.send({ approved: true, editedArgs });
  }

  private send(payload?: Record<string, unknown>) {
    const interruptId = this.interrupt.id;
    const detail: ResumeEntry = payload
      ? { interruptId, status: "resolved", payload }
      : { interruptId, status: "cancelled" };
    if (!this.busy) this.dispatchEvent(answerEvent(detail));
  }

  static override styles = [theme, markdownStyles, valueStyles, requestStyles];
}

customElements.define("cuecard-request", CuecardRequest);
