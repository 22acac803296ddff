import { canSpeak, lacksVoice, NO_VOICE, setVoice, speaksHere } from "../caller.js";
import { cameraIsOn, readNow } from "../camera.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { FileButton, Switch } from "../parts/fields.js";
import { LanguageChoice } from "../parts/language.js";
import { RulesCard } from "../parts/rules-card.js";
import { sendPhoto } from "../photo.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { setSounds, soundsAreOn } from "../sounds.js";
import { closeDialog, openDialog } from "../store.js";
import { t } from "../words.js";
import { openPlayers } from "./players.js";
import { openTypeDice } from "./type-dice.js";
import { openTypeScore } from "./type-score.js";

const KEYS = [
  [t`space`, t`roll on`],
  ["B", t`bank`],
  ["D", t`type dice`],
  ["S", t`type score`],
  ["T", t`throw`],
  ["U", t`undo`],
  ["Y", t`redo`],
  ["P", t`pause`],
  ["R", t`rules`],
];

const link = (route, words) => html`<a class="button" href="#/${route}" onClick=${closeDialog}>${words}</a>`;

const closeThen = (act) => (value) => {
  closeDialog();
  return act(value);
};

const ThisGame = (/** @type {Props} */ { game, camera }) => html`
  <h3>${t`This game`}</h3>
  <div class="menu">
    ${link("sheet", t`Score sheet`)}
    <button onClick=${openPlayers}>${t`Players and coach`}</button>
    <button onClick=${() => openTypeDice()}>${t`Type dice`}</button>
    <button onClick=${() => openTypeScore()}>${t`Type score`}</button>
    <${FileButton} accept="image/*" capture="environment" onFile=${closeThen(sendPhoto)}>${t`Photo of a throw`}<//>
    ${cameraIsOn(camera) && html`<button onClick=${closeThen(readNow)}>${t`Read the tray now`}</button>`}
    ${game.redo && html`<button class="cramped" onClick=${() => tapAndClose({ type: "redo" })}>${game.redo}</button>`}
  </div>`;

const Menu = (/** @type {Props} */ { snapshot: { game, camera, screen_dice } }) => html`
  <${Dialog} title=${t`Menu`}>
    ${game && html`<${ThisGame} game=${game} camera=${camera} />`}
    <h3>${t`The table`}</h3>
    <div class="menu">
      ${link("new", t`New game`)} ${link("games", t`Past games`)} ${link("statistics", t`Statistics`)}
      ${link("camera", t`Camera setup`)} ${link("share", t`More screens`)}
      <a class="button" href="/print">${t`Paper sheet`}</a>
      <${LanguageChoice} />
    </div>
    <${Switch} on=${screen_dice} onChange=${(on) => tap({ type: "screen_dice", on })}>${t`Throw on the screen`}<//>
    ${canSpeak && html`<${Switch} on=${speaksHere()} onChange=${setVoice}>${t`Call the game aloud on this screen`}<//>`}
    ${canSpeak && lacksVoice() && html`<p class="soft">${NO_VOICE}</p>`}
    ${speaksHere() && html`<${Switch} on=${soundsAreOn()} onChange=${setSounds}>${t`Play sounds with the calls`}<//>`}
    <p class="soft keys">
      ${t`Keys:`} ${KEYS.map(([key, what], index) => html`${index > 0 && ", "}<kbd>${key}</kbd> ${what}`)}
    </p>
  <//>`;

export const openMenu = () => openDialog((snapshot) => html`<${Menu} snapshot=${snapshot} />`);

export const openRules = () =>
  openDialog(
    ({ game }) =>
      game && html`<${Dialog} wide title=${game.rules_name}><${RulesCard} card=${game.card} /><//>`,
  );
