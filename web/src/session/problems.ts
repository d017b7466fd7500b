/** What can go wrong for the user of a thread. The chat's strings have words for each. */

import type { Outcome } from "./values.js";

export interface Problem {
  kind: "notSent" | "resultsNotSent" | "notOpened" | "notStopped" | "cutOff" | "deletedElsewhere";
  error?: unknown;
}

/** The page itself, and not the server, has the words for why. */
export class Declined extends Error {
  constructor(readonly why: "outdated" | "textOnly") {
    super(why);
  }
}

/** Another answer, or the request's end, came before this one. */
export class Late extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.decision);
  }
}
