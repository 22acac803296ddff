// The first screen on the computer: the camera, then the tablet, then on to the players.
import { cameraIsOn, chooseCamera } from "../camera.js";
import { LanguageChoice } from "../parts/language.js";
import { html, useEffect, useRef } from "../preact.js";
import { useTicks, useView } from "../server.js";
import { go } from "../store.js";
import { t } from "../words.js";
import { Devices } from "./camera.js";
import { PhoneInvitation, WhatItSees } from "./phone.js";
import { Invitation } from "./share.js";

const STEPS = { camera: "#/welcome", tablet: "#/welcome/tablet", players: "#/new" };
const TITLES = { camera: t`The camera`, tablet: t`The tablet`, players: t`The players` };
const LOOK_FOR_WEBCAMS_MS = 2000;

function CameraStep(/** @type {Props} */ { camera }) {
  const cameraSetup = useView("/_/camera", `${camera.name} ${useTicks(LOOK_FOR_WEBCAMS_MS)}`);
  return html`
    <div class="columns">
      <section class="card stack"><h2>${t`Use a phone as the camera`}</h2><${PhoneInvitation} /></section>
      <div class="stack">
        ${cameraSetup && html`<${Devices} title=${t`Or another camera`} cameraSetup=${cameraSetup} camera=${camera} onChoose=${chooseCamera} />`}
        <${WhatItSees} camera=${camera} />
      </div>
    </div>
    <div class="start">
      <p class="grow soft">${cameraIsOn(camera) ? t`Put some dice in the tray: each should get a ring and its number.` : t`With no camera, you type the dice or the scores.`}</p>
      <a class="button primary large" href=${STEPS.tablet}>${t`Next: the tablet`}</a>
    </div>`;
}

function TabletStep() {
  const links = useView("/_/links");
  return html`
    ${
      links &&
      html`<${Invitation} role="table" title=${t`Show the scores on a tablet`} links=${links} code=${links.code}>
        ${t`Put it on the same wifi. A second phone will do, and so will this screen.`}
      <//>`
    }
    <div class="start">
      <p class="grow soft">${t`Name the players here or on the tablet. Leave the computer on during the game.`}</p>
      <a class="button primary large" href=${STEPS.players}>${t`Next: the players`}</a>
    </div>`;
}

export default function Welcome(/** @type {Props} */ { id, snapshot: { camera, game } }) {
  const step = id === "tablet" ? id : "camera";
  const firstGame = useRef(game?.id).current;
  useEffect(() => {
    if (game?.id !== firstGame) go(""); // it was started on the tablet
  }, [game?.id]);
  return html`
    <div class="row">
      <h1 class="grow">${t`Set up the table`}</h1>
      <nav class="row progress-steps" aria-label=${t`Steps`}>
        ${Object.entries(STEPS).map(
          ([name, href], index) =>
            html`<a class="button" href=${href} aria-current=${name === step && "step"}>${index + 1}. ${TITLES[name]}</a>`,
        )}
      </nav>
      <${LanguageChoice} />
    </div>
    ${step === "camera" ? html`<${CameraStep} camera=${camera} />` : html`<${TabletStep} />`}`;
}
