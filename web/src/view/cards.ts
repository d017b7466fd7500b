/** `<cuecard-cards>`: the cards alone, for a host that has its own chat. */

import { css, html, LitElement, type PropertyValues } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { Cards, type AgUiEvent, type ResumeEntry, type Turn } from "../fold/index.js";
import type { TurnActions } from "./actions.js";
import type { Renderers } from "./renderers.js";
import type { CardStrings } from "./strings.js";
import "./turn.js";
import type { CuecardTurn } from "./turn.js";

/** The part of an `@ag-ui/client` agent that the cards use. */
export interface CardsAgent {
  subscribe(subscriber: { onEvent(params: { event: any }): void }): { unsubscribe(): void };
  runAgent(parameters: { resume: any[] }): Promise<unknown>;
  isRunning?: boolean;
}

export class CuecardCards extends LitElement {
  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 24px;
      align-content: start;
    }
    :host([hidden]) {
      display: none;
    }
  `;
  static override properties = {
    events: { attribute: false, hasChanged: () => true },
    agent: { attribute: false },
    actions: { attribute: false },
    renderers: { attribute: false },
    strings: { attribute: false },
    hideText: { attribute: "hide-text", type: Boolean },
  };

  /** All events so far. Of a list that continues the last one, only the new ones are read. */
  declare events: readonly AgUiEvent[] | undefined;
  /**
   * Its runs are drawn from now on. Once every open request has an answer, it is run with them,
   * unless a listener calls `preventDefault()` on `cuecard-answer`.
   */
  declare agent: CardsAgent | undefined;
  /** With an `agent`, they apply only while a turn runs: it would not follow a run that they start. */
  declare actions: TurnActions | undefined;
  declare renderers: Renderers | undefined;
  declare strings: Partial<CardStrings> | undefined;
  /** Leaves out the entry agent's own text, for a host that draws that itself. */
  declare hideText: boolean;

  private cards = new Cards();
  private read: { count: number; last?: AgUiEvent } = { count: 0 };
  private subscription?: { unsubscribe(): void };
  /** The answers that a listener has said it will send itself. */
  private readonly claimed = new WeakSet<ResumeEntry>();
  private sending = false;

  get turns(): readonly Turn[] {
    return this.cards.turns;
  }

  /** Adds one event. */
  feed(event: AgUiEvent) {
    this.cards.feed(event);
    if (event.type === "RUN_STARTED") this.sending = false;
    this.requestUpdate();
  }

  override connectedCallback() {
    super.connectedCallback();
    if (this.hasUpdated) this.subscribe();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.subscription?.unsubscribe();
  }

  protected override willUpdate(changed: PropertyValues) {
    if (changed.has("agent")) {
      if (changed.get("agent")) this.reset();
      this.subscribe();
    }
    if (changed.has("events")) {
      const events = this.events ?? [];
      if (events[this.read.count - 1] !== this.read.last) this.reset();
      for (const event of events.slice(this.read.count)) this.cards.feed(event);
      this.read = { count: events.length, last: events.at(-1) };
    }
  }

  private reset() {
    this.cards = new Cards();
    this.read = { count: 0 };
    this.sending = false;
  }

  private subscribe() {
    this.subscription?.unsubscribe();
    this.subscription = this.agent?.subscribe({ onEvent: ({ event }) => this.feed(event) });
  }

  private async onAnswer(event: CustomEvent<ResumeEntry>) {
    const element = event.currentTarget as CuecardTurn;
    // Listeners further up have their say first.
    await new Promise((resolve) => setTimeout(resolve));
    // An answer that was held is handed over at a run's last event, before its stream has closed.
    while (this.agent?.isRunning && element.turn?.status === "suspended")
      await new Promise((resolve) => setTimeout(resolve, 20));
    if (event.defaultPrevented) this.claimed.add(event.detail);
    const turn = this.turns.at(-1);
    const resume = element.answers.filter((entry) => !this.claimed.has(entry));
    if (!this.agent || this.sending || element.turn !== turn) return;
    if (!resume.length || resume.length < turn!.interrupts.length) return;
    this.setSending(true);
    await this.agent.runAgent({ resume }).finally(() => this.setSending(false));
  }

  private setSending(sending: boolean) {
    this.sending = sending;
    this.requestUpdate();
  }

  protected override render() {
    const { agent, actions, renderers, strings, hideText, sending } = this;
    const draw = (turn: Turn) =>
      html`<cuecard-turn
        .turn=${turn}
        .actions=${agent && turn.status !== "running" ? undefined : actions}
        .renderers=${renderers}
        .strings=${strings}
        .hideText=${hideText}
        .sending=${sending}
        @cuecard-answer=${this.onAnswer}
      ></cuecard-turn>`;
    return repeat(
      this.turns,
      (turn) => turn.id,
      (turn) =>
        guard([turn, turn.revision, actions, renderers, strings, hideText, sending], () =>
          draw(turn),
        ),
    );
  }
}

customElements.define("cuecard-cards", CuecardCards);

declare global {
  interface HTMLElementTagNameMap {
    "cuecard-cards": CuecardCards;
  }
}
