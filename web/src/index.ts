/** The bundle's entry: it defines the elements, and exports the public API. */

import "./chat/index.js";
import "./view/index.js";

import type { CuecardChat } from "./chat/index.js";
import type { CardsElement, ChatElement, TurnElement } from "./public.js";
import type { CuecardCards, CuecardTurn } from "./view/index.js";

export * from "./public.js";

/** Compiles only while the elements have what the shipped types promise. */
type Keeps<Promised, Element extends Promised> = Element;
export type Kept = [
  Keeps<ChatElement, CuecardChat>,
  Keeps<CardsElement, CuecardCards>,
  Keeps<TurnElement, CuecardTurn>,
];
