// Before a game is imported: which of its players are people who are known here.
import { Dialog } from "../parts/dialog.js";
import { Choices } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { t } from "../words.js";

const choicesFor = (/** @type {Server.WhoIs} */ { candidates }) => [
  ...candidates.map(({ name }) => ({ value: name, label: t`Our ${html`<bdi>${name}</bdi>`}` })),
  { value: null, label: t`Someone else` },
];

/** `onAnswered` gets, by player number, the name of the person here, or null for someone new. */
export function WhoIs(/** @type {Props} */ { whoIs, onAnswered, onClose }) {
  const [answers, setAnswers] = useState({});
  const complete = whoIs.every(({ player }) => player in answers);
  return html`
    <${Dialog} title=${t`Who played this game?`} onClose=${onClose}>
      ${whoIs.map(
        (asked) => html`
          <h3>${t`${html`<bdi>${asked.name}</bdi>`} in the file is`}</h3>
          <${Choices} label=${t`${asked.name} in the file is`} choices=${choicesFor(asked)} value=${answers[asked.player]}
            onChoose=${(name) => setAnswers({ ...answers, [asked.player]: name })} />`,
      )}
      <button class="primary" disabled=${!complete} onClick=${() => onAnswered(answers)}>${t`Import the game`}</button>
    <//>`;
}
