// The camera check: the empty table, a few throws to confirm, and then a tick or one thing to change.
import { cameraIsOn } from "../camera.js";
import { classes, diceCount } from "../format.js";
import { Die, FacePicker } from "../parts/dice.js";
import { Icon } from "../parts/icon.js";
import { LivePicture } from "../parts/live-picture.js";
import { MarkedPicture } from "../parts/tray-picture.js";
import { html, useEffect, useRef, useState } from "../preact.js";
import { get, post } from "../server.js";
import { store } from "../store.js";
import { t } from "../words.js";

const POLL_MS = 400;
const WHERE_TO_THROW = [
  t`Throw all your dice, as you would in a game.`,
  t`Pick them all up, and throw towards the far corners.`,
  t`Once more, towards the near corners.`,
];

/** The check as it stands, and a way to take a step. It runs for as long as the component is there. */
function useCheck() {
  /** @type {[Server.CheckView, Function]} */
  const [check, setCheck] = useState(null);
  const steps = useRef(0); // so that a poll which a step has overtaken is dropped
  const step = async (name, body) => {
    steps.current += 1;
    const after = await post(/** @type {"/_/check/face"} */ (`/_/check/${name}`), body);
    steps.current += 1;
    if (after) setCheck(after);
  };
  useEffect(() => {
    let open = true;
    const poll = async () => {
      const before = steps.current;
      const now = open && !store.lost && (await get("/_/check"));
      if (now && open && steps.current === before) setCheck(now);
      if (open) setTimeout(poll, POLL_MS);
    };
    const stop = () => post("/_/check/stop", /** @type {never} */ ({}), { keepalive: true });
    step("start").then(poll);
    addEventListener("pagehide", stop);
    return () => {
      open = false;
      removeEventListener("pagehide", stop);
      stop();
    };
  }, []);
  return { check, step };
}

const Empty = (/** @type {Props} */ { check, step }) => html`
  <h2>${t`Show it the empty table`}</h2>
  <p>${t`Take every die out of the picture, and your hands too.`}</p>
  ${
    check.still_sees > 0 &&
    html`<p class="warning">${t`It still sees ${diceCount(check.still_sees)}. If that is only the cloth’s pattern, tap again.`}</p>`
  }
  <button class="primary large" onClick=${() => step("empty")}>${t`It is empty`}</button>`;

const Throw = (/** @type {Props} */ { check, step }) => html`
  <h3>${t`Throw ${check.confirmed + 1} of ${check.throws}`}</h3>
  <h2>${WHERE_TO_THROW[check.confirmed]}</h2>
  <p>${t`Then take your hand away.`}</p>
  <button onClick=${() => step("unnoticed")}>${t`I have thrown, and nothing happened`}</button>`;

const NameTheFace = ({ onPick }) => html`
  <h2>${t`What does the marked die show?`}</h2>
  <p>${t`If it has a logo, tap the number that the logo stands for.`}</p>
  <${FacePicker} onPick=${onPick} />
  <button onClick=${() => onPick(0)}>${t`That is not a die`}</button>`;

const WhereIsIt = ({ step, onBack }) => html`
  <h2>${t`Where is the missing die?`}</h2>
  <button onClick=${() => step("confirm", { missing: "outside" })}>${t`Outside the picture, or cut by its edge`}</button>
  <button onClick=${() => step("confirm", { missing: "logo" })}>${t`In the picture, showing a logo`}</button>
  <button onClick=${() => step("confirm", { missing: "in_view" })}>${t`In the picture, showing pips`}</button>
  <button class="quiet" onClick=${onBack}>${t`Back`}</button>`;

