// Stored games: resume, look back, delete, or bring one in from a file.
import { claimVoice } from "../caller.js";
import { figure } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { FileButton } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { tap, upload, useView } from "../server.js";
import { accept, go } from "../store.js";

const AT_A_TIME = 20;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function resume(game) {
  if (!game.live && !(await tap({ type: "resume", game: game.id }))) return;
  go("");
  claimVoice();
}

async function importGame(file) {
  const snapshot = await upload("/_/import", file);
  if (!snapshot) return;
  accept(snapshot);
  go("");
}

const Game = ({ game, onDelete }) => html`
  <li class="card row">
    <div class="grow">
      <h2>${game.winner === null ? (game.live ? "In play" : "Unfinished") : html`★ <bdi>${game.winner}</bdi> won`}</h2>
      <p>${game.players.map(({ name, total, computer }, seat) => html`${seat > 0 && " · "}<bdi>${name}</bdi>${computer && ` (${computer} computer)`} <b>${figure(total)}</b>`)}</p>
      <p class="soft">${dates.format(1000 * game.started)} · <bdi>${game.rules_name}</bdi></p>
    </div>
    ${game.winner === null && html`<button class="primary" onClick=${() => resume(game)}>Resume</button>`}
    <a class="button" href="#/sheet/${game.id}">Score sheet</a>
    <${AskFirst} label="Delete" question="Delete for good" onYes=${onDelete} />
  </li>`;

export default function Games({ snapshot }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const [deleted, setDeleted] = useState(0);
  const games = useView("/_/games", `${snapshot.state} ${deleted}`);
  const remove = async (game) => {
    await tap({ type: "delete_game", game: game.id });
    setDeleted((count) => count + 1);
  };
  return html`
    <div class="row">
      <h1 class="grow">Past games</h1>
      <${FileButton} accept=".json,application/json" onFile=${importGame}>Import a game<//>
    </div>
    ${games?.length === 0 && html`<p>No games yet.</p>`}
    <ul class="stack">
      ${games?.slice(0, shown).map((game) => html`<${Game} key=${game.id} game=${game} onDelete=${() => remove(game)} />`)}
    </ul>
    ${games?.length > shown && html`<button onClick=${() => setShown(2 * shown)}>Older games</button>`}`;
}
