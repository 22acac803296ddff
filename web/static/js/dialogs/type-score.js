// A whole turn in two or three taps: its points, then the dice left if the next player may roll on.
import { figure, playerOf, range } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { OneField, Switch, typedPoints } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { openDialog, store } from "../store.js";

const USUAL_POINTS = range(40, 1).map((step) => 50 * step);

function DiceLeft({ rules, points, onPick }) {
  const most = rules.hot_dice_must_roll ? rules.dice - 1 : rules.dice;
  const [oddLeft, setOddLeft] = useState(null);
  return html`
    <h3>${figure(points)}, with how many dice left?</h3>
    ${rules.odd_die && html`<${Switch} on=${Boolean(oddLeft)} onChange=${setOddLeft}>The odd die is among them<//>`}
    <div class="pad few">
      ${range(most, 1).map((left) => html`<button onClick=${() => onPick({ left, odd_left: oddLeft })}>${left}</button>`)}
    </div>
    <button onClick=${() => onPick({})}>It doesn’t matter</button>`;
}

/** `onScore` gets a tap's fields: `points`, and `left` and `odd_left` where they were given. */
export function ScorePad({ game, onScore, children }) {
  const [points, setPoints] = useState(null);
  const { rules } = game;
  const asksLeft = rules.roll_on && game.players.length > 1;
  const pick = (value) => (asksLeft && value > 0 ? setPoints(value) : onScore({ points: value }));
  if (points) {
    return html`
      <${DiceLeft} rules=${rules} points=${points} onPick=${(left) => onScore({ points, ...left })} />
      <button class="quiet" onClick=${() => setPoints(null)}>Change the points</button>`;
  }
  return html`
    <div class="row">
      <button class="danger large grow" onClick=${() => pick(0)}>${rules.bust_word}</button>${children}
    </div>
    <div class="pad">${USUAL_POINTS.map((value) => html`<button onClick=${() => pick(value)}>${figure(value)}</button>`)}</div>
    <${OneField} label="Other points" button="Enter" inputmode="numeric" onSubmit=${(text) => pick(typedPoints(text))} />`;
}

function TypeScore({ game }) {
  const offer = game.roll_on?.player === game.player && game.roll_on;
  const taken = offer && !offer.action;
  const [rolledOn, setRolledOn] = useState(Boolean(taken));
  const send = (score) => tapAndClose({ type: "score", ...score, rolled_on: rolledOn });
  const includes = offer && `Includes ${figure(offer.points)} rolled on`;
  return html`
    <${Dialog} wide title="What did ${playerOf(game, game.player).name} score?">
      <${ScorePad} game=${game} onScore=${send}>
        ${taken ? html`<b>${includes}</b>` : offer && html`<${Switch} on=${rolledOn} onChange=${setRolledOn}>${includes}<//>`}
      <//>
    <//>`;
}

/** It stays with the player whose turn it was when it was opened. */
export function openTypeScore() {
  const { game } = store.snapshot;
  if (game) openDialog(() => html`<${TypeScore} game=${game} />`);
}
