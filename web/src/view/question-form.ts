/** The form for an agent's questions: options to pick, or text to type. */

import { html, nothing } from "lit";
import type { Interrupt } from "../fold/index.js";
import { clearErrors, refuse, submitted } from "./forms.js";
import { isRecord } from "./json.js";
import type { CardStrings } from "./strings.js";

interface Question {
  question: string;
  options?: string[];
  multiple?: boolean;
  free_text?: boolean;
}

/** `send` gets the answers, or nothing if the user skips them. */
export function questionForm(
  interrupt: Interrupt,
  strings: CardStrings,
  send: (payload?: Record<string, unknown>) => void,
) {
  const questions = questionsOf(interrupt, strings);
  const submit = (event: SubmitEvent) => {
    const form = submitted(event);
    const data = new FormData(form);
    const answers = questions.map((_, at) =>
      data
        .getAll(`q${at}`)
        .map(String)
        .filter((text) => text.trim()),
    );
    const missing = answers.findIndex((given) => !given.length);
    if (missing >= 0)
      return refuse(form.querySelector(`[name=q${missing}]`)!, strings.answerNeeded);
    send({
      answers: answers.map((given, at) => (questions[at]!.multiple ? given : given[0])),
    });
  };
  return html`<form @submit=${submit} @input=${clearErrors}>
    ${questions.map((question, at) => questionField(question, `q${at}`, strings))}
    <div class="actions">
      <button class="button primary">${strings.submitAnswer}</button>
      <button type="button" class="button quiet" @click=${() => send()}>${strings.skip}</button>
    </div>
  </form>`;
}

function questionsOf({ metadata, message }: Interrupt, strings: CardStrings): Question[] {
  const questions = isRecord(metadata) && metadata.questions;
  const listed = Array.isArray(questions)
    ? (questions.filter(isRecord) as unknown as Question[])
    : [];
  return listed.length ? listed : [{ question: message ?? strings.question }];
}

function questionField(question: Question, name: string, strings: CardStrings) {
  const options = Array.isArray(question.options) ? question.options : [];
  const prompt = options.length ? strings.otherAnswer : strings.yourAnswer;
  const type = question.multiple ? "checkbox" : "radio";
  return html`<fieldset @input=${question.multiple ? nothing : keepOneAnswer}>
    <legend>${question.question}</legend>
    ${options.map((option) => html`<label class="option"><input type=${type} name=${name} value=${option} />${option}</label>`)}
    ${
      question.free_text || !options.length
        ? html`<input
            class="field"
            name=${name}
            aria-label=${prompt}
            placeholder=${prompt}
            autocomplete="off"
          />`
        : nothing
    }
  </fieldset>`;
}

function keepOneAnswer(event: Event) {
  for (const input of (event.currentTarget as Element).querySelectorAll("input")) {
    if (input === event.target) continue;
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
}
