/** A thread from top to bottom: its turns, and then the messages that are not part of one yet. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";

import type { Turn } from "../fold/index.js";
import { versionsOf } from "../session/branches.js";
import type { Conversation } from "../session/conversation.js";
import type { Queued } from "../session/values.js";
import type { TurnActions } from "../view/actions.js";
import { icon } from "../view/icons.js";
import type { Renderers } from "../view/renderers.js";
import { saidView } from "./exchange.js";
import type { Strings } from "./strings.js";

const NONE: Queued[] = [];

export function exchangesView(
  conversation: Conversation,
  strings: Strings,
  renderers: Renderers,
  showBranch: (branch: string) => void,
  addressTo: TurnActions["message"],
) {
  const { turns, reader, phase } = conversation;
  const all = versionsOf(
    turns.map(({ id }) => id),
    reader.branches,
  );
  const exchange = (turn: Turn) => {
    const versions = all.get(turn.id);
    return html`<cuecard-exchange
      .conversation=${conversation}
      .turn=${turn}
      .revision=${turn.revision}
      .busy=${conversation.busy}
      .last=${turn === turns.at(-1)}
      .versions=${versions?.branches.length ?? 1}
      .version=${versions?.shown ?? 0}
      .showVersion=${(version: number) => showBranch(versions!.branches[version]!)}
      .queued=${turn === turns.at(-1) ? reader.queued : NONE}
      .addressTo=${addressTo}
      .steers=${conversation.steers}
      .renderers=${renderers}
      .strings=${strings}
    ></cuecard-exchange>`;
  };
  // By place, so that the focus stays on the switcher when a turn gives way to another version.
  const key = (_: Turn, at: number) => `${conversation.id} ${at}`;
  return html`${repeat(turns, key, exchange)}
  ${conversation.outgoing.map((message) => html`<div class="said outgoing">${saidView(message, strings)}</div>`)}
  ${phase === "loading" && !turns.length ? html`<p class="loading">${icon("running")}${strings.loading}</p>` : nothing}`;
}
