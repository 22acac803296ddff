import { callsInFull, canSpeak, lacksVoice, NO_VOICE, setFullCall, setVoice, speaksHere } from "../caller.js";
import { cameraIsOn, readNow } from "../camera.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { FileButton, Switch } from "../parts/fields.js";
import { Icon } from "../parts/icon.js";
import { LanguageChoice } from "../parts/language.js";
import { RulesCard } from "../parts/rules-card.js";
import { sendPhoto } from "../photo.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { hasSilentMode, SILENT_MODE, setSounds, soundsAreOn } from "../sounds.js";
import { closeDialog, openDialog, watchOnly } from "../store.js";
import { t } from "../words.js";
import { openEndGame } from "./end-game.js";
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

const Link = ({ icon, href, children }) =>
  html`<a class="button" href=${href} onClick=${closeDialog}><${Icon} name=${icon} />${children}</a>`;

const Tile = ({ icon, children, ...button }) =>
  html`<button ...${button}><${Icon} name=${icon} />${children}</button>`;

const closeThen = (act) => (value) => {
  closeDialog();
  return act(value);
};

const Playing = (/** @type {Props} */ { camera }) => html`
  <${Tile} icon="people" onClick=${openPlayers}>${t`Players and coach`}<//>
  <${Tile} icon="die" onClick=${() => openTypeDice()}>${t`Type dice`}<//>
  <${Tile} icon="pencil" onClick=${() => openTypeScore()}>${t`Type score`}<//>
  <${FileButton} accept="image/*" capture="environment" onFile=${closeThen(sendPhoto)}>
    <${Icon} name="camera" />${t`Photo of a throw`}
  <//>
  ${cameraIsOn(camera) && html`<${Tile} icon="eye" onClick=${closeThen(readNow)}>${t`Read the tray now`}<//>`}
  <${Tile} icon="flag" onClick=${openEndGame}>${t`End the game`}<//>`;

const ThisGame = (/** @type {Props} */ { game, camera }) => html`
  <h3>${t`This game`}</h3>
  <div class="menu this-game">
    <${Link} icon="sheet" href="#/sheet">${t`Score sheet`}<//>
    ${game.phase !== "over" && html`<${Playing} game=${game} camera=${camera} />`}
    ${game.redo && html`<${Tile} icon="redo" class="cramped" onClick=${() => tapAndClose({ type: "redo" })}>${game.redo}<//>`}
  </div>`;

const TheTable = (/** @type {Props} */ { camera }) => html`
  <h3>${t`The table`}</h3>
  <div class="menu">
    <${Link} icon="plus" href="#/new">${t`New game`}<//>
    <${Link} icon="clock" href="#/games">${t`Past games`}<//>
    <${Link} icon="chart" href="#/statistics">${t`Statistics`}<//>
    <${Link} icon="paper" href="/print">${t`Paper sheet`}<//>
    <${Link} icon="camera" href="#/camera">${t`Camera setup`}<//>
    ${camera.household !== "computer" && html`<${Link} icon="screen" href="#/share">${t`More screens`}<//>`}
    <${Link} icon="help" href="#/help">${t`Help and About`}<//>
    <${Link} icon="report" href="#/report">${t`Report a problem`}<//>
  </div>`;

const Voice = () => html`
  <${Switch} on=${speaksHere()} onChange=${setVoice}>${t`Call the game aloud on this screen`}<//>
  ${lacksVoice() && html`<p class="soft">${NO_VOICE}</p>`}
  ${
    speaksHere() &&
    html`
      <${Switch} on=${callsInFull()} onChange=${setFullCall}>${t`Call every die and every keep`}<//>
      <${Switch} on=${soundsAreOn()} onChange=${setSounds}>${t`Play sounds with the calls`}<//>
      ${hasSilentMode && soundsAreOn() && html`<p class="soft">${SILENT_MODE}</p>`}`
  }`;

const Language = () =>
  html`<div class="line"><span class="grow">${t`Language`}</span><${LanguageChoice} /></div>`;

const Menu = (/** @type {Props} */ { snapshot: { game, camera, screen_dice } }) => html`
  <${Dialog} wide title=${t`Menu`}>
    ${game && html`<${ThisGame} game=${game} camera=${camera} />`}
    <${TheTable} camera=${camera} />
    <div class="settings">
      <div>${canSpeak && html`<${Voice} />`}</div>
      <div>
        <${Switch} on=${screen_dice} onChange=${(on) => tap({ type: "screen_dice", on })}>${t`Throw on the screen`}<//>
        <${Language} />
      </div>
    </div>
    <p class="soft keys">
      ${t`Keys:`} ${KEYS.map(([key, what], index) => html`${index > 0 && ", "}<kbd>${key}</kbd> ${what}`)}
    </p>
  <//>`;

const WatchersMenu = () => html`<${Dialog} title=${t`Menu`}><${Language} /><//>`;

export const openMenu = () =>
  openDialog((snapshot) => html`<${watchOnly ? WatchersMenu : Menu} snapshot=${snapshot} />`);

export const openRules = () =>
  openDialog(
    ({ game }) =>
      game && html`<${Dialog} wide title=${game.rules_name}><${RulesCard} card=${game.card} /><//>`,
  );
