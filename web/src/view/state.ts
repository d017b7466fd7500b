/** What the user has done to one turn's view: toggles, pages shown, and answers on their way. */

import type { Card, Interrupt, ResumeEntry, Turn } from "../fold/index.js";
import { requestsIn } from "./digest.js";
import { Redraw } from "./redraw.js";
import { Drawings, type Renderers } from "./renderers.js";
import { cardStrings } from "./strings.js";
import type { Pager } from "./values.js";

export class ViewState implements Pager {
  strings = cardStrings;
  renderers: Renderers = {};
  /** Rises when anything but the turn's own content calls for a redraw. */
  version = 0;
  sending = false;
  readonly drawings = new Drawings();
  readonly places = new Redraw();
  /** An edit that was taken back is where the user goes on from. */
  readonly withdrawn = new WeakMap<Interrupt, ResumeEntry>();
  private readonly toggles = new Map<string, { open: boolean; seen: string[] }>();
  private readonly unfolded = new Set<string>();
  private readonly shown = new Map<string, number>();
  private readonly answers = new Map<string, { interrupt: Interrupt; entry: ResumeEntry }>();

  constructor(
    public turn: Turn,
    private readonly redraw: () => void,
  ) {}

  /** The user's toggle holds, except that a request which came after it is never hidden. */
  isOpen(card: Card): boolean {
    const toggle = this.toggles.get(card.id);
    if (!toggle) return card.status !== "completed";
    return toggle.open || requestsIn(card, this.turn).some(({ id }) => !toggle.seen.includes(id));
  }

  toggle(path: Card[]) {
    const card = path.at(-1)!;
    const open = !this.isOpen(card);
    if (open) this.hold(path);
    this.toggles.set(card.id, { open, seen: requestsIn(card, this.turn).map(({ id }) => id) });
    this.changed();
  }

  isUnfolded(key: string): boolean {
    return this.unfolded.has(key);
  }

  toggleRow(key: string, path: Card[]) {
    if (!this.unfolded.delete(key)) {
      this.unfolded.add(key);
      this.hold(path);
    }
    this.changed();
  }

  /** Whoever opens something is reading it, so the cards around it no longer collapse. */
  private hold(path: Card[]) {
    for (const card of path) this.toggles.set(card.id, { open: true, seen: [] });
  }

  pages(key: string): number {
    return this.shown.get(key) ?? 1;
  }

  showMore(key: string) {
    this.shown.set(key, this.pages(key) * 4);
    this.changed();
  }

  /** The last answer for a call, or for an interrupt that has none. */
  answerFor(id: string) {
    return this.answers.get(id);
  }

  /** In the order of the open interrupts. One that is asked again has no answer yet. */
  standingAnswers(): ResumeEntry[] {
    const given = new Map([...this.answers.values()].map((one) => [one.interrupt, one.entry]));
    return this.turn.interrupts.flatMap((interrupt) => given.get(interrupt) ?? []);
  }

  answer(id: string, interrupt: Interrupt, entry: ResumeEntry) {
    this.answers.set(id, { interrupt, entry });
    this.changed();
  }

  withdraw(id: string) {
    const given = this.answers.get(id);
    if (given) this.withdrawn.set(given.interrupt, given.entry);
    this.answers.delete(id);
    this.changed();
  }

  private changed() {
    this.version++;
    this.redraw();
  }
}
