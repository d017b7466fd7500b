/** The foot of the chat: notices, the composer, and what the server cannot do for this user. */

import { html, nothing } from "lit";

import type { Account } from "../session/account.js";
import type { Conversation } from "../session/conversation.js";
import "./composer.js";
import type { CuecardComposer } from "./composer.js";
import { chatIcon } from "./controls.js";
import type { Draft } from "./draft.js";
import type { Scrolling } from "./scrolling.js";
import type { Strings } from "./strings.js";

export interface Dock {
  account: Account;
  conversation: Conversation;
  draft: Draft;
  scrolling: Scrolling;
  strings: Strings;
  notices: unknown;
  /** Whether the address holds the thread. */
  addressed: boolean;
  send: CuecardComposer["send"];
  signOut?(): void;
}

export function dockView(dock: Dock) {
  const { account, conversation, scrolling, strings, signOut } = dock;
  const unlisted = account.threads.status === "closed" && dock.addressed && strings.threadsUnlisted;
  const hint = conversation.steers ? unlisted : strings.threadsClosed;
  return html`<div class="column dock">
    <button class="button latest" ?hidden=${scrolling.following} @click=${() => scrolling.toEnd()}>
      ${chatIcon("down")}${strings.latest}
    </button>
    ${dock.notices}
    <cuecard-composer
      .draft=${dock.draft}
      .strings=${strings}
      .mode=${modeOf(conversation)}
      .steers=${conversation.steers}
      .send=${dock.send}
      .stop=${() => conversation.stop()}
    ></cuecard-composer>
    ${hint ? html`<p class="hint">${hint}</p>` : nothing}
    ${signOut ? html`<p class="hint"><button class="sign-out" @click=${signOut}>${strings.signOut}</button></p>` : nothing}
  </div>`;
}

function modeOf({ phase, stopping, open, reader }: Conversation): CuecardComposer["mode"] {
  if (phase === "loading") return phase;
  if (phase !== "idle") return stopping ? "stopping" : "running";
  if (reader.last?.status !== "suspended") return "ready";
  if (!open.length) return "calling";
  return open.some(({ metadata }) => metadata?.approvers) ? "referred" : "waiting";
}
