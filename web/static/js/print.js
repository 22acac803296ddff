// A blank score sheet for pencil and paper. Points are crossed off, so nobody adds anything up.
import { bustWord, figure, goalOf, range } from "./format.js";
import { Dice } from "./parts/dice.js";
import { html, render } from "./preact.js";
import { get, post } from "./server.js";
import { store } from "./store.js";
import { t } from "./words.js";

const BOX = 100; // in two halves of 50
const BOXES_A_ROW = 10;
const ROWS_A_PAGE = 48; // of boxes and name lines, under the rules, on the shorter of A4 and Letter
const NAME_ROWS = 2;
const COLUMNS = 5; // players on a sheet of fixed rounds
const ROUNDS_A_PAGE = 35; // the rows share the page, and with more they would be too low to write in

async function rulesInForce() {
  const game = (await get("/_/snapshot"))?.game;
  if (game) return { name: game.rules_name, rules: game.rules, card: game.card };
  const setup = await get("/_/setup");
  return setup && post("/_/rules", setup.last_rules);
}

const Track = (/** @type {Props} */ { rules }) => html`
  <section class="track">
    <p class="player">
      <span>${t`Name`}</span>
      ${rules.opening > 0 && html`<span>${t`☐ Down (${figure(rules.opening)} in one turn)`}</span>`}
      ${rules.three_busts > 0 && html`<span>${t`☐ ☐ ☐ ${bustWord(rules)} in a row`}</span>`}
    </p>
    <div class="boxes" aria-hidden="true">
      ${range(Math.ceil(rules.target / BOX), 1).map((box) => {
        const points = Math.min(box * BOX, rules.target);
        return html`<span class=${points % BOX ? "half" : ""}>${figure(points)}</span>`;
      })}
    </div>
  </section>`;

// Fixed rounds have no total to cross off towards, so each turn is written down.
const Rounds = (/** @type {Props} */ { rules }) => html`
  <table class="rounds">
    <thead>
      <tr><th>${t`Name`}</th>${range(COLUMNS).map(() => html`<td colspan="2" />`)}</tr>
      <tr><th>${t`Round`}</th>${range(COLUMNS).map(() => html`<th>${t`Turn`}</th><th>${t`Total`}</th>`)}</tr>
    </thead>
    <tbody style=${{ "--rounds": Math.min(rules.rounds, ROUNDS_A_PAGE) }}>
      ${range(rules.rounds, 1).map((round) => html`<tr><th>${round}</th>${range(2 * COLUMNS).map(() => html`<td />`)}</tr>`)}
    </tbody>
  </table>`;

function howToMark(/** @type {Rules} */ rules) {
  if (rules.rounds) return t`Write down each turn’s points and the new total.`;
  const crossing = t`Cross off a box for each 100 that you bank, half a box for 50, and a row for 1,000. Your last box is your total.`;
  return rules.three_busts || rules.blank_penalty ? `${crossing} ${t`Rub out what you lose.`}` : crossing;
}

function Paper(/** @type {Props} */ { name, rules, card }) {
  const rows = Math.ceil(rules.target / BOX / BOXES_A_ROW) + NAME_ROWS;
  const tracks = rules.rounds ? COLUMNS : Math.max(1, Math.floor(ROWS_A_PAGE / rows));
  const fits = rules.rounds ? rules.rounds <= ROUNDS_A_PAGE : rows <= ROWS_A_PAGE;
  const lines = card.flatMap((section) => section.lines);
  const scoring = lines.filter((line) => line.points !== null);
  const others = lines.filter((line) => line.points === null).map((line) => line.text);
  return html`
    <nav class="row" aria-label=${t`Printing`}>
      <a class="button" href="/">${t`Back to the table`}</a>
      <button class="primary" onClick=${() => print()}>${t`Print`}</button>
      <span>
        ${fits ? t`Fits one page of A4 or Letter.` : t`This game takes more than one page.`}
        ${" "}${t`One sheet serves ${tracks}; print more copies for more players.`}
      </span>
    </nav>
    <main class="paper">
      <h1>${name}: ${goalOf(rules)}</h1>
      <p>${howToMark(rules)}</p>
      <ul class="scoring">
        ${scoring.map((line) => html`<li><${Dice} faces=${line.dice} /><span>${line.text}</span><b>${figure(line.points)}</b></li>`)}
      </ul>
      <p class="small-print">${others.join(" ")}</p>
      ${rules.rounds ? html`<${Rounds} rules=${rules} />` : range(tracks).map(() => html`<${Track} rules=${rules} />`)}
    </main>`;
}

const found = await rulesInForce();
render(
  found ? html`<${Paper} ...${found} />` : html`<main><h1>${store.notice}</h1></main>`,
  document.getElementById("app"),
);
