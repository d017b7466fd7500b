/** What the chat says above the composer: failures, the connection, and answers that it holds. */

import { html, nothing } from "lit";

import type { Conversation } from "../session/conversation.js";
import { icon } from "../view/icons.js";
import { fill } from "../view/strings.js";
import { iconButton, reasonOf } from "./controls.js";
import type { Strings } from "./strings.js";

/** Why the chat is hidden, after credentials that the server has not accepted. */
export function unconfirmedNotice(error: unknown, strings: Strings) {
  return html`<div class="notice" role="alert">
    ${icon("failed")}<span>${reasonOf(error, strings)}</span>
  </div>`;
}

export function notices(conversation: Conversation, strings: Strings) {
  const { problem, offline, answers, open } = conversation;
  const held = answers.size > 0 && answers.size < open.length;
  const counts = { count: answers.size, total: open.length };
  return html`<div role="status">
      ${offline ? html`<div class="notice">${icon("running")}<span>${strings.reconnecting}</span></div>` : nothing}
      ${held ? html`<div class="notice">${icon("suspended")}<span>${fill(strings.answersHeld, counts)}</span></div>` : nothing}
    </div>
    ${
      problem
        ? html`<div class="notice" role="alert">
            ${icon("failed")}<span
              >${fill(strings[problem.kind], { reason: reasonOf(problem.error, strings) })}</span
            >
            ${
              problem.kind === "answersNotSent"
                ? html`<button class="button" @click=${() => conversation.resume()}>
                    ${strings.tryAgain}
                  </button>`
                : iconButton("close", strings.dismiss, () => conversation.dismiss())
            }
          </div>`
        : nothing
    }`;
}
