// A throw entered by hand: tap its faces, or type them.
import { diceCount } from "../format.js";
import { Dialog, focusIf, tapAndClose } from "../parts/dialog.js";
import { Dice, FacePicker } from "../parts/dice.js";
import { Choices } from "../parts/fields.js";
import { html, useRef, useState } from "../preact.js";
import { openDialog } from "../store.js";
import { t } from "../words.js";

function TypeDice(/** @type {Props} */ { game, start, place }) {
  const [text, setText] = useState(start);
  const [odd, setOdd] = useState(null);
  const field = useRef();
  const faces = (text.match(/[1-6]/g) ?? []).map(Number);
  const submit = (event) => {
    event.preventDefault();
    tapAndClose({
      type: "throw",
      game: game.id,
      ...place,
      dice: field.current.value,
      odd: faces.includes(odd) ? odd : null,
    });
  };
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
        <button class="primary large" disabled=${!text.trim()}>${faces.length ? t`Enter ${diceCount(faces.length)}` : t`Enter dice`}</button>
      </form>
    <//>`;
}

export const openTypeDice = (start = "") =>
  openDialog(({ game }) => game && html`<${TypeDice} game=${game} start=${start} />`);

/** `place` is `{ before }` or `{ after }`, with another throw's id. */
export const openMissedThrow = (/** @type {Game | Sheet} */ game, place) =>
  openDialog(() => html`<${TypeDice} game=${game} start="" place=${place} />`);
