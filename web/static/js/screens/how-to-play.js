// Three pictures of how to play in front of the camera.
import { Die } from "../parts/dice.js";
import { html } from "../preact.js";
import { t } from "../words.js";

const DIE_SIZE = 24;
// An open hand seen from above, with its fingertips at the origin and its arm going down.
const HAND =
  "M-17 110V62q-5-6-9-14l-8-14q-2-6 3-7 4 0 9 9l4 4V12q0-5 4-5t4 5v16V5q0-5 4.5-5T-1 5v22V7q0-5 4.5-5T8 7v22V16q0-5 4-5t4 5v28q0 12-3 18v48z";

const die = (value, x, y, degrees = 0) => html`
  <g transform="translate(${x} ${y}) rotate(${degrees})">
    <svg x=${-DIE_SIZE / 2} y=${-DIE_SIZE / 2} width=${DIE_SIZE} height=${DIE_SIZE}><${Die} value=${value} /></svg>
  </g>`;
const hand = (x, y, degrees) =>
  html`<path class="hand" d=${HAND} transform="translate(${x} ${y}) rotate(${degrees})" />`;
const arrow = (path, x, y, degrees) => html`
  <path class="way" d=${path} />
  <path class="way" d="M-8-7l8 7-8 7" transform="translate(${x} ${y}) rotate(${degrees})" />`;

const PICTURES = [
  {
    title: t`Throw, and take your hand away`,
    text: t`By hand, cup or tower. The dice must land in the picture.`,
    drawing: [
      [die(1, 92, 48, 20), die(5, 138, 40, -12), die(3, 186, 58, 35)],
      [die(2, 112, 88, -25), die(6, 156, 84, 10), die(4, 188, 112, -8)],
      [hand(58, 104, 38), arrow("M104 126L80 152", 80, 152, 133)],
    ],
  },
  {
    title: t`Leave kept dice in view`,
    text: t`Slide them to one side, and throw the rest again.`,
    drawing: [
      [die(1, 40, 40), die(5, 40, 68), arrow("M104 54H66", 66, 54, 180)],
      [die(3, 186, 48, 35), die(2, 136, 76, -25), die(6, 170, 84, 10), die(4, 200, 96, -8)],
      hand(162, 104, -8),
    ],
  },
  {
    title: t`To bank, clear them all away`,
    text: t`The next throw is then the next player’s. There is nothing to tap.`,
    drawing: [
      [die(1, 178, 112, 12), die(5, 204, 96, -20), die(5, 206, 124, 8), die(2, 180, 140, -6)],
      [hand(150, 96, -40), arrow("M60 50q50 0 76 30", 136, 80, 50)],
    ],
  },
];

export const HowToPlay = () => html`
  <ol class="how-to-play">
    ${PICTURES.map(
      ({ title, text, drawing }, index) => html`
        <li class="card stack">
          <svg viewBox="0 0 240 170" aria-hidden="true">
            <rect class="cloth-drawn" x="12" y="12" width="216" height="130" rx="12" />
            ${drawing}
          </svg>
          <h2>${index + 1}. ${title}</h2>
          <p>${text}</p>
        </li>`,
    )}
  </ol>`;
