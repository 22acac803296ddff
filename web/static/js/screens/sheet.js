// The score sheet of the live game or a stored one, turn by turn.
import { openReview } from "../dialogs/review.js";
import { classes, figure } from "../format.js";
import { Token } from "../parts/token.js";
import { html, useMemo, useState } from "../preact.js";
import { tap, useView } from "../server.js";
import { watchOnly } from "../store.js";
import { Chart } from "./chart.js";
import { Turn } from "./turn.js";

/** Rows of turns by column. A new row starts whenever play comes round again. */
function roundsOf({ players, turns }) {
  const rounds = [];
  let before = players.length;
  for (const turn of turns) {
    const column = players.findIndex((player) => player.id === turn.player);
    if (column <= before) rounds.push(Array(players.length).fill(null));
    rounds.at(-1)[column] = turn;
    before = column;
  }
  return rounds;
}

function gain(turn) {
  if (turn.outcome === "playing") return "…";
  if (turn.points) return turn.points > 0 ? `+${figure(turn.points)}` : figure(turn.points);
  return turn.outcome === "win" ? "★" : "✕";
}

function Cell({ turn, onOpen }) {
  if (!turn) return html`<td />`;
  const marked = turn.questions.length > 0;
  const Tag = onOpen ? "button" : "div";
  return html`
    <td>
      <${Tag} class=${classes("turn-score", turn.points <= 0 && "nothing", marked && "marked")} title=${turn.text}
        aria-label=${onOpen && `${turn.text}; total ${figure(turn.total)}${marked ? "; in question" : ""}`} onClick=${onOpen && (() => onOpen(turn.id))}>
        <span>${turn.rolled_on ? "↪ " : ""}${gain(turn)}${marked && " ?"}</span><b>${figure(turn.total)}</b>
      <//>
    </td>`;
}

/** A row for each total that was adjusted in this round or, with none, before the first. */
function Adjusted({ sheet, round }) {
  const within = ({ after }) => (after ? round?.includes(sheet.turns[after - 1]) : !round);
  const signed = (points) => (points > 0 ? `+${figure(points)}` : figure(points));
  return sheet.adjustments.filter(within).map(
    ({ player, points }) => html`
      <tr class="adjusted">
        <th scope="row">Adjusted</th>${sheet.players.map(({ id }) => html`<td>${id === player && signed(points)}</td>`)}
      </tr>`,
  );
}

const toLatest = (list) => list?.scrollTo(0, list.scrollHeight);

const Turns = ({ sheet, rounds, onOpen }) => html`
  <div ref=${toLatest} class="card scrolls" tabindex="0" role="region" aria-label="Turns">
    <table class="sheet">
      <thead><tr>
        <th scope="col">Round</th>
        ${sheet.players.map((player) => html`<th scope="col"><${Token} player=${player} /><bdi>${player.name}</bdi></th>`)}
      </tr></thead>
      <tbody>
        <${Adjusted} sheet=${sheet} />
        ${rounds.map(
          (round, index) => html`
            <tr><th scope="row">${index + 1}</th>${round.map((turn) => html`<${Cell} turn=${turn} onOpen=${onOpen} />`)}</tr>
            <${Adjusted} sheet=${sheet} round=${round} />`,
        )}
      </tbody>
      <tfoot><tr>
        <th scope="row">Total</th>
        ${sheet.players.map((player) => html`<td>${player.id === sheet.winner && "★ "}${figure(player.total)}</td>`)}
      </tr></tfoot>
    </table>
  </div>`;

export default function Sheet({ id, snapshot: { game, state } }) {
  const sheet = useView(id ? `/_/sheet?game=${encodeURIComponent(id)}` : "/_/sheet", state);
  const [opened, setOpened] = useState(null);
  const editable = !watchOnly;
  // A long game has hundreds of cells, and the camera's state redraws the page several times a second.
  const drawn = useMemo(() => {
    const rounds = sheet && roundsOf(sheet);
    return (
      sheet &&
      html`
        <div class=${classes("columns", sheet.players.length > 4 && "single")}>
          <${Chart} sheet=${sheet} rounds=${rounds} />
          <${Turns} sheet=${sheet} rounds=${rounds} onOpen=${editable ? setOpened : null} />
        </div>`
    );
  }, [sheet, editable]);
  if (!sheet) return html`<h1>Score sheet</h1>`;
  const turn = sheet.turns.filter((other) => other.id === opened).pop();
  const live = sheet.id === game?.id;
  return html`
    <div class="row">
      <h1 class="grow">Score sheet <small class="soft"><bdi>${sheet.rules_name}</bdi></small></h1>
      ${editable && sheet.undo && html`<button onClick=${() => tap({ type: "undo", game: sheet.id })}>${sheet.undo}</button>`}
      ${editable && live && html`<button onClick=${openReview}>Costliest decisions</button>`}
      ${!watchOnly && ["json", "csv"].map((kind) => html`<a class="button" download href="/api/games/${sheet.id}.${kind}">Export ${kind.toUpperCase()}</a>`)}
    </div>
    <p class="soft">✕ scored nothing · ↪ rolled on · ? in question${editable && " · Tap any turn to put it right."}</p>
    ${sheet.note && html`<p class="banner asking">${sheet.note}</p>`}
    ${drawn}
    ${turn && html`<${Turn} sheet=${sheet} turn=${turn} onClose=${() => setOpened(null)} />`}`;
}