function Confirm(/** @type {Props} */ { check, check: { picture }, step }) {
  const [tapped, setTapped] = useState(null);
  const [missing, setMissing] = useState(false);
  const dice = [...picture.dice].sort((one, other) => one.x - other.x);
  const asked = dice.find((die) => die.key === tapped) ?? dice.find((die) => !die.sure);
  const name = (value) => step("face", { key: asked.key, value }).then(() => setTapped(null));
  const faces = () => html`
    <h3>${t`Throw ${check.confirmed + 1} of ${check.throws}`}</h3>
    <h2>${t`It read ${diceCount(dice.length)}. Are these the faces?`}</h2>
    <div class="faces">
      ${dice.map(
        ({ key, value }) =>
          html`<button aria-label=${t`Correct the ${value}`} onClick=${() => setTapped(key)}><${Die} value=${value} /></button>`,
      )}
    </div>
    <p class="soft">${t`Tap any die that is wrong.`}</p>
    <button class="primary large" onClick=${() => step("confirm")}>${t`All right`}</button>
    <button onClick=${() => setMissing(true)}>${t`A die is missing`}</button>`;
  const question = () => {
    if (asked) return html`<${NameTheFace} onPick=${name} />`;
    return missing ? html`<${WhereIsIt} step=${step} onBack=${() => setMissing(false)} />` : faces();
  };
  return html`
    <${MarkedPicture} picture=${picture} mark=${asked?.key} whole />
    <div class="stack" role="status">${question()}</div>`;
}

function Lesson(/** @type {Props} */ { check, step }) {
  const [face, setFace] = useState(check.strange_face);
  const skip = html`<button onClick=${() => step("teach", { value: null })}>${t`Skip this`}</button>`;
  if (!face)
    return html`<h2>${t`Which number does the logo stand for?`}</h2><${FacePicker} onPick=${setFace} />${skip}`;
  return html`
    <h2>${t`Teach it your ${face}`}</h2>
    <p>${t`It does not know that face yet. Turn every die to show it, and take your hand away.`}</p>
    <button class="primary large" onClick=${() => step("teach", { value: face })}>${t`They all show ${face}`}</button>
    ${skip}`;
}

export const Passed = ({ children }) => html`
  <p class="verdict"><${Icon} name="check" /></p>
  <h2>${t`The camera reads your dice`}</h2>
  <p>${t`Leave it where it stands. If it is moved, you are offered this check again.`}</p>
  ${children}`;

function Ending(/** @type {Props} */ { check, step, children }) {
  if (check.verdict === "passed") return html`<${Passed}>${children}<//>`;
  return html`
    <h3>${check.advice ? t`One thing to change` : t`The check was interrupted`}</h3>
    ${check.advice && html`<h2>${check.advice}</h2>`}
    <button class="primary large" onClick=${() => step("start")}>${t`Check again`}</button>`;
}

const STEPS = { empty: Empty, throw: Throw, teach: Lesson, done: Ending, stopped: Ending };

/** `children` are shown with the tick. */
function Running({ children }) {
  const { check, step } = useCheck();
  if (!check) return null;
  return html`
    <section class=${classes("card check", check.step)}>
      ${
        check.step === "confirm"
          ? html`<${Confirm} key=${check.confirmed} check=${check} step=${step} />`
          : html`
            <${LivePicture} cause=${check.verdict} borders=${check.borders} />
            <div class="stack" role="status"><${STEPS[check.step]} check=${check} step=${step}>${children}<//></div>`
      }
    </section>`;
}

export function CameraCheck(/** @type {Props} */ { camera, children }) {
  if (cameraIsOn(camera) && !camera.demo) return html`<${Running}>${children}<//>`;
  return html`
    <section class="card stack">
      <p class="warning">${camera.problem || t`There is no camera to check.`}</p>
      <div class="row"><a class="button" href="#/welcome">${t`Set up a camera`}</a></div>
    </section>`;
}

export default function Check(/** @type {Props} */ { snapshot: { camera } }) {
  return html`
    <h1>${t`Check the camera`}</h1>
    <${CameraCheck} camera=${camera}><a class="button primary large" href="#/">${t`Done`}</a><//>`;
}
