// The page on the phone that is the camera: its picture with the readings, and how to place it.
import { keepAwake } from "../awake.js";
import { classes } from "../format.js";
import { LanguageChoice } from "../parts/language.js";
import { html, render, useEffect, useRef, useState } from "../preact.js";
import { t } from "../words.js";
import { Lens } from "./lens.js";
import { Sender } from "./sender.js";

const STATES = {
  paused: t`Paused at the table`,
  moving: t`Dice moving`,
  hand: t`Hand in view`,
  read: t`Dice read`,
};
const NO_CAMERA = {
  NotAllowedError: t`The camera was not allowed. Tap the sign at the start of the address bar, allow the camera for this site, and try again.`,
  NotFoundError: t`This device has no camera.`,
  NotReadableError: t`Another app is using the camera. Close it, and try again.`,
  TypeError: t`This browser gives pages no camera. Open the link in Safari, Chrome or Firefox.`,
};

function Readings(/** @type {Props} */ { seen, width, height }) {
  const outline = (area, corners) =>
    corners &&
    html`<polygon class=${area} points=${corners.map(([x, y]) => [x * width, y * height]).join(" ")} />`;
  const faces = seen.dice
    .map((die) => die.value)
    .sort()
    .join(" ");
  const size = Math.max(width, height) / 22;
  return html`
    <svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${t`Read: ${faces || t`no dice`}`}>
      ${outline("tray", seen.tray)}${outline("kept", seen.kept)}
      ${seen.dice.map(
        ({ value, sure, x, y, edge }) => html`
          <g class=${classes("reading", !sure && "doubtful")} transform="translate(${x * width} ${y * height})">
            <circle r=${0.85 * edge * width} />
            <text y=${-0.95 * edge * width} font-size=${size}>${value}${sure ? "" : "?"}</text>
          </g>`,
      )}
    </svg>`;
}

const Placing = () => html`
  <section class="card stack placing">
    <h2>${t`Placing the phone`}</h2>
    <svg viewBox="0 0 240 104" role="img" aria-label=${t`A phone on a stack of books, tilted down at the tray`}>
      <path class="view" d="M68 17l42 83h122z" />
      <path d="M0 101h240M8 84h62v16H8zM14 68h58v16H14zM6 52h62v16H6zM12 36h56v16H12zM116 88v12h104V88" />
      <path d="M152 99v-10h10v10M176 99v-10h10v10" />
      <path class="phone" d="M54 34L74 6" />
    </svg>
    <ul>
      <li>${t`Stand it on its side on a stack of books, tilted down at the tray. Steeper is better.`}</li>
      <li>${t`Get the whole tray in, and a little of the table around it.`}</li>
      <li>${t`Plug it in, and leave this page open. Scores are on the other screen.`}</li>
    </ul>
  </section>`;

/** `why` is the table's own reason for a refusal, and is empty if the table does not answer at all. */
function troubleOf({ lost, dark, why }) {
  if (dark) return t`The camera has stopped. Starting it again…`;
  if (lost) return why || t`Lost the game’s computer. Trying again…`;
  return null;
}

/** To a script, a certificate that the browser has stopped accepting looks just like lost wifi. */
const Reload = () => html`
  <p>${t`If the computer is on, and this phone is on its wifi, reload and go past the browser’s warning again. Android repeats it every week.`}</p>
  <button class="primary" onClick=${() => location.reload()}>${t`Reload`}</button>`;

function Sending(/** @type {Props} */ { seen, lost, dark, why, sender, lenses }) {
  const trouble = troubleOf({ lost, dark, why });
  const advice = trouble || !seen ? [] : [seen.problem, ...seen.advice].filter(Boolean);
  return html`
    <h1 role="status" class=${trouble ? "warning" : ""}>
      ${trouble || (seen ? (STATES[seen.state] ?? t`Watching the tray`) : t`Joining the table…`)}
    </h1>
    ${lost && !why && html`<${Reload} />`}
    ${advice.map((text) => html`<p class="warning">${text}</p>`)}
    ${seen?.tray && html`<p>${t`Only dice inside the white outline count. Change it in Camera setup, on the tablet.`}</p>`}
    <div class="row">
      ${lenses > 1 && html`<button onClick=${() => sender.useOtherLens()}>${t`Other camera`}</button>`}
      <button onClick=${() => sender.stop()}>${t`Stop`}</button>
    </div>`;
}

function Panel(/** @type {Props} */ props) {
  const { phase, why, sender } = props;
  const button = (words, takeOver) =>
    html`<button class="primary large" onClick=${() => sender.start(takeOver)}>${words}</button>`;
  switch (phase) {
    case "sending":
      return html`<${Sending} ...${props} />`;
    case "asking":
      return html`<h1>${t`Use this camera instead?`}</h1><p>${why}</p>${button(t`Take over`, true)}`;
    case "stopped":
      return html`<h1>${t`The camera is off`}</h1>${button(t`Start the camera`)}`;
    case "blocked":
      return html`
        <h1>${t`No picture`}</h1>
        <p class="warning" role="alert">${NO_CAMERA[why] ?? t`The camera could not be started.`}</p>
        ${button(t`Try again`)}`;
    case "unpaired":
      return html`<h1>${t`This link is out of date`}</h1><p>${t`Scan the QR code again, under Menu, Camera setup.`}</p>`;
    default:
      return html`<h1>${t`Allow the camera`}</h1><p>${t`Its pictures go only to the game’s computer.`}</p>`;
  }
}

function Page() {
  const video = useRef();
  const [sender, setSender] = useState(/** @type {Sender} */ (null));
  const [lenses, setLenses] = useState(0);
  const [view, setView] = useState(/** @type {Props} */ ({ phase: "opening" }));
  const sending = view.phase === "sending";
  useEffect(() => {
    const made = new Sender(new Lens(video.current), (changes) => setView((now) => ({ ...now, ...changes })));
    setSender(made);
    made.start();
  }, []);
  useEffect(() => {
    keepAwake(sending);
    if (sending) sender.lens.devices().then((devices) => setLenses(devices.length));
  }, [sending]);
  const { videoWidth, videoHeight } = video.current ?? {};
  return html`
    <main class=${classes("sender", !sending && "off")}>
      <div class="viewfinder">
        <video ref=${video} playsinline muted aria-label=${t`What the camera sees`} />
        ${view.seen && !view.lost && html`<${Readings} seen=${view.seen} width=${videoWidth} height=${videoHeight} />`}
      </div>
      <div class="panel stack" tabindex="0">
        <${Panel} ...${view} sender=${sender} lenses=${lenses} />
        <${Placing} />
        <${LanguageChoice} />
      </div>
    </main>`;
}

render(html`<${Page} />`, document.getElementById("app"));
