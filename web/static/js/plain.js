// The scoreboard for a television whose browser is too old for the whole page. This file, what it imports
// and plain.css keep to Chromium 79, which has no optional chaining, nullish operators or gaps in a flex box.
import { keepAwake } from "./awake.js";
import { classes, figure } from "./format.js";
import { Die } from "./parts/dice.js";
import { LanguageChoice } from "./parts/language.js";
import { Token } from "./parts/token.js";
import { html, render } from "./preact.js";
import { store, subscribe } from "./store.js";
import { follow } from "./stream.js";
import { t } from "./words.js";

const LAST_CALLS = 3;

const Seat = (/** @type {Props} */ { game, player }) => html`
  <li class="card colour-${player.colour}" aria-current=${player.id === (game.phase === "over" ? game.winner : game.player)}>
    <${Token} player=${player} />
    <p><bdi>${player.name}</bdi> <small>${player.note}</small></p>
    <b class="total">${figure(player.total)}</b>
  </li>`;

const Game = (/** @type {Props} */ { game }) => html`
  <section class="felt">
    <h1>${game.headline}</h1>
    ${game.phase !== "over" && html`<p class="stake"><b>${figure(game.at_stake)}</b> ${t`at stake`}</p>`}
    <div class="thrown" role="img" aria-label=${t`Dice thrown`}>
      ${game.throw && game.throw.dice.map((die) => html`<span class=${classes(die.kept && "kept")}><${Die} value=${die.value} odd=${die.odd} /></span>`)}
    </div>
    <p>${game.question ? game.question.text : game.calls.slice(-LAST_CALLS).map((call) => `${call.text} `)}</p>
  </section>
  <ol class=${classes("seats", game.players.length > 6 && "crowd")} aria-label=${t`Scores`}>
    ${game.players.map((player) => html`<${Seat} game=${game} player=${player} />`)}
  </ol>`;

subscribe(() => {
  const game = store.snapshot ? store.snapshot.game : null;
  keepAwake(Boolean(game) && game.phase !== "over");
  const page = html`
    <main class="plain">
      ${game ? html`<${Game} game=${game} />` : html`<h1>${t`Waiting for a game to start`}</h1>`}
      ${store.lost && html`<p class="lost" role="alert">${t`Lost the game’s computer. Trying again… What you see may be old.`}</p>`}
      <${LanguageChoice} />
    </main>`;
  render(page, document.getElementById("app"));
});
follow();
