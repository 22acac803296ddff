// The choice in large buttons: bank this, or throw so many. Bank and Throw keep their places, so that
// nothing else slides under a finger. What is done with real dice, or on a television, is plain text, and
// does not look like a button.
import { cameraIsOn } from "../camera.js";
import { openTypeDice } from "../dialogs/type-dice.js";
import { openDiceLeft, openTypeScore, sendScore } from "../dialogs/type-score.js";
import { bustWord, classes, diceCount, figure, playerOf, range } from "../format.js";
import { FileButton } from "../parts/fields.js";
import { Icon } from "../parts/icon.js";
import { sendPhoto } from "../photo.js";
import { html } from "../preact.js";
import { post, tap, tapsAnswered } from "../server.js";
import { watchOnly } from "../store.js";
import { counted, t } from "../words.js";
import { lastOutcome } from "./tray.js";

/** What the roll-on button and the space bar do: before the next player's throw, or after it. */
export function rollOn(/** @type {Game} */ game) {
  if (game.pad?.roll_on) return openDiceLeft(game);
  const action = (game.roll_on ?? game.rolled_on)?.action;
  return action && tap(action);
}

/** A button if there is something to do with it, else a sign. */
function Choice({ look, onClick, children }) {
  if (watchOnly || !onClick) return html`<p class="choice sign ${look}">${children}</p>`;
  return html`<button class="choice ${look}" onClick=${onClick}>${children}</button>`;
}

/** An offer is a question until it is taken. It is quieter while the player before may still throw on. */
function RollOn(/** @type {Props} */ { game }) {
  const offer = game.roll_on ?? game.pad.roll_on;
  if (!offer) {
    const late = !watchOnly && !game.throw?.live && game.rolled_on;
    return (
      late &&
      html`<button class="choice rolled-on" onClick=${() => rollOn(game)}><span>${late.label}</span></button>`
    );
  }
  const taken = game.roll_on?.action === null;
  if (taken || watchOnly) return html`<p class="choice sign roll-on"><span>${offer.label}</span></p>`;
  const early = game.roll_on && !game.roll_on.banked && !game.provisional;
  return html`
    <button class=${classes("choice roll-on", early && "early")} aria-label=${offer.label} onClick=${() => rollOn(game)}>
      <bdi>${playerOf(game, offer.player).name}</bdi>
      <b>${t`Roll on ${figure(offer.points)}?`}</b>
      ${game.roll_on && html`<small>${t`with ${diceCount(game.roll_on.dice)}`}</small>`}
    </button>`;
}

function Bank(/** @type {Props} */ { game }) {
  const { allowed, points, wins, why_not, why_less } = game.bank;
  const next = playerOf(game, game.next_player);
  const outcome = game.phase === "roll" && !game.turn_points && !game.throw?.bust && lastOutcome(game);
  if (outcome) return html`<p class="choice sign outcome"><span>${outcome}</span></p>`;
  if (!allowed)
    return html`<p class="choice sign bank barred"><b>${t`No bank yet`}</b><small>${why_not}</small></p>`;
  const thenComputer = next.computer && !wins && t`then ${html`<bdi>${next.name}</bdi>`} plays`;
  const remark = why_less ?? thenComputer;
  return html`
    <${Choice} look=${classes("bank", wins && "winning")} onClick=${() => tap({ type: "bank" })}>
      <b>${wins ? t`Bank ${figure(points)} and win` : t`Bank ${figure(points)}`}</b>
      ${remark && html`<small>${remark}</small>`}
    <//>`;
}

function Throwing(/** @type {Props} */ { snapshot: { game, camera, trouble, screen_dice: onScreen } }) {
  const throwDice = async () => {
    await tapsAnswered(); // the dice to throw are those that the chosen keep leaves
    await (onScreen ? tap({ type: "throw_on_screen" }) : post("/_/camera/throw"));
  };
  let onClick = null; // real dice under a camera that sees them need no button
  if (onScreen || camera.demo) onClick = throwDice;
  else if (trouble || !cameraIsOn(camera)) onClick = () => openTypeDice();
  // A keep that lands on an exact finish leaves nothing to throw for.
  if (game.phase === "keep" && game.throw.keeps.some((keep) => keep.wins)) return null;
  return html`
    <${Choice} look="throw-next" onClick=${onClick}>
      <b>${game.bank.allowed && html`<span class="or" aria-hidden="true">${t`or`} </span>`}${counted("Throw {0} die", "Throw {0} dice", game.next_throw)}</b>
      <span class="pips" aria-hidden="true">${range(game.next_throw).map(() => html`<i />`)}</span>
    <//>`;
}

const Photo = () => html`
  <${FileButton} class="choice photo" accept="image/*" capture="environment" onFile=${sendPhoto}>
    <${Icon} name="camera" /><span class="unseen">${t`Photo`}</span>
  <//>`;

const UnderThePad = (/** @type {Props} */ { game }) => html`
  <button class="choice danger" onClick=${() => sendScore({ points: 0 })}><b>${bustWord(game.rules)}</b></button>
  <button class="choice lesser" onClick=${() => openTypeScore()}>${t`Other score`}</button>
  <button class="choice lesser" onClick=${() => openTypeDice()}>${t`Type dice`}</button>`;

export function Actions(/** @type {Props} */ { snapshot, pad }) {
  const { game, camera, screen_dice } = snapshot;
  const byHand = !watchOnly && !cameraIsOn(camera) && !screen_dice;
  return html`
    <div class=${classes("actions", game.provisional && "passed-on")}>
      <div class="choices-row">
        ${pad ? html`<${UnderThePad} game=${game} />` : html`<${Bank} game=${game} /><${Throwing} snapshot=${snapshot} />`}
        ${byHand && html`<${Photo} />`}
      </div>
      <${RollOn} game=${game} />
    </div>`;
}
