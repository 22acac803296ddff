// A throw entered by hand: tap its faces, or type them.
import { diceCount } from "../format.js";
import { Dialog, focusIf, tapAndClose } from "../parts/dialog.js";
import { Dice, FacePicker } from "../parts/dice.js";
import { Choices } from "../parts/fields.js";
import { html, useRef, useState } from "../preact.js";
import { openDialog, store } from "../store.js";
import { t } from "../words.js";

/** What entering these dice will state. Where it may mean several things, players choose. */
function Meaning({ stories, story, onChoose }) {
  if (stories.length < 2) return html`<p class="meaning" role="status">${story?.label}</p>`;
  return html`
    <div class="meanings">
      <${Choices} label=${t`How it came about`} value=${story.label} onChoose=${onChoose}
        choices=${stories.map(({ label }) => ({ value: label, label }))} />
    </div>`;
}

function TypeDice(/** @type {Props} */ { game, start, place }) {
  const [text, setText] = useState(start);
  const [chosenOdd, setOdd] = useState(null);
  const [chosenLabel, setLabel] = useState(null);
  const field = useRef();
  const facesIn = (typed) => (typed.match(/[1-6]/g) ?? []).map(Number);
  const faces = facesIn(text);
  const odd = faces.includes(chosenOdd) ? chosenOdd : null;
  const storiesFor = (count) =>
    place ? [] : game.next_throws.filter((next) => next.dice === count && next.has_odd === (odd !== null));
  const chosenOf = (/** @type {Server.NextThrow[]} */ stories) =>
    stories.find(({ label }) => label === chosenLabel) ?? stories[0];
  const submit = (event) => {
    event.preventDefault();
    const dice = field.current.value; // the last key may not have been drawn yet
    const story = chosenOf(storiesFor(facesIn(dice).length))?.story;
    if (place) tapAndClose({ type: "missed_throw", game: game.id, ...place, dice, odd });
    else tapAndClose({ type: "throw", game: game.id, dice, odd, story });
  };
  const stories = storiesFor(faces.length);
  const oddChoices = [...new Set(faces)].sort().map((value) => ({ value, label: value }));
  return html`
    <${Dialog} title=${place ? t`Type the missed throw` : t`Type the throw`}>
      <form class="stack" onSubmit=${submit}>
        <${FacePicker} onPick=${(face) => setText((now) => `${now} ${face}`.trim())} />
        <p class="typed">${faces.length > 0 ? html`<${Dice} faces=${faces} odd=${odd} />` : t`Tap each die that was thrown.`}</p>
        <div class="one-field" data-focus=${focusIf(start)}>
          <label>${t`Dice thrown`}
            <input ref=${field} inputmode="numeric" autocomplete="off" value=${text}
              onInput=${(event) => setText(event.target.value)} />
          </label>
          <button type="button" onClick=${() => setText((now) => now.slice(0, -1).trim())}>${t`Delete`}</button>
        </div>
        ${
          game.rules.odd_die &&
          html`
            <p>${t`The odd die shows`}</p>
            <${Choices} label=${t`The odd die shows`} value=${odd} onChoose=${setOdd}
              choices=${[{ value: null, label: t`Not thrown` }, ...oddChoices]} />`
        }
        ${!place && html`<${Meaning} stories=${stories} story=${chosenOf(stories)} onChoose=${setLabel} />`}
        <button class="primary large" disabled=${!text.trim()}>${faces.length ? t`Enter ${diceCount(faces.length)}` : t`Enter dice`}</button>
      </form>
    <//>`;
}

/** It stays with the game as it stood when it was opened, which is what its throw is about. */
export function openTypeDice(start = "") {
  const { game } = store.snapshot;
  if (game) openDialog(() => html`<${TypeDice} game=${game} start=${start} />`);
}

/** `place` is `{ before }` or `{ after }`, with another throw's id. */
export const openMissedThrow = (/** @type {Game | Sheet} */ game, place) =>
  openDialog(() => html`<${TypeDice} game=${game} start="" place=${place} />`);
