/** The lines of a card: text, reasoning, tool calls, requests and decisions. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Card, Interrupt, ResumeEntry, Text, ToolCall } from "../fold/index.js";
import { ASK_USER } from "./digest.js";
import { elapsed } from "./figures.js";
import { icon, type IconName } from "./icons.js";
import { asText, isRecord, parsed, parsedSoFar } from "./json.js";
import { markdown } from "./markdown.js";
import { rendererFor } from "./renderers.js";
import "./request.js";
import type { ViewState } from "./state.js";
import { fill } from "./strings.js";
import { isRows, paged, valueView } from "./values.js";

const PREVIEW_CHARS = 200;
const MARKDOWN_CHARS = 30_000;

interface Row {
  key: string;
  kind: string;
  mark: IconName;
  label: string;
  preview?: string;
  aside?: unknown;
  details: () => unknown;
}

/** One line that unfolds. Its details cost nothing until then. */
export function row(
  { key, kind, mark, label, preview, aside, details }: Row,
  path: Card[],
  view: ViewState,
) {
  const open = view.isUnfolded(key);
  return html`<div class="row ${kind}" data-mark=${mark}>
    <div class="line">
      ${icon(mark)}
      <button class="toggle" aria-expanded=${open} @click=${() => view.toggleRow(key, path)}>
        ${label}
      </button>
      <span class="preview">${open ? nothing : preview?.slice(0, PREVIEW_CHARS)}</span>
      <span class="figures">${aside}</span>${icon("chevron")}
    </div>
    ${open ? html`<div class="details">${details()}</div>` : nothing}
  </div>`;
}

export function prose(text: string, key: string, view: ViewState) {
  return paged(text, key, view, (shown) => markdown(shown, view.strings), MARKDOWN_CHARS);
}

export function textView(part: Text, path: Card[], view: ViewState) {
  const key = `${part.kind}:${part.id}`;
  const { text } = part;
  if (!text.trim()) return nothing;
  if (part.kind === "notice")
    return html`<div class="note notice">${icon("info")}<span>${text}</span></div>`;
  if (part.kind === "text" && !part.outputSchema)
    return html`<div class="text">${prose(text, key, view)}</div>`;
  const live = !part.done && (path.at(-1) ?? view.turn).status === "running";
  if (part.kind === "text") {
    const value = () => valueView(part.done ? parsed(text) : parsedSoFar(text), key, view);
    if (!path.length) return html`<div class="panel">${value()}</div>`;
    const details = () => html`<div class="panel">${value()}</div>`;
    const preview = argumentsLine(text);
    return row(
      {
        key,
        kind: "typed",
        mark: live ? "running" : "braces",
        label: view.strings.toolResult,
        preview,
        details,
      },
      path,
      view,
    );
  }
  const label = live ? view.strings.thinking : view.strings.reasoning;
  const preview = live
    ? text
        .slice(-PREVIEW_CHARS)
        .trim()
        .split(/(?<=[.!?])\s+/)
        .at(-1)
    : firstLine(text);
  return row(
    {
      key,
      kind: "reasoning",
      mark: "reasoning",
      label,
      preview,
      details: () => prose(text, key, view),
    },
    path,
    view,
  );
}

export function callView(call: ToolCall, path: Card[], view: ViewState) {
  const { strings } = view;
  const refused = ["denied", "skipped", "expired"].includes(call.approval?.decision ?? "");
  const failed = call.status === "failed" && !refused;
  const result = call.status === "completed" ? parsed(call.result ?? "", JSON.parse) : null;
  const count =
    isRows(result) &&
    fill(result.length > 1 ? strings.rows : strings.oneRow, {
      count: result.length.toLocaleString(),
    });
  const status =
    call.status === "suspended" && !call.interrupt ? strings.waiting : strings[call.status];
  const line: Row = {
    key: `call:${call.id}`,
    kind: "call",
    mark: refused ? "denied" : call.status === "completed" ? "check" : call.status,
    label: call.label,
    preview: call.interrupt
      ? ""
      : (call.status === "running" && call.progress) ||
        (call.name === ASK_USER ? questionsLine : argumentsLine)(ranWith(call)),
    aside: html`${refused ? nothing : html`<span class="sr-only">${status}</span>`}${count ? html`<span class="count">${count}</span>` : nothing}
    ${refused ? nothing : elapsed(call.startedAt, call.endedAt, call.status === "running", strings)}`,
    details: () => callDetails(call, view),
  };
  const renderer = call.status === "completed" && rendererFor(view.renderers.tools, call.name);
  const drawn =
    renderer &&
    view.drawings.of(call, renderer, () => result, {
      name: call.name,
      args: parsed(ranWith(call) || "{}", JSON.parse),
    });
  return html`${row(line, path, view)}
  ${failed && call.result ? html`<div class="under failure">${call.result.slice(0, PREVIEW_CHARS * 2)}</div>` : nothing}
  ${askedView(call, view)}${drawn ? html`<div class="under drawing">${drawn}</div>` : nothing}`;
}

