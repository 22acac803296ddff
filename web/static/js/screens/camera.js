// Camera setup: which camera, its live picture, advice, and what the table should know.

import { cameraIsOn, pause, readNow } from "../camera.js";
import { Choices, Switch } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { post, tap, useTicks, useView } from "../server.js";
import { t } from "../words.js";
import { Picture } from "./picture.js";
import { Teach } from "./teach.js";

const ADVICE_MS = 2000;

export function Devices(
  /** @type {Props} */ { title = t`Which camera?`, setup, camera, onChoose, children },
) {
  const choices = [
    ...setup.devices.map((name) => ({ value: name, label: name })),
    { value: "demo", label: t`Demo dice` },
    { value: "none", label: t`No camera` },
  ];
  const chosen = camera.demo ? "demo" : camera.state === "none" ? "none" : (setup.chosen ?? camera.name);
  return html`
    <section class="card stack">
      <h2>${title}</h2>
      <${Choices} label=${t`Camera`} choices=${choices} value=${chosen} onChoose=${onChoose} />
      ${!choices.some(({ value }) => value === chosen) && html`<p>${t`In use: <b>${camera.name}</b>`}</p>`}
      ${setup.devices.length === 0 && html`<p class="soft">${t`No webcam was found. Plug one into the game’s computer and it appears here.`}</p>`}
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

const Live = (/** @type {Props} */ { setup, camera, playing, onOutline }) => html`
  <${Picture} setup=${setup} onOutline=${onOutline} />
  <div role="status">
    ${setup.advice.map((advice) => html`<p class="warning">${advice}</p>`)}
    ${setup.advice.length === 0 && html`<p class="soft">${t`No advice: nothing looks wrong with the picture.`}</p>`}
  </div>
  <div class="row">
    <button onClick=${() => pause(camera)}>${camera.state === "paused" ? t`Resume` : t`Pause`}</button>
    ${playing && html`<button onClick=${readNow}>${t`Read the tray now`}</button>`}
  </div>`;

export default function Camera(/** @type {Props} */ { snapshot: { camera, game, use_sides } }) {
  const [changes, setChanges] = useState(0);
  const setup = useView("/_/camera", `${changes} ${useTicks(ADVICE_MS)}`);
  const send = async (what, body) => {
    const answer = await post(`/_/camera/${what}`, body);
    setChanges((count) => count + 1);
    return answer;
  };
  if (!setup) return html`<h1>${t`Camera setup`}</h1>`;
  const on = cameraIsOn(camera);
  return html`
    <h1>${t`Camera setup`}</h1>
    <div class="columns">
      <section class="card stack">
        <h2>${t`What it sees`}</h2>
        ${camera.problem && html`<p class="warning">${camera.problem}</p>`}
        ${
          on
            ? html`<${Live} setup=${setup} camera=${camera} playing=${game && game.phase !== "over"}
                onOutline=${(outlines) => send("outline", outlines)} />`
            : html`<p>${t`Nothing just now. Point a phone or a webcam down at the tray, or play on with typed dice, typed scores or photos.`}</p>`
        }
      </section>
      <div class="stack">
        <${Devices} setup=${setup} camera=${camera} onChoose=${(name) => send("choose", { name })}>
          <a class="button" href="#/phone">${t`Use a phone as the camera`}</a>
        <//>
        <${NoTaps} useSides=${use_sides} />
        <${Teach} lessons=${setup.lessons} canSee=${on} send=${send} />
      </div>
    </div>`;
}
