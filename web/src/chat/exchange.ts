/** `<cuecard-exchange>`: one turn in the chat. What the user said, the reply, and their actions. */

import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { guard } from "lit/directives/guard.js";

import type { Turn } from "../fold/index.js";
import type { Conversation } from "../session/conversation.js";
import { attachmentsOf, contentOf, type Message, type Queued, textOf } from "../session/values.js";
import type { TurnActions } from "../view/actions.js";
import type { Renderers } from "../view/renderers.js";
import { fill } from "../view/strings.js";
import { theme } from "../view/theme.js";
import "../view/turn.js";
import { copy } from "./clipboard.js";
import { composing, controlStyles, iconButton, reasonOf, sendsOnEnter } from "./controls.js";
import { attachmentView } from "./images.js";
import { defaultStrings, type Strings } from "./strings.js";

const COPIED_MS = 1500;

export function saidView({ content }: Message, strings: Strings) {
  const [text, attachments] = [textOf(content), attachmentsOf(content)];
  return html`<h2 class="sr-only">${strings.youSaid}</h2>
    ${attachments.length ? html`<div class="attachments">${attachments.map((part) => attachmentView(part, strings))}</div>` : nothing}
    ${text ? html`<div class="bubble" dir="auto">${text}</div>` : nothing}`;
}

export const saidStyles = css`
  .said {
    position: relative;
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    gap: 4px;
  }
  .bubble,
  .file {
    max-width: 85%;
    padding: 8px 14px;
    border-radius: calc(var(--_radius) + 4px);
    background: var(--_hover);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .attachments {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    align-items: end;
    gap: 6px;
    width: 85%;
  }
  .attachments img {
    max-width: min(100%, 280px);
    max-height: 200px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
`;

export class CuecardExchange extends LitElement {
  static override properties = {
    turn: {},
    revision: {},
    busy: {},
    last: {},
    queued: {},
    steers: {},
    conversation: {},
    versions: {},
    version: {},
    renderers: {},
    strings: {},
    editing: { state: true },
    copied: { state: true },
  };

  declare conversation: Conversation;
  declare turn: Turn;
  revision = 0;
  busy = false;
  last = false;
  /** How many versions this turn has, and which of them it is, from zero. */
  versions = 1;
  version = 0;
  renderers: Renderers = {};
  strings = defaultStrings;
  showVersion: (version: number) => void = () => {};
  queued: Queued[] = [];
  /** Whether the server lets this user stop or message one agent. */
  steers = true;
  addressTo: TurnActions["message"];
  private actions: TurnActions = {};
  private editing = "";
  private copied = "";

  protected override willUpdate(changed: PropertyValues) {
    if (!changed.has("conversation") && !changed.has("steers")) return;
    const { conversation, steers } = this;
    const worded = (error: unknown) => Promise.reject(new Error(reasonOf(error, this.strings)));
    this.actions = {
      answer: (entry) => conversation.answer(entry).catch(worded),
      stop: steers ? (card) => conversation.stopCard(card).catch(worded) : undefined,
      message: steers ? this.addressTo : undefined,
    };
  }

  protected override render() {
    const { turn, strings, busy } = this;
    const messages = turn.messages as Message[];
    const asked = messages.at(-1);
    return html`
      ${messages.map((message) => (message.id === this.editing ? this.editor(message) : this.said(message)))}
      <h2 class="sr-only">${strings.teamSaid}</h2>
      <cuecard-turn
        .turn=${turn}
        .renderers=${this.renderers}
        .strings=${strings}
        .actions=${this.actions}
        .queued=${this.queued}
      ></cuecard-turn>
      <div class="actions reply ${this.last ? "" : "shy"}" ?hidden=${turn.status === "running"}>
        ${
          this.last && turn.status === "failed"
            ? html`<button
                class="button"
                ?disabled=${busy}
                @click=${() => this.conversation.retry(turn)}
              >
                ${strings.tryAgain}
              </button>`
            : nothing
        }
        ${turn.text ? this.copyButton(turn.id, strings.copyReply, turn.text) : nothing}
        ${asked ? iconButton("again", strings.regenerate, () => this.conversation.redo(turn, asked), busy) : nothing}
      </div>
      <span class="sr-only" role="status">${this.copied ? strings.copied : ""}</span>
    `;
  }

