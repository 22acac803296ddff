// What the table says when it cannot see, or when the camera has moved.
import { cameraIsOn } from "../camera.js";
import { openTypeDice } from "../dialogs/type-dice.js";
import { classes } from "../format.js";
import { html } from "../preact.js";
import { post } from "../server.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";
import { LivePicture } from "./live-picture.js";

// It takes the place of a doubted throw's dice, and makes room once a throw has been typed.
const Stopped = (/** @type {Props} */ { trouble, camera, game }) => html`
  <section class=${classes("trouble", (!game.throw || trouble.doubted.includes(game.throw.id)) && "large")} role="alert">
    ${cameraIsOn(camera) && html`<${LivePicture} cause=${trouble.cause} borders=${trouble.borders} />`}
    <div class="stack">
      <h2>${t`The camera has stopped scoring`}</h2>
      <p>${trouble.text} <b>${trouble.advice}</b></p>
      <p class="sheet-note">${t`The throws that it doubted are marked on the score sheet.`}</p>
    </div>
    <div class="row">
      <button onClick=${() => openTypeDice()}>${t`Type the throw`}</button>
      <button onClick=${() => post("/_/camera/go-on")}>${t`Go on`}</button>
      <a class="button" href="#/check">${t`Check the camera`}</a>
    </div>
  </section>`;

const Moved = () => html`
  <div class="strip confirmation" role="status">
    <p>${t`The camera has moved.`}</p>
    <div class="instead">
      <a class="button" href="#/check">${t`Check the camera`}</a>
      <button onClick=${() => post("/_/check/forget")}>${t`Play on`}</button>
    </div>
  </div>`;

/** Draws nothing while all is well. A screen that only watches is never shown the camera's picture. */
export function Trouble(/** @type {Props} */ { snapshot: { trouble, camera, game } }) {
  if (camera.check === "running")
    return html`<p class="strip warning">${t`The camera is being checked, so throws are not scored.`}</p>`;
  if (watchOnly)
    return (
      trouble && html`<p class="strip warning">${t`The camera has stopped scoring`}. ${trouble.text}</p>`
    );
  if (trouble) return html`<${Stopped} trouble=${trouble} camera=${camera} game=${game} />`;
  return camera.check === "moved" && cameraIsOn(camera) && html`<${Moved} />`;
}
