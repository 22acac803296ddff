// Camera setup: which camera, its live picture, advice, and what the table should know.
import { cameraIsOn, chooseCamera, pause, readNow } from "../camera.js";
import { ownCamera, startOwnCamera } from "../own-camera.js";
import { Choices } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { post, useTicks, useView } from "../server.js";
import { t } from "../words.js";
import { OutlinedPreview } from "./preview.js";
import { Teach } from "./teach.js";

const ADVICE_MS = 2000;
const CHECKS = {
  unchecked: t`It has not been checked where it stands. That takes under a minute.`,
  running: t`The camera is being checked, so throws are not scored.`,
  passed: t`It has passed its check.`,
  moved: t`The camera has moved.`,
};
const NO_OWN_CAMERA = {
  NotAllowedError: t`The camera was not allowed. Tap the sign at the start of the address bar, allow the camera for this site, and try again.`,
  NotFoundError: t`This device has no camera.`,
  NotReadableError: t`Another app is using the camera. Close it, and try again.`,
  TypeError: t`This works only in the window that the companion opened on its own computer.`,
};

/** `others` are further choices, after the webcams. */
export function Devices(/** @type {Props} */ { cameraSetup: { devices }, camera, others = [], onChoose }) {
  const choices = [...devices.map((name) => ({ value: name, label: name })), ...others];
  const chosen = camera.name || "none";
  return html`
    <${Choices} label=${t`Camera`} choices=${choices} value=${chosen} onChoose=${onChoose} />
    ${devices.length === 0 && html`<p class="soft">${t`No webcam was found. Plug one into the game’s computer and it appears here.`}</p>`}`;
}

export const OwnCamera = () => html`
  <button class="primary" onClick=${() => startOwnCamera(true)}>${t`Use this computer’s camera`}</button>
  ${
    ownCamera.phase === "blocked" &&
    html`<p class="warning" role="alert">${NO_OWN_CAMERA[ownCamera.why] ?? t`The camera could not be started.`}</p>`
  }`;

function WhichCamera(/** @type {Props} */ { cameraSetup, camera, onChoose }) {
  const others = [
    { value: "demo", label: t`Sample pictures, to try the reader` },
    { value: "none", label: t`No camera` },
  ];
  const onlyComputer = camera.household === "computer";
  return html`
    <section class="card stack">
      <h2>${t`Which camera?`}</h2>
      ${camera.in_browser && html`<p>${t`In use: <b>${camera.name}</b>`}</p>`}
      <${Devices} cameraSetup=${cameraSetup} camera=${camera} others=${others} onChoose=${onChoose} />
      ${onlyComputer && !cameraIsOn(camera) && html`<${OwnCamera} />`}
      ${!onlyComputer && html`<a class="button" href="#/phone">${t`Use a phone as the camera`}</a>`}
      <a class="button" href="#/welcome">${t`Set up from the start`}</a>
    </section>`;
}

const CheckOffer = (/** @type {Props} */ { camera }) => html`
  <section class="card row">
    <p class="grow">${CHECKS[camera.check]}</p>
    <a class="button ${camera.check === "passed" ? "" : "primary"}" href="#/check">${t`Check the camera`}</a>
  </section>`;

const Live = (/** @type {Props} */ { cameraSetup, camera, playing, onOutline }) => html`
  <div role="status">
    ${cameraSetup.advice.map((advice) => html`<p class="warning">${advice}</p>`)}
    ${cameraSetup.advice.length === 0 && html`<p class="soft">${t`No advice: nothing looks wrong with the picture.`}</p>`}
  </div>
  <${OutlinedPreview} cameraSetup=${cameraSetup} onOutline=${onOutline} />
  <div class="row">
    <button onClick=${() => pause(camera)}>${camera.state === "paused" ? t`Resume` : t`Pause`}</button>
    ${playing && html`<button onClick=${readNow}>${t`Read the tray now`}</button>`}
  </div>`;

export default function Camera(/** @type {Props} */ { snapshot: { camera, game } }) {
  const [changes, setChanges] = useState(0);
  const cameraSetup = useView("/_/camera", `${changes} ${useTicks(ADVICE_MS)}`);
  const changed = (result) => {
    setChanges((count) => count + 1);
    return result;
  };
  if (!cameraSetup) return html`<h1>${t`Camera setup`}</h1>`;
  const on = cameraIsOn(camera);
  return html`
    <h1>${t`Camera setup`}</h1>
    <div class="columns">
      <section class="card stack">
        <h2>${t`What it sees`}</h2>
        ${camera.problem && html`<p class="warning">${camera.problem}</p>`}
        ${
          on
            ? html`<${Live} cameraSetup=${cameraSetup} camera=${camera} playing=${game && game.phase !== "over"}
                onOutline=${(outlines) => post("/_/camera/outline", outlines).then(changed)} />`
            : html`<p>${t`Nothing just now. Point a camera down at the tray, or play on with typed dice, typed scores or photos.`}</p>`
        }
      </section>
      <div class="stack">
        ${on && !camera.demo && html`<${CheckOffer} camera=${camera} />`}
        <${WhichCamera} cameraSetup=${cameraSetup} camera=${camera} onChoose=${(name) => chooseCamera(name).then(changed)} />
        <${Teach} cameraSetup=${cameraSetup} canSee=${on} onChange=${changed} />
      </div>
    </div>`;
}
