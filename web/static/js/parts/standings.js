// How the people at one table stand against each other, over the games that they finished together.
import { html } from "../preact.js";
import { counted } from "../words.js";
import { Token } from "./token.js";

export const standingsTitle = (/** @type {Props["standings"]} */ { games }) =>
  counted("Wins in {0} game together", "Wins in {0} games together", games);

export const Standings = (/** @type {Props} */ { standings }) => html`
  <section class="together" aria-label=${standingsTitle(standings)}>
    <small aria-hidden="true">${standingsTitle(standings)}</small>
    <ol>
      ${standings.players.map(
        (player) =>
          html`<li><${Token} player=${player} /><bdi>${player.name}</bdi><b>${player.wins}</b></li>`,
      )}
    </ol>
  </section>`;
