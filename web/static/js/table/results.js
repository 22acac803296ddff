// The end of a game: who won and why, the placings, the turns to remember, and how the players stand.
import { claimVoice } from "../caller.js";
import { openReview } from "../dialogs/review.js";
import { dateAndTime, figure, ordinal, placeOf, playerOf } from "../format.js";
import { DiceToFix } from "../parts/question.js";
import { Standings } from "../parts/standings.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { notify, watchOnly } from "../store.js";
import { t } from "../words.js";
import { Sparks } from "./moment.js";
import { NotRight } from "./tray.js";

const STEPS = 3;
const ANOTHER_DAY_SECONDS = 12 * 3600;

const Step = (/** @type {Props} */ { game, player, place }) => html`
  <li class="place-${place + 1} colour-${player.colour}">
    <${Token} player=${player} /><bdi>${player.name}</bdi>
    <p><b>${ordinal(placeOf(game, player))}</b><span>${figure(player.total)}</span></p>
  </li>`;

const Feats = (/** @type {Props} */ { game }) => html`
  <ul class="records">
    ${game.results.records.map(
      ({ title, name, points }) =>
        html`<li><small>${title}</small><b>${figure(points)}</b><bdi>${name}</bdi></li>`,
    )}
  </ul>`;

/** A win from another day is no news. Those who come back to it want to play again. */
const isFromAnotherDay = (/** @type {Game} */ game) =>
  Date.now() / 1000 - game.results.ended > ANOTHER_DAY_SECONDS;

export function Results(/** @type {Props} */ { game }) {
  const { why, placings, standings } = game.results;
  const placed = placings.slice(0, STEPS).map((id) => playerOf(game, id));
  const comingBack = isFromAnotherDay(game);
  const heading = comingBack
    ? html`<h1>${t`Welcome back!`}</h1><p class="why">${t`Last time: ${dateAndTime(game.results.ended)}`}</p>`
    : html`<h1>${game.headline}</h1><p class="why">${game.notes[0] ?? why}</p><${Sparks} />`;
  const mayBeMisread = !watchOnly && !comingBack && game.throw && !game.throw.on_screen;
  return html`
    <section class="tray won colour-${placed[0].colour}" aria-label=${t`The result`}>
      <div class="turn">${heading}</div>
      <div class="under-turn" tabindex="0">
        <div class="cloth">
          <ol class="podium" aria-label=${t`Placings`}>${placed.map((player, place) => html`<${Step} game=${game} player=${player} place=${place} />`)}</ol>
          <div class="to-remember">
            ${!comingBack && html`<${Feats} game=${game} />`}
            ${standings && html`<${Standings} standings=${standings} />`}
          </div>
        </div>
        ${mayBeMisread && html`<${DiceToFix} game=${game} thrown=${game.throw} label=${t`Last throw`} of=${t`the last throw`} />`}
      </div>
    </section>`;
}

async function playAgain() {
  if (await tap({ type: "rematch" })) await claimVoice();
}

const savePicture = (/** @type {Game} */ game) =>
  import("./picture.js").then(
    (module) => module.savePicture(game),
    () => notify(t`That page did not load. Reload to try again.`),
  );

// Where "Bank and win" was there is nothing that starts a game, so a second tap does no harm.
export function AfterTheWin(/** @type {Props} */ { game }) {
  if (watchOnly) return null;
  const coached = game.players.some((player) => player.coach !== "off");
  return html`
    <div class="after-win">
      <button class="primary large" onClick=${playAgain}>${t`Same table again`}</button>
      <a class="button" href="#/new">${t`New game`}</a>
      <a class="button" href="#/sheet">${t`Score sheet`}</a>
      <button onClick=${() => savePicture(game)}>${t`Save a picture`}</button>
      ${coached && html`<button onClick=${() => openReview(game.id)}>${t`Costliest decisions`}</button>`}
      ${!isFromAnotherDay(game) && html`<p class="soft">${t`Undo takes back the last move.`}<${NotRight} /></p>`}
    </div>`;
}
