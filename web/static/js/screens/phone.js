// Making a phone the camera: its QR code, and how to get past the browser's warning.
import { cameraIsOn } from "../camera.js";
import { LivePicture } from "../parts/live-picture.js";
import { html } from "../preact.js";
import { useView } from "../server.js";
import { t } from "../words.js";

const WARNINGS = [
  [
    t`iPhone or iPad`,
    t`This Connection Is Not Private`,
    [t`Show Details`, t`visit this website`, t`Visit Website`],
  ],
  ["Android", t`Your connection is not private`, [t`Advanced`, t`Proceed to …`]],
];

const Warning = ([system, says, taps]) => html`
  <div class="browser-warning">
    <h3>${system}</h3>
    <p>“${says}”</p>
    <ol>${taps.map((words) => html`<li>${t`Tap <b>${words}</b>`}</li>`)}</ol>
  </div>`;

export function PhoneInvitation() {
  const links = useView("/_/links");
  if (!links) return null;
  if (!links.camera)
    return html`<p class="warning">${t`No phone can be the camera. The game’s computer said why when it started.`}</p>`;
  return html`
    <div class="phone-invitation">
      <img src="/_/qr/camera.svg" alt=${t`QR code: Use a phone as the camera`} />
      <ol class="steps">
        <li>${t`Put the phone on the <b>same wifi</b>, and scan this with its camera.`}</li>
        <li>${t`Its browser warns you, since it does not know this computer. Android does so every week. <b>Go on</b> as shown below.`}</li>
        <li>${t`<b>Allow</b> the camera, and stand the phone over the tray.`}</li>
      </ol>
    </div>
    <div class="browser-warnings">${WARNINGS.map(Warning)}</div>`;
}

export const WhatItSees = (/** @type {Props} */ { camera, children }) => html`
  <section class="card stack">
    <h2>${t`What it sees`}</h2>
    <p role="status" class=${camera.problem ? "warning" : ""}>
      ${camera.problem || (cameraIsOn(camera) ? t`In use: <b>${camera.name}</b>` : t`Nothing yet. The picture will appear here.`)}
    </p>
    ${cameraIsOn(camera) && html`<${LivePicture} />`}
    ${children}
  </section>`;

// A hidden tab cannot film, so this device gets a window that can stand beside the scores.
const openCamera = () => window.open("/camera", "camera", "width=760,height=420");

export default function Phone(/** @type {Props} */ { snapshot: { camera } }) {
  return html`
    <h1>${t`Use a phone as the camera`}</h1>
    <div class="columns">
      <section class="card stack">
        <${PhoneInvitation} />
        <div class="row">
          <button onClick=${openCamera}>${t`Use this device’s camera`}</button>
          <p class="soft grow">${t`It opens a window of its own, which must stay in view.`}</p>
        </div>
      </section>
      <${WhatItSees} camera=${camera}>
        <div class="row">
          ${cameraIsOn(camera) && html`<a class="button primary" href="#/check">${t`Check the camera`}</a>`}
          <a class="button" href="#/">${t`Done`}</a>
        </div>
      <//>
    </div>`;
}
