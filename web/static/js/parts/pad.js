// The score pad. A finished total is one tap; the keys above add a turn up for those who would rather not.
import { classes, figure, signed } from "../format.js";
import { html, useState } from "../preact.js";
import { t } from "../words.js";
import { Dice } from "./dice.js";
import { Icon } from "./icon.js";

const ONE_ROW = 9; // keys, on a tablet

export const UsualScores = ({ scores, onPick }) => html`
  <div class="pad" role="group" aria-label=${t`Usual scores`}>
    ${scores.map((points) => html`<button onClick=${() => onPick(points)}>${figure(points)}</button>`)}
  </div>`;

const AddKey = (/** @type {Props} */ { title, addend, onAdd }) => html`
  <button onClick=${() => onAdd(addend)}>
    ${title ? html`<span>${title}</span>` : html`<${Dice} faces=${addend.dice} />`}
    <b>${signed(addend.points)}</b>
  </button>`;

/** Where a group's points depend on its face, its key first gives way to a key for each face. */
function Keys(/** @type {{ keys: Game["pad"]["keys"], onAdd: Function }} */ { keys, onAdd }) {
  const [opened, setOpened] = useState(/** @type {Game["pad"]["keys"][0]} */ (null));
  const add = (addend) => {
    setOpened(null);
    onAdd(addend);
  };
  const keyFor = (/** @type {Game["pad"]["keys"][0]} */ key) =>
    key.addends.length === 1
      ? html`<${AddKey} title=${key.title} addend=${key.addends[0]} onAdd=${add} />`
      : html`<button onClick=${() => setOpened(key)}><span>${key.title}</span><b>…</b></button>`;
  if (!opened) {
    return html`<div key="groups" class=${classes("add-keys", keys.length > ONE_ROW && "several-rows")} role="group" aria-label=${t`Add up the turn`}>${keys.map(keyFor)}</div>`;
  }
  return html`
    <div key="faces" class="add-keys by-face" role="group" aria-label=${opened.title}>
      ${opened.addends.map((addend) => html`<${AddKey} addend=${addend} onAdd=${add} />`)}
      <button onClick=${() => setOpened(null)}>${t`Back`}</button>
    </div>`;
}

function RunningTotal({ parts, onTakeBack, onPick }) {
  const total = parts.reduce((sum, points) => sum + points, 0);
  return html`
    <div class="running-total">
      <p role="status"><span>${parts.map(figure).join(" + ")}</span><b>${figure(total)}</b></p>
      <button onClick=${onTakeBack}><${Icon} name="undo" />${t`Take back`}</button>
      <button class="enter" onClick=${() => onPick(total)}>${t`Bank ${figure(total)}`}</button>
    </div>`;
}

/** Give it a `key` that changes with the turn, so that each turn is added up from its own start. */
export function Pad(/** @type {{ pad: Game["pad"], onPick: Function }} */ { pad, onPick }) {
  const [added, setAdded] = useState(/** @type {number[]} */ ([]));
  const add = (/** @type {Props["addend"]} */ addend) => setAdded((before) => [...before, addend.points]);
  const parts = pad.rolled_on ? [pad.rolled_on, ...added] : added;
  return html`
    <${Keys} keys=${pad.keys} onAdd=${add} />
    ${
      added.length > 0
        ? html`<${RunningTotal} parts=${parts} onTakeBack=${() => setAdded(added.slice(0, -1))} onPick=${onPick} />`
        : html`<${UsualScores} scores=${pad.scores} onPick=${onPick} />`
    }`;
}
