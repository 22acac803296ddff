// A whole turn in one tap, or in a few digits. The dice left are asked for only if someone rolls on.
import { bustWord, figure, playerOf, range } from "../format.js";
import { Dialog, focusIf, tapAndClose } from "../parts/dialog.js";
import { OneField, Switch, typedPoints } from "../parts/fields.js";
import { Pad, UsualScores } from "../parts/pad.js";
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

/** `onScore` gets a tap's fields. `digits` were typed already. Only the turn in play has a `pad`. */
export function ScorePad(/** @type {Props} */ { game, pad, onScore, digits = "" }) {
  const pick = (points) => onScore({ points });
  return html`
    <div data-focus=${focusIf(digits)}>
      <${OneField} label=${t`Points`} button=${t`Enter`} inputmode="numeric" typed=${digits} onSubmit=${(text) => pick(typedPoints(text))} />
    </div>
    ${pad ? html`<${Pad} pad=${pad} onPick=${pick} />` : html`<${UsualScores} scores=${ANY_TURN} onPick=${pick} />`}
    <button class="danger large" onClick=${() => pick(0)}>${bustWord(game.rules)}</button>`;
}

function TypeScore(/** @type {Props} */ { game, digits }) {
  const offer = game.roll_on?.player === game.player && game.roll_on;
  const taken = offer && !offer.action;
  const [rolledOn, setRolledOn] = useState(Boolean(taken));
  const send = (score) => sendScore({ ...score, rolled_on: rolledOn });
  const pad = game.pad && rolledOn ? { ...game.pad, rolled_on: offer.points } : game.pad;
  const includes = offer && t`Includes ${figure(offer.points)} rolled on`;
  return html`
    <${Dialog} title=${t`What did ${playerOf(game, game.player).name} score?`}>
      ${taken ? html`<b>${includes}</b>` : offer && html`<${Switch} on=${rolledOn} onChange=${setRolledOn}>${includes}<//>`}
      <${ScorePad} game=${game} pad=${pad} onScore=${send} digits=${digits} />
    <//>`;
}

/** It stays with the player whose turn it was when it was opened. */
export function openTypeScore(digits = "") {
  const { game } = store.snapshot;
  if (game) openDialog(() => html`<${TypeScore} game=${game} digits=${digits} />`);
}

function DiceLeft(/** @type {Props} */ { game }) {
  const { turn, points, most_dice } = game.pad.roll_on;
  const { computer, name } = playerOf(game, game.player);
  const [oddLeft, setOddLeft] = useState(false);
  const pick = async (left) => {
    if (!(await tap({ type: "edit_score", game: game.id, turn, points, left, odd_left: oddLeft }))) return;
    if (computer) closeDialog();
    else await tapAndClose({ type: "roll_on" });
  };
  const counts = range(most_dice, 1);
  const typed = (/** @type {KeyboardEvent} */ { key, repeat }) => {
    if (!repeat && counts.includes(Number(key))) pick(Number(key));
  };
  const title = computer
    ? t`How many dice were left?`
    : t`${name} rolls on ${figure(points)}, with how many dice?`;
  return html`
    <${Dialog} title=${title} onKeyDown=${typed}>
      ${game.rules.odd_die && html`<${Switch} on=${oddLeft} onChange=${setOddLeft}>${t`The odd die is among them`}<//>`}
      <div class="pad few">${counts.map((left) => html`<button onClick=${() => pick(left)}>${left}</button>`)}</div>
    <//>`;
}

export const openDiceLeft = (/** @type {Game} */ game) =>
  openDialog(() => html`<${DiceLeft} game=${game} />`);
