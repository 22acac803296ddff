// Dice, drawn as dice.
import { classes, FACES } from "../format.js";
import { html } from "../preact.js";
import { t } from "../words.js";

// The places of a face's pips on a three-by-three grid, counted along the rows.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** One face; without a value, the outline of a die that is yet to be thrown. */
export const Die = ({ value = 0, odd }) => html`
  <svg class=${classes("die", odd && "odd", !value && "blank")} viewBox="0 0 100 100" aria-hidden="true">
    <rect class="body" x="2" y="2" width="96" height="96" rx="20" />
    ${odd && html`<rect class="rim" x="9" y="9" width="82" height="82" rx="14" />`}
    ${PIPS[value].map(
      (place) => html`
        <circle cx=${27 + 23 * (place % 3)} cy=${27 + 23 * Math.floor(place / 3)} r=${value === 1 ? 13 : 9} />`,
    )}
  </svg>`;

/** A die that nobody saw is drawn blank, though the referee has guessed a face for it. */
export const shownFace = (/** @type {Props["die"]} */ die) => (die.key === null ? 0 : die.value);

/** Like faces stand together, and unseen dice last. Gives each die's place in the throw. */
export const inOrder = (/** @type {Throw} */ { dice }) =>
  dice.map((_, place) => place).sort((a, b) => (shownFace(dice[a]) || 7) - (shownFace(dice[b]) || 7));

const spokenDice = (faces, odd) => (odd ? t`${faces.join(" ")}, with the odd ${odd}` : faces.join(" "));

/** A few small dice in a line. `odd` is the odd die's face, if it is among them. */
export function Dice({ faces, odd }) {
  const oddAt = faces.lastIndexOf(odd);
  return html`
    <span class="dice" role="img" aria-label=${spokenDice(faces, odd)}>
      ${faces.map((value, index) => html`<${Die} value=${value} odd=${index === oddAt} />`)}
    </span>`;
}

export const FacePicker = ({ onPick, current }) => html`
  <div class="faces">
    ${FACES.map(
      (value) => html`
        <button type="button" aria-label=${value} aria-current=${value === current}
          onClick=${() => onPick(value)}><${Die} value=${value} /></button>`,
    )}
  </div>`;
