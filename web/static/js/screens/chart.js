// The race: every player's total, round by round. Each line ends in its player's initial.
import { figure, range } from "../format.js";
import { initial } from "../parts/token.js";
import { html } from "../preact.js";
import { t } from "../words.js";

const MARGIN = { left: 62, top: 22, bottom: 26 };
const MARKER = 12;
const GRID_LINES = 5;

/** Markers that would hide one another step to the right. */
function markerColumns(heights) {
  const placed = [];
  for (const y of heights) {
    let column = 0;
    while (placed.some((other) => other.column === column && Math.abs(other.y - y) < 2 * MARKER)) column += 1;
    placed.push({ y, column });
  }
  return placed.map((marker) => marker.column);
}

/** A player's total before the first round, and after each. `column` is their place in each round. */
function totalsOf(/** @type {Sheet} */ sheet, /** @type {Props["rounds"]} */ rounds, column) {
  const player = sheet.players[column];
  const headStarts = sheet.adjustments.filter((each) => each.player === player.id && each.after === 0);
  const totals = [headStarts.reduce((sum, each) => sum + each.points, 0)];
  for (const round of rounds) totals.push(round[column]?.total ?? totals.at(-1));
  return [...totals.slice(0, -1), player.total]; // it may have been adjusted since
}

export function Chart(/** @type {Props} */ { sheet, rounds }) {
  const { players, rules } = sheet;
  const width = Math.min(players.length > 4 ? 400 : 520, innerWidth);
  const height = 0.85 * width;
  const totals = players.map((_, column) => totalsOf(sheet, rounds, column));
  const lowest = Math.min(0, ...totals.flat());
  const highest = Math.max(1, ...totals.flat());
  // Fixed rounds have no target, so the grid goes up to a round figure above the leader.
  const target = rules.rounds ? 1000 * Math.ceil(highest / 1000) : rules.target;
  const top = Math.max(target, highest);
  const y = (total) => MARGIN.top + ((top - total) / (top - lowest)) * (height - MARGIN.top - MARGIN.bottom);
  const columns = markerColumns(totals.map((line) => y(line.at(-1))));
  const right = width - 2 * MARKER * (Math.max(...columns) + 0.6);
  const x = (round) => MARGIN.left + (round / Math.max(1, rounds.length)) * (right - MARGIN.left);
  const grid = range(GRID_LINES + 1).map((step) => (target * step) / GRID_LINES);
  return html`
    <svg class="card chart" viewBox="0 0 ${width} ${height}" role="img"
      aria-label=${t`The race, round by round. The table of turns has the same figures.`}>
      ${grid.map(
        (total) => html`
          <line class=${total === target && !rules.rounds ? "goal-line" : ""} x1=${MARGIN.left} x2=${right} y1=${y(total)} y2=${y(total)} />
          <text x=${MARGIN.left - 8} y=${y(total) + 5} text-anchor="end">${figure(total)}</text>`,
      )}
      <text x=${right - MARKER - 4} y=${height - 4} text-anchor="end">${t`round ${rounds.length}`}</text>
      ${players.map(
        ({ colour }, seat) => html`
          <polyline class="colour-${colour}" points=${totals[seat].map((total, round) => `${x(round)},${y(total)}`).join(" ")} />`,
      )}
      ${players.map(
        ({ colour, name }, seat) => html`
          <g class="colour-${colour}" transform="translate(${right + 2 * MARKER * columns[seat]} ${y(totals[seat].at(-1))})">
            <circle r=${MARKER} /><text y="5" text-anchor="middle">${initial(name)}</text>
          </g>`,
      )}
    </svg>`;
}
