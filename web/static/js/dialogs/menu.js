import { canSpeak, setVoice, speaksHere } from "../caller.js";
import { cameraIsOn, readNow } from "../camera.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { FileButton, Switch } from "../parts/fields.js";
import { RulesCard } from "../parts/rules-card.js";
import { sendPhoto } from "../photo.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { setSounds, soundsAreOn } from "../sounds.js";
import { closeDialog, openDialog } from "../store.js";
import { openPlayers } from "./players.js";
import { openTypeDice } from "./type-dice.js";
import { openTypeScore } from "./type-score.js";

const link = (route, words) => html`<a class="button" href="#/${route}" onClick=${closeDialog}>${words}</a>`;

const closeThen = (act) => (value) => {
  closeDialog();
  return act(value);
};

const ThisGame = (/** @type {Props} */ { game, camera }) => html`
  <h3>This game</h3>
  <div class="menu">
    ${link("sheet", "Score sheet")}
    <button onClick=${openPlayers}>Players and coach</button>
    <button onClick=${() => openTypeDice()}>Type dice</button>
    <button onClick=${() => openTypeScore()}>Type score</button>
    <${FileButton} accept="image/*" capture="environment" onFile=${closeThen(sendPhoto)}>Photo of a throw<//>
    ${cameraIsOn(camera) && html`<button onClick=${closeThen(readNow)}>Read the tray now</button>`}
    ${game.redo && html`<button class="cramped" onClick=${() => tapAndClose({ type: "redo" })}>${game.redo}</button>`}
  </div>`;

const Menu = (/** @type {Props} */ { snapshot: { game, camera, screen_dice } }) => html`
  <${Dialog} title="Menu">
    ${game && html`<${ThisGame} game=${game} camera=${camera} />`}
    <h3>The table</h3>
    <div class="menu">
      ${link("new", "New game")} ${link("games", "Past games")} ${link("statistics", "Statistics")}
      ${link("camera", "Camera setup")} ${link("share", "More screens")}
      <a class="button" href="/print">Paper sheet</a>
    </div>
    <${Switch} on=${screen_dice} onChange=${(on) => tap({ type: "screen_dice", on })}>Throw on the screen<//>
    ${canSpeak && html`<${Switch} on=${speaksHere()} onChange=${setVoice}>Call the game aloud on this screen<//>`}
    ${speaksHere() && html`<${Switch} on=${soundsAreOn()} onChange=${setSounds}>Play sounds with the calls<//>`}
    <p class="soft keys">
      Keys: <kbd>space</kbd> roll on, <kbd>B</kbd> bank, <kbd>D</kbd> type dice, <kbd>S</kbd> type score,${" "}
      <kbd>T</kbd> throw, <kbd>U</kbd> undo, <kbd>Y</kbd> redo, <kbd>P</kbd> pause, <kbd>R</kbd> rules
    </p>
  <//>`;

export const openMenu = () => openDialog((snapshot) => html`<${Menu} snapshot=${snapshot} />`);

export const openRules = () =>
  openDialog(
    ({ game }) =>
      game && html`<${Dialog} wide title=${game.rules_name}><${RulesCard} card=${game.card} /><//>`,
  );
