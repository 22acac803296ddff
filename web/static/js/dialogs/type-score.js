// A whole turn in one tap, or in a few digits. The dice left are asked for only if someone rolls on.
import { bustWord, figure, playerOf, range } from "../format.js";
import { Dialog, focusIf, tapAndClose } from "../parts/dialog.js";
import { OneField, Switch, typedPoints } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { tap } from "../server.js";
import { closeDialog, openDialog, store } from "../store.js";
import { t } from "../words.js";

const ANY_TURN = range(30, 1).map((step) => 50 * step);

/** A computer cannot look at the table, so it is told how many dice are left. */
export async function sendScore(score) {
  const { dialog } = store;
  const game = (await tap({ type: "score", ...score }))?.game;
  if (game?.pad?.roll_on && playerOf(game, game.player).computer) openDiceLeft(game);
  else if (game && store.dialog === dialog) closeDialog();
}

export const UsualScores = ({ scores, onPick }) => html`
  <div class="pad" role="group" aria-label=${t`Usual scores`}>
    ${scores.map((points) => html`<button onClick=${() => onPick(points)}>${figure(points)}</button>`)}
  </div>`;

/** `onScore` gets a tap's fields. `digits` were typed already. */
export function ScorePad(/** @type {Props} */ { game, onScore, digits = "" }) {
  const pick = (points) => onScore({ points });
  return html`
    <div data-focus=${focusIf(digits)}>
      <${OneField} label=${t`Points`} button=${t`Enter`} inputmode="numeric" typed=${digits} onSubmit=${(text) => pick(typedPoints(text))} />
    </div>
    <${UsualScores} scores=${game.pad?.scores ?? ANY_TURN} onPick=${pick} />
    <button class="danger large" onClick=${() => pick(0)}>${bustWord(game.rules)}</button>`;
}

function TypeScore(/** @type {Props} */ { game, digits }) {
  const offer = game.roll_on?.player === game.player && game.roll_on;
  const taken = offer && !offer.action;
  const [rolledOn, setRolledOn] = useState(Boolean(taken));
  const send = (score) => sendScore({ ...score, rolled_on: rolledOn });
  const includes = offer && t`Includes ${figure(offer.points)} rolled on`;
  return html`
    <${Dialog} title=${t`What did ${playerOf(game, game.player).name} score?`}>
      ${taken ? html`<b>${includes}</b>` : offer && html`<${Switch} on=${rolledOn} onChange=${setRolledOn}>${includes}<//>`}
      <${ScorePad} game=${game} onScore=${send} digits=${digits} />
    <//>`;
}

/** It stays with the player whose turn it was when it was opened. */
export function openTypeScore(digits = "") {
  const { game } = store.snapshot;
  if (game) openDialog(() => html`<${TypeScore} game=${game} digits=${digits} />`);
}

function DiceLeft(/** @type {Props} */ { game }) {
  const { label, turn, points, most_dice } = game.pad.roll_on;
  const { computer } = playerOf(game, game.player);
  const [oddLeft, setOddLeft] = useState(false);
  const pick = async (left) => {
    if (!(await tap({ type: "edit_score", game: game.id, turn, points, left, odd_left: oddLeft }))) return;
    if (computer) closeDialog();
    else await tapAndClose({ type: "roll_on" });
  };
  return html`
    <${Dialog} title=${computer ? t`How many dice were left?` : t`${label}, with how many dice?`}>
      ${game.rules.odd_die && html`<${Switch} on=${oddLeft} onChange=${setOddLeft}>${t`The odd die is among them`}<//>`}
      <div class="pad few">${range(most_dice, 1).map((left) => html`<button onClick=${() => pick(left)}>${left}</button>`)}</div>
    <//>`;
}

export const openDiceLeft = (/** @type {Game} */ game) =>
  openDialog(() => html`<${DiceLeft} game=${game} />`);
