// The score sheet of the live game or a stored one, turn by turn.
import { openReview } from "../dialogs/review.js";
import { classes, dateAndTime, figure, signed } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { Token } from "../parts/token.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../preact.js";
import { SaveButton } from "../save.js";
import { get, tap, useAsking } from "../server.js";
import { store, update, watchOnly } from "../store.js";
import { t } from "../words.js";
import { Chart } from "./chart.js";
import { Turn } from "./turn.js";

const SKIPPED = { outcome: "skipped" };
const NEAR_THE_END = 8; // pixels

/** The sheet with its players in their columns, and a row of turns for each round. */
function laidOut(/** @type {Sheet} */ sheet) {
  const rows = sheet.rounds.map(({ skipped }) =>
    sheet.columns.map((id) => (skipped.includes(id) ? SKIPPED : null)),
  );
  for (const turn of sheet.turns) rows[turn.round][sheet.columns.indexOf(turn.player)] = turn;
  return [{ ...sheet, players: sheet.columns.map((id) => sheet.players[id]) }, rows];
}

/** The sheet, or why there is none. While the game's computer is out of reach, the last one stays. */
function useSheet(id, revision) {
  const [found, setFound] = useState(/** @type {{ sheet?: Sheet, why?: string }} */ ({}));
  const show = (/** @type {Sheet} */ sheet) => {
    setFound(sheet ? { sheet } : { why: store.notice });
    if (!sheet) update({ notice: null });
  };
  useAsking(() => (store.lost ? null : get("/_/sheet", id && { game: id })), show, [
    id,
    revision,
    store.lost,
  ]);
  return found;
}

const Missing = ({ why }) => html`
  <h1>${t`Score sheet`}</h1>
  ${why && html`<p role="alert">${why}</p>`}
  ${why && !watchOnly && html`<div class="row"><a class="button primary" href="#/games">${t`Past games`}</a></div>`}`;

function gain(/** @type {Props["turn"]} */ turn) {
  if (turn.outcome === "playing") return "…";
  if (turn.points) return signed(turn.points);
  return turn.outcome === "win" ? "★" : "✕";
}

function Cell(/** @type {Props} */ { turn, onOpen }) {
  if (!turn) return html`<td />`;
  if (turn === SKIPPED) return html`<td class="skipped">${t`skipped`}</td>`;
  const marked = turn.questions.length > 0;
  const Tag = onOpen ? "button" : "div";
  return html`
    <td>
      <${Tag} class=${classes("turn-score", turn.points <= 0 && "nothing", marked && "marked")} title=${turn.text}
        aria-label=${onOpen && `${turn.text}; ${t`total ${figure(turn.total)}`}${marked ? `; ${t`in question`}` : ""}`} onClick=${onOpen && (() => onOpen(turn.id))}>
        <span>${turn.rolled_on ? "↪ " : ""}${gain(turn)}${marked && " ?"}</span><b>${figure(turn.total)}</b>
      <//>
    </td>`;
}

/** A row for each total that was adjusted in this round or, with none, before the first. */
function Adjusted(/** @type {Props} */ { sheet, round }) {
  const within = (/** @type {Sheet["adjustments"][0]} */ { after }) =>
    after ? round?.includes(sheet.turns[after - 1]) : !round;
  return sheet.adjustments.filter(within).map(
    ({ player, points }) => html`
      <tr class="adjusted">
        <th scope="row">${t`Adjusted`}</th>${sheet.players.map(({ id }) => html`<td>${id === player && signed(points)}</td>`)}
      </tr>`,
  );
}

const Heading = (/** @type {{ player: Sheet["players"][0] }} */ { player }) => html`
  <th scope="col" class=${player.has_left ? "left" : ""}>
    <${Token} player=${player} /><bdi>${player.name}</bdi>${player.has_left && html`<small>${t`left`}</small>`}
  </th>`;

