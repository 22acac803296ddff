// The bar over every screen: the camera's state, undo and redo, the voice, the rules and the menu.
import { canSpeak, needsTap, setVoice, speaksHere } from "../caller.js";
import { cameraIsOn, pause } from "../camera.js";
import { openMenu, openRules } from "../dialogs/menu.js";
import { Icon, IconButton } from "../parts/icon.js";
import { LanguageChoice } from "../parts/language.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";

const CAMERA_WORDS = {
  waiting: t`Waiting for dice`,
  moving: t`Dice moving`,
  hand: t`Hand in view`,
  read: t`Dice read`,
  paused: t`Camera paused`,
  lost: t`Camera lost`,
  none: t`No camera`,
};

function CameraState(/** @type {Props} */ { camera }) {
  const state = html`<${Icon} name="camera" /><span>${CAMERA_WORDS[camera.state]}</span>`;
  const look = `camera-state ${camera.state}`;
  if (watchOnly) return html`<p class=${look}>${state}</p>`;
  const paused = camera.state === "paused";
  const word = paused ? t`Resume` : t`Pause`;
  return html`
    <a class="button ${look}" href="#/camera" title=${t`Camera setup`}>${state}</a>
    ${
      cameraIsOn(camera) &&
      html`
        <button class="quiet camera-control" aria-label=${paused ? t`Resume the camera` : t`Pause the camera`} onClick=${() => pause(camera)}>
          <${Icon} name=${paused ? "play" : "pause"} /><span>${word}</span>
        </button>`
    }`;
}

const Step = ({ type, word, what, change }) => html`
  <button class="quiet step ${type}" disabled=${!what} title=${what} aria-label=${what ?? word}
    onClick=${() => tap({ type })}>
    <${Icon} name=${type} /><span><b>${word}</b><small>${change}</small></span>
  </button>`;

function Voice() {
  if (needsTap())
    return html`<button class="primary roomy"><${Icon} name="voice" />${t`Tap for sound`}</button>`;
  const here = speaksHere();
  return html`
    <span class="roomy">
      <${IconButton} icon=${here ? "voice" : "muted"} label=${here ? t`Mute the caller` : t`Call the game aloud here`}
        onClick=${() => setVoice(!here)} />
    </span>`;
}

export function TopBar(/** @type {Props} */ { snapshot: { game, camera }, atTable, atHome }) {
  const controls = atTable && !watchOnly;
  return html`
    <header class="top-bar">
      ${
        atHome
          ? html`<p class="wordmark roomy"><img src="/static/icon.svg" alt="" /><span>${t`10,000`}</span></p>`
          : html`<a class="button" href="#/"><${Icon} name="back" />${game ? t`Table` : t`Back`}</a>`
      }
      <${CameraState} camera=${camera} />
      <span class="grow" />
      ${controls && html`<${Step} type="undo" word=${t`Undo`} what=${game.undo} change=${game.last_change} />`}
      ${controls && html`<${Step} type="redo" word=${t`Redo`} what=${game.redo} />`}
      ${controls && canSpeak && html`<${Voice} />`}
      ${atTable && game && html`<${IconButton} icon="rules" label=${t`Rules card`} onClick=${openRules} />`}
      ${watchOnly && atTable && game && html`<a class="button" href="#/sheet">${t`Score sheet`}</a>`}
      ${watchOnly && html`<${LanguageChoice} />`}
      ${!watchOnly && html`<${IconButton} icon="menu" label=${t`Menu`} onClick=${openMenu} />`}
    </header>`;
}