  private said(message: Message) {
    const { strings } = this;
    return html`<div class="said">
      ${guard([message, strings], () => saidView(message, strings))}
      <div class="actions">
        <span class="actions shy">
          ${this.copyButton(message.id, strings.copyMessage, textOf(message.content))}
          ${iconButton("edit", strings.editMessage, () => this.edit(message.id), this.busy)}
        </span>
        ${this.versions > 1 && message === this.turn.messages.at(-1) ? this.switcher() : nothing}
      </div>
    </div>`;
  }

  private switcher() {
    const { strings, version, versions } = this;
    return html`<span
      class="actions"
      role="group"
      aria-label=${fill(strings.version, { number: version + 1, count: versions })}
    >
      ${iconButton("previous", strings.previousVersion, () => this.showVersion(version - 1), version === 0)}
      <span aria-hidden="true">${version + 1} / ${versions}</span>
      ${iconButton("next", strings.nextVersion, () => this.showVersion(version + 1), version === versions - 1)}
    </span>`;
  }

  /** It stays open until the server has taken the edit, so a refusal loses nothing. */
  private editor(message: Message) {
    const submit = async (event: SubmitEvent) => {
      event.preventDefault();
      const text = this.renderRoot.querySelector("textarea")!.value.trim();
      const content = contentOf(text, attachmentsOf(message.content));
      if (content.length && (await this.conversation.redo(this.turn, { ...message, content })))
        this.editing = "";
    };
    const escape = (event: KeyboardEvent) =>
      event.key === "Escape" && !composing(event) && this.edit("");
    return html`<form class="box" @submit=${submit} @keydown=${escape}>
      <textarea
        class="growing"
        dir="auto"
        aria-label=${this.strings.editMessage}
        .value=${textOf(message.content)}
        @keydown=${sendsOnEnter}
      ></textarea>
      <button type="button" class="button quiet" @click=${() => this.edit("")}>
        ${this.strings.cancel}
      </button>
      <button class="button primary" ?disabled=${this.busy}>${this.strings.send}</button>
    </form>`;
  }

  private async edit(id: string) {
    this.editing = id;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(id ? "textarea" : "[data-does=edit]")?.focus();
  }

  private copyButton(id: string, label: string, text: string) {
    return iconButton(this.copied === id ? "check" : "copy", label, async () => {
      if (!(await copy(text))) return;
      this.copied = id;
      setTimeout(() => (this.copied = ""), COPIED_MS);
    });
  }

  static override styles = [
    theme,
    controlStyles,
    saidStyles,
    css`
      :host {
        position: relative;
      }
      .actions {
        display: flex;
        align-items: center;
        gap: 2px;
        color: var(--_muted);
        font-size: 12.5px;
        font-variant-numeric: tabular-nums;
      }
      .reply {
        margin: 4px 0 0 -6px;
      }
      .reply .button {
        margin: 4px 6px;
        color: var(--_text);
      }
      form {
        display: flex;
        flex-wrap: wrap;
        justify-content: flex-end;
        gap: 8px;
        margin-bottom: 16px;
        padding: 12px 12px 10px 16px;
      }
      @media not (pointer: coarse) {
        .shy {
          opacity: 0;
          transition: opacity 0.12s;
        }
        .said:hover .shy,
        :host(:hover) .reply,
        .shy:focus-within {
          opacity: 1;
        }
      }
    `,
  ];
}

customElements.define("cuecard-exchange", CuecardExchange);