function Turns(/** @type {Props} */ { sheet, rounds, onOpen }) {
  const list = useRef();
  const atTheEnd = useRef(true);
  // A sheet that shows the latest round goes on doing so. One that was scrolled away is left where it is.
  useLayoutEffect(() => {
    if (atTheEnd.current) list.current.scrollTop = list.current.scrollHeight;
  }, [sheet]);
  const scrolled = ({ target }) => {
    atTheEnd.current = target.scrollHeight - target.scrollTop - target.clientHeight < NEAR_THE_END;
  };
  return html`
  <div ref=${list} class="card scrolls" tabindex="0" role="region" aria-label=${t`Turns`} onScroll=${scrolled}>
    <table class="sheet" style=${{ "--players": sheet.players.length }}>
      <thead><tr>
        <th scope="col">${t`Round`}</th>
        ${sheet.players.map((player) => html`<${Heading} player=${player} />`)}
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
        <th scope="row">${t`Total`}</th>
        ${sheet.players.map((player) => html`<td>${player.id === sheet.winner && "★ "}${figure(player.total)}</td>`)}
      </tr></tfoot>
    </table>
  </div>`;
}

const Tools = (/** @type {Props} */ { sheet: { id, coached } }) => html`
  ${coached && html`<button onClick=${() => openReview(id)}>${t`Costliest decisions`}</button>`}
  <details>
    <summary>${t`Save this game as a file`}</summary>
    <div class="row">
      <${SaveButton} path="/api/games/${id}.json">${t`Export JSON`}<//>
      <${SaveButton} path="/_/games/${id}.csv">${t`Export CSV`}<//>
    </div>
  </details>`;

/** A game that is not on the table is a record, so undoing any of it takes a second tap. */
function UndoAndRedo(/** @type {Props} */ { sheet, isLive }) {
  const undo = () => tap({ type: "undo", game: sheet.id });
  const undoButton = isLive
    ? html`<button onClick=${undo}>${sheet.undo}</button>`
    : html`<${AskFirst} label=${sheet.undo} question=${t`Change this past game`} onYes=${undo} />`;
  return html`
    ${sheet.redo && html`<button onClick=${() => tap({ type: "redo", game: sheet.id })}>${sheet.redo}</button>`}
    ${sheet.undo && undoButton}`;
}

/** A turn goes by the id of its first throw, which changes when a missed throw is put before that one. */
const turnWith = (/** @type {Sheet} */ sheet, id) =>
  sheet.turns.filter((turn) => turn.id === id).pop() ??
  sheet.turns.find((turn) => turn.throws.some((thrown) => thrown.id === id));

/** With more players the turns take more of the width, and at last all of it. */
function widthOf(/** @type {Sheet} */ { players }) {
  if (players.length > 7) return "full";
  return players.length > 4 && "crowded";
}

export default function Sheet(/** @type {Props} */ { id, snapshot: { game, revision } }) {
  const { sheet, why } = useSheet(id, revision);
  const [opened, setOpened] = useState(null);
  // A long game has hundreds of cells, which need no redrawing when only the rest of the page changes.
  const drawn = useMemo(() => {
    if (!sheet) return null;
    const [ordered, rounds] = laidOut(sheet);
    return html`
      <div class=${classes("race", widthOf(sheet))}>
        <${Turns} sheet=${ordered} rounds=${rounds} onOpen=${watchOnly ? null : setOpened} />
        <div class="stack">
          <${Chart} sheet=${ordered} rounds=${rounds} />
          ${!watchOnly && html`<${Tools} sheet=${sheet} />`}
        </div>
      </div>`;
  }, [sheet]);
  if (!sheet) return html`<${Missing} why=${why} />`;
  const turn = turnWith(sheet, opened);
  return html`
    <div class="row">
      <div class="grow">
        <h1>${t`Score sheet`}</h1>
        <p class="soft">${dateAndTime(sheet.started)} · <bdi>${sheet.rules_name}</bdi></p>
      </div>
      ${!watchOnly && html`<${UndoAndRedo} sheet=${sheet} isLive=${sheet.id === game?.id} />`}
    </div>
    <p class="soft">${t`✕ scored nothing · ↪ rolled on · ? in question`}${!watchOnly && ` · ${t`Tap any turn to put it right.`}`}</p>
    ${sheet.note && html`<p class="banner asking">${sheet.note}</p>`}
    ${drawn}
    ${turn && html`<${Turn} sheet=${sheet} turn=${turn} onClose=${() => setOpened(null)} />`}`;
}
