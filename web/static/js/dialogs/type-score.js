// A whole turn in one tap, or in a few digits. The dice left are asked for only if someone rolls on.
import { bustWord, figure, playerOf, range } from "../format.js";
import { Dialog, focusIf, tapAndClose } from "../parts/dialog.js";
import { OneField, Switch, typedPoints } from "../parts/fields.js";
import { Pad, UsualScores } from "../parts/pad.js";
import { html, useState } from "../preact.js";
import { openDialog, store } from "../store.js";
import { t } from "../words.js";

const ANY_TURN = range(30, 1).map((step) => 50 * step);

/** A computer cannot look at the table, so before it plays it is told how many dice the turn left. */
export function sendScore(/** @type {{ points: any, rolled_on?: boolean }} */ score) {
  const { game } = store.snapshot;
  const send = (more) => tapAndClose({ type: "score", ...score, ...more });
  if (!(score.points > 0 && game.pad?.asks_dice_left)) return send({});
  openDialog(
    () => html`
      <${DiceLeft} game=${game} title=${t`How many dice were left?`} onPick=${(left, odd_left) => send({ left, odd_left })}>
        <button onClick=${() => send({})}>${t`We do not know`}</button>
      <//>`,
  );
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

function DiceLeft(/** @type {Props} */ { game, title, onPick, children }) {
  const [oddLeft, setOddLeft] = useState(false);
  const counts = range(game.pad.most_dice_left, 1);
  const typed = (/** @type {KeyboardEvent} */ { key, repeat }) => {
    if (!repeat && counts.includes(Number(key))) onPick(Number(key), oddLeft);
  };
  return html`
    <${Dialog} title=${title} onKeyDown=${typed}>
      ${game.rules.odd_die && html`<${Switch} on=${oddLeft} onChange=${setOddLeft}>${t`The odd die is among them`}<//>`}
      <div class="pad few">${counts.map((left) => html`<button onClick=${() => onPick(left, oddLeft)}>${left}</button>`)}</div>
      ${children}
    <//>`;
}

/** For a roll-on after a typed score. */
export function openDiceLeft(/** @type {Game} */ game) {
  const title = t`${playerOf(game, game.player).name} rolls on ${figure(game.pad.roll_on.points)}, with how many dice?`;
  const rollOn = (dice, odd_left) => tapAndClose({ type: "roll_on", dice, odd_left });
  openDialog(() => html`<${DiceLeft} game=${game} title=${title} onPick=${rollOn} />`);
}
