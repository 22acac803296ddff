// The bar over every screen: a camera that is paused or lost, undo and redo, the voice, the rules and the menu.
import { canSpeak, needsTap, setVoice, speaksHere } from "../caller.js";
import { cameraIsOn, pause } from "../camera.js";
import { openMenu, openRules } from "../dialogs/menu.js";
import { Icon, IconButton } from "../parts/icon.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";

/** A camera that works needs no words, only a way to pause it. */
function CameraState(/** @type {Props} */ { camera, atTable }) {
  const paused = html`<${Icon} name="camera" /><span>${t`Camera paused`}</span>`;
  const lost = html`<${Icon} name="camera" /><span>${t`Camera lost`}</span>`;
  if (camera.state === "lost") {
    if (watchOnly) return html`<p class="camera-state lost">${lost}</p>`;
    return html`<a class="button camera-state lost" href="#/camera" title=${t`Camera setup`}>${lost}</a>`;
  }
  if (camera.state === "paused") {
    if (watchOnly) return html`<p class="camera-state paused">${paused}</p>`;
    return html`
      <button class="camera-state paused" aria-label=${t`Resume the camera`} onClick=${() => pause(camera)}>
        ${paused}<${Icon} name="play" />
      </button>`;
  }
  if (watchOnly || !atTable || !cameraIsOn(camera)) return null;
  return html`
    <button class="quiet camera-control" aria-label=${t`Pause the camera`} onClick=${() => pause(camera)}>
      <${Icon} name="pause" /><span>${t`Pause`}</span>
    </button>`;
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
      <${CameraState} camera=${camera} atTable=${atTable} />
      <span class="grow" />
      ${controls && html`<${Step} type="undo" word=${t`Undo`} what=${game.undo} change=${game.last_change} />`}
      ${controls && html`<${Step} type="redo" word=${t`Redo`} what=${game.redo} />`}
      ${controls && canSpeak && html`<${Voice} />`}
      ${atTable && game && html`<${IconButton} icon="rules" label=${t`Rules card`} onClick=${openRules} />`}
      ${watchOnly && atTable && game && html`<a class="button" href="#/sheet">${t`Score sheet`}</a>`}
      <${IconButton} icon="menu" label=${t`Menu`} onClick=${openMenu} />
    </header>`;
}
