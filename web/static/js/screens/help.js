// Help and About: how to play in front of the camera, what to do when it goes wrong, and how to update.
import { html } from "../preact.js";
import { useView } from "../server.js";
import { t } from "../words.js";
import { HowToPlay } from "./how-to-play.js";

const ANSWERS = [
  [t`A die was misread`, t`Tap the die, and then its true face. The scores follow.`],
  [t`A throw was missed, or went to the wrong player`, t`Tap <b>Not right?</b> under the dice.`],
  [t`An earlier turn is wrong`, t`Open the score sheet, and tap that turn.`],
  [t`Someone wants to fiddle with the dice`, t`Tap <b>Pause</b>. Nothing is scored until you resume.`],
];

const WhenItGoesWrong = () => html`
  <section class="card stack">
    <h2>${t`When something is wrong`}</h2>
    <dl class="answers">${ANSWERS.map(([what, answer]) => html`<dt>${what}</dt><dd>${answer}</dd>`)}</dl>
    <div class="row">
      <a class="button" href="#/check">${t`Check the camera`}</a>
      <a class="button" href="#/report">${t`Report a problem`}</a>
    </div>
  </section>`;

const About = (/** @type {Props} */ { about }) => html`
  <section class="card stack">
    <h2>${t`About`}</h2>
    <p>${t`The 10,000 table companion, version <b>${about.version}</b>. It is free software, and sends nothing to the internet.`}</p>
    <h3>${t`To update`}</h3>
    <ol class="numbered">
      <li>${t`Close the companion’s window on the computer.`}</li>
      <li>${t`Download the new version from where you got this one, and unpack it.`}</li>
      <li>${t`Start it as you started this one. You can delete the old folder.`}</li>
    </ol>
    <p>${t`Your games and players stay, since they are kept apart from the program, in:`}</p>
    <p class="path" translate=${false}>${about.data_folder}</p>
  </section>`;

export default function Help() {
  const about = useView("/_/about");
  return html`
    <h1>${t`Help and About`}</h1>
    <${HowToPlay} />
    <div class="columns"><${WhenItGoesWrong} />${about && html`<${About} about=${about} />`}</div>`;
}
