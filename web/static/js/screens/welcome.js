// The first screen: what the household has, and then only the steps that this takes.
import { cameraIsOn, chooseCamera } from "../camera.js";
import { Icon } from "../parts/icon.js";
import { LanguageChoice } from "../parts/language.js";
import { LivePicture } from "../parts/live-picture.js";
import { html, useEffect, useRef, useState } from "../preact.js";
import { get, post, useTicks, useView } from "../server.js";
import { go } from "../store.js";
import { t } from "../words.js";
import { Devices, OwnCamera } from "./camera.js";
import { CameraCheck, Passed } from "./check.js";
import { HowToPlay } from "./how-to-play.js";
import { PhoneInvitation, WhatItSees } from "./phone.js";
import { Invitation } from "./share.js";

const LOOK_FOR_WEBCAMS_MS = 2000;
const HOUSEHOLDS = {
  phone: {
    title: t`A phone`,
    text: t`It stands on a few books and looks at the dice.`,
    drawing: "M8 2h8q1 0 1 1v18q0 1-1 1H8q-1 0-1-1V3q0-1 1-1M11 19h2",
    steps: ["camera", "check", "tablet", "play", "players"],
  },
  webcam: {
    title: t`A webcam`,
    text: t`It plugs into this computer.`,
    drawing: "M12 3a7 7 0 100 14 7 7 0 000-14M12 8a2 2 0 100 4 2 2 0 000-4M12 17v4M7 21h10",
    steps: ["camera", "check", "tablet", "play", "players"],
  },
  computer: {
    title: t`Only this computer`,
    text: t`Its own camera looks at the dice.`,
    drawing: "M5 5h14v10H5zM2 19h20l-3-4H5zM12 7.5v.01",
    steps: ["camera", "check", "play", "players"],
  },
  none: {
    title: t`No camera`,
    text: t`You tap in the dice or the scores.`,
    drawing: "M4 20l1-5L16 4l4 4L9 19z",
    steps: ["tablet", "players"],
  },
};
const TITLES = {
  camera: t`The camera`,
  check: t`Check it`,
  tablet: t`The tablet`,
  play: t`How to play`,
  players: t`The players`,
};

const routeOf = (step) => (step === "players" ? "new" : `welcome/${step}`);

/** Puts the likeliest camera to use. A webcam that the program found by itself gives way to a phone. */
async function prepareCamera(has, /** @type {Camera} */ camera) {
  if (has === "none" || has === "phone") {
    const isThePhone = has === "phone" && camera.in_browser && camera.household !== "computer";
    if (!isThePhone) await chooseCamera("none");
    return;
  }
  const isChosen = camera.in_browser ? has === camera.household : cameraIsOn(camera) && !camera.demo;
  if (!isChosen) await chooseCamera((await get("/_/camera"))?.devices[0] ?? "none");
}

function Question(/** @type {Props} */ { camera }) {
  const answer = async (has) => {
    await prepareCamera(has, camera);
    if (await post("/_/camera/household", { has })) go(routeOf(HOUSEHOLDS[has].steps[0]));
  };
  return html`
    <div class="row">
      <h1 class="grow">${t`What do you have to watch the dice?`}</h1>
      <${LanguageChoice} />
    </div>
    <div class="households">
      ${Object.entries(HOUSEHOLDS).map(
        ([has, { title, text, drawing }]) => html`
          <button class="card" aria-current=${has === camera.household} onClick=${() => answer(has)}>
            <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${drawing} /></svg>
            <span><b>${title}</b><small>${text}</small></span>
          </button>`,
      )}
    </div>
    ${
      camera.household &&
      html`
        <div class="start">
          <p class="grow soft">${camera.check === "moved" ? t`The camera has moved.` : t`The same as last time?`}</p>
          ${camera.check === "moved" && html`<a class="button large" href="#/welcome/check">${t`Check the camera`}</a>`}
          <a class="button primary large" href="#/new">${t`Straight to the players`}</a>
        </div>`
    }`;
}

