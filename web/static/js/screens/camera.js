// Camera setup: which camera, its live picture, advice, and what the table should know.
import { cameraIsOn, chooseCamera, pause, readNow } from "../camera.js";
import { Choices, Switch } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { post, tap, useTicks, useView } from "../server.js";
import { t } from "../words.js";
import { OutlinedPreview } from "./preview.js";
import { Teach } from "./teach.js";

const ADVICE_MS = 2000;

export function Devices(
  /** @type {Props} */ { title = t`Which camera?`, cameraSetup, camera, onChoose, children },
) {
  const choices = [
    ...cameraSetup.devices.map((name) => ({ value: name, label: name })),
    { value: "demo", label: t`Demo dice` },
    { value: "none", label: t`No camera` },
  ];
  const chosen = camera.name || "none";
  return html`
    <section class="card stack">
      <h2>${title}</h2>
      <${Choices} label=${t`Camera`} choices=${choices} value=${chosen} onChoose=${onChoose} />
      ${!choices.some(({ value }) => value === chosen) && html`<p>${t`In use: <b>${camera.name}</b>`}</p>`}
      ${cameraSetup.devices.length === 0 && html`<p class="soft">${t`No webcam was found. Plug one into the game’s computer and it appears here.`}</p>`}
      ${children}
    </section>`;
}

const NoTaps = ({ useSides }) => html`
  <section class="card stack">
    <h2>${t`Rolling on without a tap`}</h2>
    <p>${t`Leave the dice you keep where the camera sees them. When you bank, <b>clear them away</b>: that says “banked”, so the next throw is the next player’s.`}</p>
    <${Switch} on=${useSides} onChange=${(on) => tap({ type: "use_sides", on })}>
      <span><b>${t`Tell the thrower by their side of the tray`}</b>
        <small>${t`Switch it off if you use a cup or pass the tray round.`}</small></span>
    <//>
  </section>`;

const Live = (/** @type {Props} */ { cameraSetup, camera, playing, onOutline }) => html`
  <${OutlinedPreview} cameraSetup=${cameraSetup} onOutline=${onOutline} />
  <div role="status">
    ${cameraSetup.advice.map((advice) => html`<p class="warning">${advice}</p>`)}
    ${cameraSetup.advice.length === 0 && html`<p class="soft">${t`No advice: nothing looks wrong with the picture.`}</p>`}
  </div>
  <div class="row">
    <button onClick=${() => pause(camera)}>${camera.state === "paused" ? t`Resume` : t`Pause`}</button>
    ${playing && html`<button onClick=${readNow}>${t`Read the tray now`}</button>`}
  </div>`;

export default function Camera(/** @type {Props} */ { snapshot: { camera, game, use_sides } }) {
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
            : html`<p>${t`Nothing just now. Point a phone or a webcam down at the tray, or play on with typed dice, typed scores or photos.`}</p>`
        }
      </section>
      <div class="stack">
        <${Devices} cameraSetup=${cameraSetup} camera=${camera} onChoose=${(name) => chooseCamera(name).then(changed)}>
          <a class="button" href="#/phone">${t`Use a phone as the camera`}</a>
        <//>
        <${NoTaps} useSides=${use_sides} />
        <${Teach} cameraSetup=${cameraSetup} canSee=${on} onChange=${changed} />
      </div>
    </div>`;
}
