// What the table says under the tray: news, a check after a gap, and the coach's word.
import { openPlayers } from "../dialogs/players.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { store, update, watchOnly } from "../store.js";
import { t } from "../words.js";

/** A change of mind, totals that a repair changed, or why nothing happened. */
export function News(/** @type {Props} */ { game }) {
  const text = game.changed ?? game.notice;
  return text && html`<div class="strip confirmation" role="status"><p>${text}</p></div>`;
}

/** After a gap, the table's or this screen's own: is the thrower right, and are the points? */
export function Confirmation(/** @type {Props} */ { snapshot: { game, state } }) {
  const text = game.confirm ?? (store.caughtUp === state && game.summary);
  if (!text || watchOnly || game.phase === "over") return null;
  const agree = () => {
    update({ caughtUp: null });
    if (game.confirm) tap({ type: "confirm" });
  };
  return html`
    <div class="strip confirmation" role="status">
      <p>${text}</p>
      <div class="instead">
        <button onClick=${agree}>${t`That’s right`}</button><button onClick=${openPlayers}>${t`Someone else’s turn`}</button>
      </div>
    </div>`;
}

export const Advice = (/** @type {Props} */ { game, advice }) =>
  game.phase !== "over" &&
  advice?.text &&
  html`
    <p class="strip advice" role="status">
      <span><b>★ ${t`Coach`}</b> ${advice.text}${advice.basis === "estimate" && html` <small class="soft">${t`(an estimate)`}</small>`}</span>
    </p>`;
