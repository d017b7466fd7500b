/** The page's token, which it asks for after a 401, and the operator's key. One tab keeps them. */

import { css, html } from "lit";

import { Stored } from "../session/storage.js";
import type { Strings } from "./strings.js";

export function keptToken(url: string): Stored {
  return new Stored("sessionStorage", "token", url);
}

/** The operator's key, which a link brings as `#key=`. It leaves the address, which gets shared. */
export function operatorKey(url: string): string {
  const kept = new Stored("sessionStorage", "key", url);
  const key = /^#key=([!-~]+)$/.exec(location.hash)?.[1];
  if (key) {
    kept.set(key);
    history.replaceState(history.state, "", location.pathname + location.search);
  }
  return kept.get();
}

/** The field has no name, so that no way of submitting it puts the token in an address. */
export function signInForm(reason: string, strings: Strings, signIn: (token: string) => void) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const { value } = (event.target as HTMLFormElement).querySelector("input")!;
    signIn(value.trim().replace(/^bearer +/i, ""));
  };
  return html`<form class="notice sign-in" @submit=${submit}>
    <span role="alert">${reason || strings.tokenNeeded}</span>
    <input
      type="password"
      required
      pattern=" *[!-~][ -~]*"
      autocomplete="off"
      aria-label=${strings.token}
      placeholder=${strings.token}
    />
    <button class="button">${strings.signIn}</button>
  </form>`;
}

export const signInStyles = css`
  .sign-in {
    flex-wrap: wrap;
  }
  .sign-in span {
    min-width: 12em;
  }
  .sign-in input {
    flex: 1;
    min-width: 8em;
    min-height: 28px;
    padding: 0 8px;
    border: 1px solid var(--_border-strong);
    border-radius: 6px;
    background: var(--_surface);
    color: inherit;
    font: inherit;
  }
  .sign-out {
    text-decoration: underline;
  }
`;
