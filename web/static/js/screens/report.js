// Report a problem: shows what the file would hold, and saves it on this device. Also records whole games.
import { Switch } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { SaveButton } from "../save.js";
import { post, useAsking, useView } from "../server.js";
import { counted, t } from "../words.js";

const Contents = (/** @type {Props} */ { report }) => html`
  <h2>${t`What is in the file`}</h2>
  <ul class="contents">
    <li>
      ${
        report.stills.length > 0
          ? counted(
              "{0} second of video, with no sound. See that it shows nobody who would mind.",
              "{0} seconds of video, with no sound. See that it shows nobody who would mind.",
              report.seconds,
            )
          : t`No video, since no camera was filming in the last two minutes.`
      }
      <div class="stills">${report.stills.map((still) => html`<img src=${still} alt=${t`A moment of the video`} />`)}</div>
    </li>
    ${report.players.length > 0 && html`<li>${t`This game’s rules, throws and names: ${report.players.join(", ")}.`}</li>`}
    ${report.lessons > 0 && html`<li>${t`The small pictures of dice that you taught it.`}</li>`}
    <li>
      <details>
        <summary>${t`The version, the kind of computer, and the camera’s facts`}</summary>
        <pre translate=${false}>${report.facts}</pre>
      </details>
    </li>
  </ul>
  <${SaveButton} class="primary large" path="/_/report.zip?number=${report.number}">${t`Save the file`}<//>
  <p class="soft">${t`Nothing is written until you save it, and nothing is sent anywhere. Give the file to whoever helps you, with a line on what went wrong.`}</p>`;

function Recording({ status }) {
  const about = useView("/_/about");
  const on = status === "on" || status === "waiting";
  return html`
    <section class="card stack">
      <h2>${t`Record whole games`}</h2>
      <${Switch} on=${on} onChange=${(on) => post("/_/recording", { on })}>${t`Save the video of each game`}<//>
      <p>${t`It begins with the next game that has no throw yet, and every screen says so. It is off again when the companion is closed. The videos stay on the game’s computer, in:`}</p>
      <p class="path" translate=${false}>${about?.recordings_folder}</p>
    </section>`;
}

export default function Report(/** @type {Props} */ { snapshot }) {
  const [report, setReport] = useState(null);
  useAsking(() => post("/_/report"), setReport, []);
  return html`
    <h1>${t`Report a problem`}</h1>
    <div class="columns">
      ${report && html`<section class="card stack"><${Contents} report=${report} /></section>`}
      <${Recording} status=${snapshot.recording} />
    </div>`;
}
