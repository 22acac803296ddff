// The end of a game: who won and why, the placings, and the turns to remember.
import { claimVoice } from "../caller.js";
import { openReview } from "../dialogs/review.js";
import { figure, ordinal, playerOf } from "../format.js";
import { DiceToFix } from "../parts/question.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";
import { Sparks } from "./moment.js";
import { NotRight } from "./tray.js";

const STEPS = 3;

const Step = (/** @type {Props} */ { player, place }) => html`
  <li class="place-${place + 1} colour-${player.colour}">
    <${Token} player=${player} /><bdi>${player.name}</bdi>
    <p><b>${ordinal(place + 1)}</b><span>${figure(player.total)}</span></p>
  </li>`;

export function Results(/** @type {Props} */ { game }) {
  const { why, placings, records } = game.results;
  const placed = placings.slice(0, STEPS).map((id) => playerOf(game, id));
  return html`
    <section class="tray won colour-${placed[0].colour}" aria-label=${t`The result`}>
      <div class="turn"><h1>${game.headline}</h1><p class="why">${game.notes[0] ?? why}</p><${Sparks} /></div>
      <div class="cloth">
        <ol class="podium" aria-label=${t`Placings`}>${placed.map((player, place) => html`<${Step} player=${player} place=${place} />`)}</ol>
        <ul class="records">
          ${records.map(
            ({ title, name, points }) =>
              html`<li><small>${title}</small><b>${figure(points)}</b><bdi>${name}</bdi></li>`,
          )}
        </ul>
      </div>
      ${!watchOnly && game.throw && !game.throw.on_screen && html`<${DiceToFix} game=${game} thrown=${game.throw} label=${t`Last throw`} of=${t`the last throw`} />`}
    </section>`;
}

async function rematch() {
  if (await tap({ type: "rematch" })) await claimVoice();
}

// Where "Bank and win" was there is nothing that starts a game, so a second tap does no harm.
export const AfterTheWin = (/** @type {Props} */ { game }) =>
  !watchOnly &&
  html`
    <div class="after-win">
      <button class="primary large" onClick=${rematch}>${t`Rematch`}</button>
      <a class="button" href="#/sheet">${t`Score sheet`}</a>
      <button onClick=${() => openReview(game.id)}>${t`Costliest decisions`}</button>
      <a class="button" href="#/new">${t`New game`}</a>
      <p class="soft">${t`Undo takes back the last move.`}<${NotRight} /></p>
    </div>`;
