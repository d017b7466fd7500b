/** The questions that an empty chat offers. */

import { html } from "lit";

import { chatIcon } from "./controls.js";
import type { Strings } from "./strings.js";

export function suggestionsView(
  questions: unknown,
  strings: Strings,
  ask: (question: string) => void,
) {
  return html`<ul class="column suggestions" aria-label=${strings.suggestions}>
    ${(Array.isArray(questions) ? questions : []).map(
      (question) =>
        html`<li>
          <button @click=${() => ask(question)}>${question}${chatIcon("arrow")}</button>
        </li>`,
    )}
  </ul>`;
}
