// "Show me each face": teaches the reader this table's dice, one face at a time.
import { diceCount, FACES } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { Dice, FacePicker } from "../parts/dice.js";
import { html, useEffect, useState } from "../preact.js";
import { post } from "../server.js";
import { notify, store } from "../store.js";
import { t } from "../words.js";

export function Teach(/** @type {Props} */ { cameraSetup: { lessons }, canSee, onChange }) {
  const [face, setFace] = useState(null);
  const teaching = face !== null;
  useEffect(() => {
    // Dice turned over for a lesson are no throws.
    if (!teaching || store.snapshot.camera.state === "paused") return;
    post("/_/camera/pause", { paused: true });
    const resume = () => post("/_/camera/pause", { paused: false }, { keepalive: true });
    addEventListener("pagehide", resume); // a reload or a closed tab ends the lesson too
    return () => {
      removeEventListener("pagehide", resume);
      resume();
    };
  }, [teaching]);
  const next = () => setFace(face < 6 ? face + 1 : null);
  const teach = async () => {
    const answer = await post("/_/camera/teach", { value: face });
    onChange();
    if (!answer) return;
    notify(t`Learnt ${diceCount(answer.taught)} showing ${face}.`);
    next();
  };
  const known = FACES.filter((value) => lessons[value]);
  const lesson = () => html`
    <${FacePicker} current=${face} onPick=${setFace} />
    <p role="status">${t`Turn every die in the tray to show ${face}, and take your hand away.`}</p>
    <div class="row">
      <button class="primary" onClick=${teach}>${t`They all show ${face}`}</button>
      <button onClick=${next}>${t`Skip this face`}</button>
      <button onClick=${() => setFace(null)}>${t`Stop`}</button>
    </div>`;
  const offer = () => html`
    <p>${t`For dice with a logo or odd pips. It takes a minute, and every correction in a game teaches it too.`}</p>
    <div class="row">
      <button disabled=${!canSee} onClick=${() => setFace(1)}>${t`Show me each face`}</button>
      ${
        Object.values(lessons).some(Boolean) &&
        html`<${AskFirst} label=${t`Forget these dice`} question=${t`Forget all it has learnt`} onYes=${() => post("/_/camera/forget").then(onChange)} />`
      }
    </div>`;
  return html`
    <section class="card stack">
      <h2>${t`Teach it your dice`}</h2>
      ${face ? lesson() : offer()}
      ${known.length > 0 && html`<p class="row">${t`Learnt:`} ${known.map((value) => html`<span><${Dice} faces=${[value]} /> × ${lessons[value]}</span>`)}</p>`}
    </section>`;
}
