/** The side of the chat: "New chat", the way to the approvals, and the list of threads. */

import { html, nothing } from "lit";

import type { Account } from "../session/account.js";
import { icon } from "../view/icons.js";
import { chatIcon, iconButton } from "./controls.js";
import type { Strings } from "./strings.js";
import "./thread-list.js";

export interface Sidebar {
  account: Account;
  current: string;
  strings: Strings;
  open(thread: string): void;
  deleted(thread: string): void;
  showApprovals(): void;
  close(): void;
}

export function sidebarView(sidebar: Sidebar) {
  const { account, strings, close } = sidebar;
  const { threads, approvals } = account;
  return html`<nav
      aria-label=${strings.threads}
      @keydown=${(event: KeyboardEvent) => event.key === "Escape" && close()}
    >
      <div class="top">
        <button class="button" @click=${() => sidebar.open("")}>
          ${chatIcon("plus")}${strings.newThread}
        </button>
        <span class="narrow">${iconButton("close", strings.hideThreads, close)}</span>
      </div>
      ${approvalsButton(account, strings, sidebar.showApprovals)}
      <cuecard-threads
        .threads=${threads}
        .items=${threads.items}
        .status=${threads.status}
        .current=${approvals.shown ? "" : sidebar.current}
        .strings=${strings}
        .open=${sidebar.open}
        .deleted=${sidebar.deleted}
      ></cuecard-threads>
    </nav>
    <div class="scrim" @click=${close}></div>`;
}

/** Only approvers have it. It counts the open requests. */
export function approvalsButton({ approvals }: Account, strings: Strings, click: () => void) {
  const { items, more } = approvals.open;
  if (!approvals.approver) return nothing;
  return html`<button class="to-approvals" aria-current=${approvals.shown} @click=${click}>
    ${icon("shield")}<span>${strings.approvals}</span>
    ${items.length ? html`<span class="count">${items.length}${more ? "+" : ""}</span>` : nothing}
  </button>`;
}