function CameraStep(/** @type {Props} */ { camera }) {
  const cameraSetup = useView("/_/camera", `${camera.name} ${useTicks(LOOK_FOR_WEBCAMS_MS)}`);
  if (!cameraSetup) return null;
  const devices = html`<${Devices} cameraSetup=${cameraSetup} camera=${camera} onChoose=${chooseCamera} />`;
  const instructions = {
    phone: () => html`<h2>${t`Use a phone as the camera`}</h2><${PhoneInvitation} />`,
    webcam: () => html`
      <h2>${t`Point the webcam at the tray`}</h2>
      <p>${t`Fix it 30 to 50 cm away, looking down. Get the whole tray in, and a little of the table around it.`}</p>
      ${devices}`,
    computer: () => html`
      <h2>${t`Point this computer’s camera at the table`}</h2>
      <p>${t`Stand the computer on a box or a pile of books. Tilt its lid forward until the picture shows the place where you throw.`}</p>
      ${cameraSetup.devices.length > 1 && devices}
      ${!cameraIsOn(camera) && html`<${OwnCamera} />`}`,
  };
  return html`
    <div class="columns">
      <section class="card stack">${instructions[camera.household]()}</section>
      <${WhatItSees} camera=${camera} />
    </div>`;
}

function CheckStep(/** @type {Props} */ { camera }) {
  const [checking, setChecking] = useState(camera.check !== "passed");
  if (checking || !cameraIsOn(camera)) return html`<${CameraCheck} camera=${camera} />`;
  return html`
    <section class="card check done">
      <${LivePicture} />
      <div class="stack"><${Passed}><button onClick=${() => setChecking(true)}>${t`Check again`}</button><//></div>
    </section>`;
}

function TabletStep() {
  const links = useView("/_/links");
  return (
    links &&
    html`<${Invitation} role="table" title=${t`Show the scores on a tablet`} links=${links} code=${links.code}>
      ${t`Put it on the same wifi, and leave the computer on. With no tablet, this screen will do.`}
    <//>`
  );
}

const STEPS = { camera: CameraStep, check: CheckStep, tablet: TabletStep, play: HowToPlay };

function Step(/** @type {Props} */ { step, steps, camera }) {
  const next = steps[steps.indexOf(step) + 1];
  const isDone = { camera: cameraIsOn(camera), check: camera.check === "passed" }[step] ?? true;
  return html`
    <div class="row">
      <h1 class="unseen">${t`Set up the table`}</h1>
      <nav class="row progress-steps" aria-label=${t`Steps`}>
        <a class="button" href="#/welcome"><${Icon} name="back" /><span>${HOUSEHOLDS[camera.household].title}</span></a>
        ${steps.map(
          (name, index) =>
            html`<a class="button" href="#/${routeOf(name)}" aria-current=${name === step && "step"}>${index + 1}<span>${TITLES[name]}</span></a>`,
        )}
      </nav>
    </div>
    <${STEPS[step]} camera=${camera} />
    <div class="start">
      ${
        isDone
          ? html`<a class="button primary large" href="#/${routeOf(next)}">${t`Next: ${TITLES[next]}`}</a>`
          : html`<a class="button" href="#/${routeOf(next)}">${t`Skip this`}</a>`
      }
    </div>`;
}

export default function Welcome(/** @type {Props} */ { id, snapshot: { camera, game } }) {
  const firstGame = useRef(game?.id).current;
  useEffect(() => {
    if (game?.id !== firstGame) go(""); // it was started on the tablet
  }, [game?.id]);
  const steps = HOUSEHOLDS[camera.household]?.steps ?? [];
  if (!(id in STEPS && steps.includes(id))) return html`<${Question} camera=${camera} />`;
  return html`<${Step} step=${id} steps=${steps} camera=${camera} />`;
}
