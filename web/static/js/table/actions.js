// The large buttons. Each has a place of its own, so that none slides under a finger.
import { claimVoice } from "../caller.js";
import { openReview } from "../dialogs/review.js";
import { openTypeDice } from "../dialogs/type-dice.js";
import { openTypeScore } from "../dialogs/type-score.js";
import { classes, diceCount, figure, playerOf } from "../format.js";
import { FileButton } from "../parts/fields.js";
import { sendPhoto } from "../photo.js";
import { html } from "../preact.js";
import { post, tap, tapsAnswered } from "../server.js";
import { watchOnly } from "../store.js";
import { throwOnScreen } from "./computer.js";
import { cameraIsOn } from "./top-bar.js";

/** What the roll-on button and the space bar do: before the next player's throw, or after it. */
export const rollOn = ({ roll_on, rolled_on }) => (roll_on ? roll_on.action && roll_on : rolled_on);

async function throwDemo() {
  await tapsAnswered(); // the demo throws the dice that the chosen keep leaves
  await post("/_/camera/throw");
}

export async function rematch() {
  if (await tap({ type: "rematch" })) await claimVoice();
}

function RollOn({ game }) {
  const main = !watchOnly && rollOn(game);
  const offer = game.roll_on;
  if (!main && offer)
    return html`<p class="roll-on standing"><b>${offer.label}${offer.action ? "?" : "!"}</b></p>`;
  const next = playerOf(game, game.next_player);
  if (!main && !watchOnly && next.computer)
    return html`<p class="no-offer"><span><bdi>${next.name}</bdi> plays when you tap Bank</span></p>`;
  if (!main) return !watchOnly && html`<p class="no-offer">Nothing to roll on</p>`;
  const late = game.rolled_on !== main && game.rolled_on;
  return html`
    ${late && html`<button class="rolled-on" onClick=${() => tap(late.action)}>${late.label}</button>`}
    <button key="main" class="roll-on" aria-keyshortcuts="Space" onClick=${() => tap(main.action)}><b>${main.label}</b></button>`;
}

function Bank({ bank, unfinished }) {
  const whyNot = unfinished ? "Those dice are not a keep yet" : !bank.allowed && bank.why_not;
  const allowed = bank.allowed && !unfinished;
  return html`
    <button class=${classes("bank primary", allowed && bank.wins && "winning")} disabled=${!allowed}
      onClick=${() => tap({ type: "bank" })}>
      <b>Bank${allowed && ` ${figure(bank.points)}`}${allowed && bank.wins && " and win"}</b>
      ${whyNot && html`<small>${whyNot}</small>`}
    </button>`;
}

function ThrowOnScreen({ game, selection }) {
  const best = game.phase === "keep" && game.throw.keeps.find((keep) => !keep.overshoots);
  return html`
    <button class="throw-button" disabled=${selection.unfinished || best?.wins} onClick=${throwOnScreen}>
      <b>Throw ${diceCount(best ? best.left : game.dice_to_roll)}</b>
    </button>`;
}

function Throwing({ game, camera, selection, onScreen }) {
  if (onScreen) return html`<${ThrowOnScreen} game=${game} selection=${selection} />`;
  if (camera.demo) return html`<button class="throw-button" onClick=${throwDemo}><b>Throw</b></button>`;
  if (cameraIsOn(camera)) return null;
  return html`
    <div class="by-hand">
      <button onClick=${() => openTypeDice()}>Type dice</button>
      <button onClick=${openTypeScore}>Type score</button>
      <${FileButton} accept="image/*" capture="environment" onFile=${sendPhoto}>Photo<//>
    </div>`;
}

// Where "Bank and win" was there is only a line of text, so that a second tap starts nothing.
const AfterTheWin = () => html`
  <div class="actions">
    <div class="by-hand">
      <button class="primary" onClick=${rematch}>Rematch</button>
      <a class="button" href="#/sheet">Score sheet</a>
      <button onClick=${openReview}>Costliest decisions</button>
      <a class="button" href="#/new">New game</a>
    </div>
  </div>
  <p class="after-win">Not right? Undo, or tap a turn on the score sheet.</p>`;

export function Actions({ game, camera, selection, onScreen }) {
  if (game.phase === "over") return !watchOnly && html`<${AfterTheWin} />`;
  const offers = (game.rules.roll_on && game.players.length > 1) || playerOf(game, game.next_player).computer;
  const handsFree = watchOnly || (cameraIsOn(camera) && !camera.demo && !onScreen);
  return html`
    <div class=${classes("actions", handsFree && "hands-free")}>
      ${offers && html`<div class="offer"><${RollOn} game=${game} /></div>`}
      ${!watchOnly && html`<${Throwing} ...${{ game, camera, selection, onScreen }} /><${Bank} bank=${game.bank} unfinished=${selection.unfinished} />`}
    </div>`;
}
