/** The fields in which a call's arguments are edited before it is approved. */

import { html } from "lit";
import { parseExactly } from "../exact.js";
import { refuse } from "./forms.js";
import { asText } from "./json.js";
import type { CardStrings } from "./strings.js";

export function argumentField(name: string, value: unknown) {
  return html`<label
    >${name}<textarea
      class="field"
      rows="1"
      spellcheck="false"
      .value=${asText(value, 2)}
    ></textarea>
  </label>`;
}

/** What the form's fields hold, or `undefined` after pointing at one that is not valid. */
export function editedArguments(form: HTMLFormElement, proposed: object, strings: CardStrings) {
  const boxes = form.querySelectorAll("textarea");
  const edited: [string, unknown][] = [];
  for (const [at, [name, value]] of Object.entries(proposed).entries()) {
    const box = boxes[at]!;
    try {
      // A text area rewrites line ends, so a field that was left alone keeps its own value.
      const untouched = box.value === asText(value, 2).replace(/\r\n?/g, "\n");
      edited.push([
        name,
        untouched ? value : typeof value === "string" ? box.value : parseExactly(box.value),
      ]);
    } catch {
      return void refuse(box, strings.invalidJson);
    }
  }
  return Object.fromEntries(edited);
}
