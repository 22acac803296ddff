// Every repair but a die's face, which is behind the die itself.
import { cameraIsOn, readNow } from "../camera.js";
import { peopleOf } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { DiceToFix } from "../parts/question.js";
import { html } from "../preact.js";
import { closeDialog, openDialog, store } from "../store.js";
import { t } from "../words.js";
import { openAddDie } from "./fix-die.js";
import { openPlayers, WhichPlayer } from "./players.js";
import { openMissedThrow } from "./type-dice.js";
import { openTypeScore } from "./type-score.js";

const offered = (/** @type {Game["rolled_on"]} */ { label, action }) =>
  html`<button key=${label} onClick=${() => tapAndClose(action)}>${label}</button>`;

const LastThrow = (/** @type {Props} */ { game, game: { inference, throw: thrown } }) => html`
  <p>${t`The table took it that <b>${inference.text}</b>.`}</p>
  <div class="instead-of">${inference.alternatives.map(offered)}</div>
  <${DiceToFix} game=${game} thrown=${thrown} label=${t`Misread? Tap the die`} of=${t`the throw`} />
  <div class="row">
    <button onClick=${() => openAddDie(game, thrown)}>${t`Add a die`}</button>
    <button onClick=${() => openMissedThrow(game, { before: thrown.id })}>${t`A throw was missed before it`}</button>
  </div>
  ${
    peopleOf(game).length > 1 &&
    html`
      <h3>${t`Whose throw was it?`}</h3>
      <${WhichPlayer} label=${t`Whose throw was it?`} players=${peopleOf(game)} value=${thrown.player}
        onChoose=${(player) => tapAndClose({ type: "thrower", throw: thrown.id, player })} />`
  }`;

const ThisTurn = (/** @type {Props} */ { game, camera }) => html`
  ${cameraIsOn(camera) && html`<button onClick=${() => readNow().then((read) => read && closeDialog())}>${t`Read the tray now`}</button>`}
  <button onClick=${() => openTypeScore()}>${t`Type this turn’s score`}</button>
  ${
    game.players.length > 1 &&
    html`
      <button onClick=${() => tapAndClose({ type: "skip" })}>${t`Skip turn`}</button>
      <button onClick=${openPlayers}>${t`Someone else’s turn`}</button>`
  }`;

/** It stays with the throw that it was opened on, though play goes on. */
export function openNotRight() {
  const { game, camera } = store.snapshot;
  openDialog(
    () => html`
      <${Dialog} title=${t`What is not right?`}>
        ${game.inference && html`<${LastThrow} game=${game} /><h3>${t`Something else`}</h3>`}
        <div class="row">
          ${game.phase !== "over" && html`<${ThisTurn} game=${game} camera=${camera} />`}
          <a class="button" href="#/sheet">${t`An earlier turn`}</a>
        </div>
      <//>`,
  );
}