function ranWith(call: ToolCall): string {
  const edited = editedArgs(call.approval);
  return edited ? asText(edited) : call.written;
}

function editedArgs(holder: unknown): unknown {
  return isRecord(holder) ? holder.editedArgs : undefined;
}

function argumentsLine(written: string): string {
  const value = parsedSoFar(written.slice(0, PREVIEW_CHARS * 2));
  return isRecord(value) ? Object.values(value).map(words).join(", ") : asText(value);
}

function questionsLine(written: string): string {
  const value = parsedSoFar(written.slice(0, PREVIEW_CHARS * 5));
  const questions = isRecord(value) && value.questions;
  return isRows(questions) ? questions.map(({ question }) => asText(question)).join(" ") : "";
}

/** What follows a first line is often a table, which is noise on one line. */
export function firstLine(text: string): string {
  return text.trimStart().slice(0, PREVIEW_CHARS).split("\n")[0]!;
}

function words(value: unknown): string {
  return Array.isArray(value) ? value.map(words).join(", ") : asText(value);
}

function callDetails(call: ToolCall, view: ViewState) {
  const { strings } = view;
  const written = ranWith(call);
  const section = (title: string, value: unknown) =>
    html`<div class="section">
      <div class="caption">${title}</div>
      ${valueView(value, `${title}:${call.id}`, view)}
    </div>`;
  return html`<div class="panel">
    ${written && written !== "{}" ? section(strings.toolArguments, parsedSoFar(written)) : nothing}
    ${call.result ? section(call.status === "failed" ? strings.toolError : strings.toolResult, parsed(call.result)) : nothing}
    <div class="caption">${strings.toolName} <code>${call.name}</code></div>
  </div>`;
}

/** A call's open request, or what was decided. */
export function askedView(call: ToolCall, view: ViewState) {
  if (call.interrupt) return requestView(call.interrupt, view, call);
  const sent = call.status === "running" && view.answerFor(call.id);
  const decision = decisionOn(call) ?? (sent && decisionIn(sent.entry));
  return decision ? html`<div class="under">${decisionView(decision, view)}</div>` : nothing;
}

export function requestView(interrupt: Interrupt, view: ViewState, call?: ToolCall) {
  const id = call?.id ?? interrupt.id;
  const sent = view.answerFor(id);
  if (sent?.interrupt === interrupt) {
    const withdraw = ({ target }: Event) => {
      const told = { detail: { interruptId: interrupt.id }, bubbles: true, composed: true };
      view.withdraw(id);
      target!.dispatchEvent(new CustomEvent("cuecard-withdraw", told));
    };
    const change = html`<button class="more" @click=${withdraw}>
      ${view.strings.changeAnswer}
    </button>`;
    return html`<div class="under sent">
      ${decisionView(decisionIn(sent.entry), view)}${view.sending ? nothing : change}
    </div>`;
  }
  const form = html`<cuecard-request
    class="under"
    .interrupt=${interrupt}
    .label=${call?.card ? undefined : call?.label}
    .args=${call && parsed(call.written || "{}")}
    .strings=${view.strings}
    .refused=${sent?.entry}
    .withdrawn=${view.withdrawn.get(interrupt)}
    @cuecard-answer=${(event: CustomEvent<ResumeEntry>) => view.answer(id, interrupt, event.detail)}
  ></cuecard-request>`;
  return keyed(interrupt.id, form);
}

const MARKS = {
  approved: "shield",
  approvedEdited: "shield",
  answered: "question",
  denied: "denied",
  skipped: "denied",
  expired: "denied",
} as const;

interface Decision {
  kind: keyof typeof MARKS;
  detail?: string;
}

export function decisionOn(call: ToolCall): Decision | null {
  const { approval } = call;
  const answers =
    call.name === ASK_USER && call.status === "completed" && parsed(call.result ?? "");
  if (isRows(answers))
    return { kind: "answered", detail: answers.map(({ answer }) => words(answer)).join(" · ") };
  if (!approval || !Object.hasOwn(MARKS, approval.decision)) return null;
  if (editedArgs(approval)) return { kind: "approvedEdited" };
  return { kind: approval.decision as Decision["kind"], detail: approval.reason };
}

function decisionIn({ status, payload }: ResumeEntry): Decision {
  if (status === "cancelled" || !isRecord(payload)) return { kind: "skipped" };
  if (payload.answers) return { kind: "answered", detail: words(payload.answers) };
  if (payload.approved) return { kind: payload.editedArgs ? "approvedEdited" : "approved" };
  return { kind: "denied", detail: asText(payload.reason) };
}

export function decisionView({ kind, detail }: Decision, view: ViewState, subject?: string) {
  const said = [subject, detail].filter(Boolean).join(" · ");
  return html`<div class="note decision" data-decision=${kind}>
    ${icon(MARKS[kind])}<span><b>${view.strings[kind]}</b> ${said}</span>
  </div>`;
}
