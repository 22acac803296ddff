// The bar over every screen: the camera's state, undo and redo, the voice, the rules and the menu.
import { canSpeak, needsTap, setVoice, speaksHere } from "../caller.js";
import { cameraIsOn, pause } from "../camera.js";
import { openMenu, openRules } from "../dialogs/menu.js";
import { Icon, IconButton } from "../parts/icon.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { watchOnly } from "../store.js";

const CAMERA_WORDS = {
  waiting: "Waiting for dice",
  moving: "Dice moving",
  hand: "Hand in view",
  read: "Dice read",
  paused: "Camera paused",
  lost: "Camera lost",
  none: "No camera",
};

function CameraState(/** @type {Props} */ { camera }) {
  const state = html`<${Icon} name="camera" /><span>${CAMERA_WORDS[camera.state]}</span>`;
  const look = `camera-state ${camera.state}`;
  if (watchOnly) return html`<p class=${look}>${state}</p>`;
  const paused = camera.state === "paused";
  const word = paused ? "Resume" : "Pause";
  return html`
    <a class="button ${look}" href="#/camera" title="Camera setup">${state}</a>
    ${
      cameraIsOn(camera) &&
      html`
        <button class="quiet camera-control" aria-label="${word} the camera" onClick=${() => pause(camera)}>
          <${Icon} name=${paused ? "play" : "pause"} /><span>${word}</span>
        </button>`
    }`;
}

const Step = ({ type, word, what }) => html`
  <button class="quiet step ${type}" disabled=${!what} title=${what} aria-label=${what ?? word}
    onClick=${() => tap({ type })}>
    <${Icon} name=${type} /><span><b>${word}</b><small>${what?.replace(word, "")}</small></span>
  </button>`;

function Voice() {
  if (needsTap()) return html`<button class="primary roomy"><${Icon} name="voice" />Tap for sound</button>`;
  const here = speaksHere();
  return html`
    <span class="roomy">
      <${IconButton} icon=${here ? "voice" : "muted"} label=${here ? "Mute the caller" : "Call the game aloud here"}
        onClick=${() => setVoice(!here)} />
    </span>`;
}

export function TopBar(/** @type {Props} */ { snapshot: { game, camera }, atTable, atHome }) {
  const controls = atTable && !watchOnly;
  return html`
    <header class="top-bar">
      ${
        atHome
          ? html`<p class="wordmark roomy"><img src="/static/icon.svg" alt="" /><span>10,000</span></p>`
          : html`<a class="button" href="#/"><${Icon} name="back" />${game ? "Table" : "Back"}</a>`
      }
      <${CameraState} camera=${camera} />
      <span class="grow" />
      ${controls && html`<${Step} type="undo" word="Undo" what=${game.undo} />`}
      ${controls && html`<${Step} type="redo" word="Redo" what=${game.redo} />`}
      ${controls && canSpeak && html`<${Voice} />`}
      ${atTable && game && html`<${IconButton} icon="rules" label="Rules card" onClick=${openRules} />`}
      ${watchOnly && atTable && game && html`<a class="button" href="#/sheet">Score sheet</a>`}
      ${!watchOnly && html`<${IconButton} icon="menu" label="Menu" onClick=${openMenu} />`}
    </header>`;
}
