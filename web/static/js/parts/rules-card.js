import { figure } from "../format.js";
import { html } from "../preact.js";
import { t } from "../words.js";
import { Dice } from "./dice.js";

const Line = (/** @type {Props} */ { line }) => html`
  <li>
    <span>${line.text}${line.our_call && html` <em class="reading">${t`our reading`}</em>`}</span>
    ${line.dice.length > 0 && html`<${Dice} faces=${line.dice} />`}
    ${line.points !== null && html`<b>${figure(line.points)}</b>`}
  </li>`;

export const RulesCard = (/** @type {Props} */ { card }) => html`
  <div class="rules-card">
    ${card.map(
      (section) => html`
        <section><h3>${section.title}</h3><ul>${section.lines.map((line) => html`<${Line} line=${line} />`)}</ul></section>`,
    )}
    <p class="soft">${t`${html`<em class="reading">${t`our reading`}</em>`} marks what the usual telling of the game leaves open.`}</p>
  </div>`;
