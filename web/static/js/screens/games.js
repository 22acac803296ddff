// Stored games: resume, look back, delete, and take them out and in.
import { claimVoice } from "../caller.js";
import { dateAndTime, figure } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { FileButton } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { tap, upload, useView } from "../server.js";
import { go } from "../store.js";
import { t } from "../words.js";

const COMPUTERS = { easy: t`easy computer`, sensible: t`sensible computer`, best: t`best computer` };
const AT_A_TIME = 20;
const UPLOAD_MS = 600000; // a club's backup, over slow wifi

async function resume(game) {
  if (!game.live && !(await tap({ type: "resume", game: game.id }))) return;
  go("");
  claimVoice();
}

function titleOf({ damaged, winner, live }) {
  if (damaged) return t`Damaged`;
  if (winner !== null) return t`★ ${html`<bdi>${winner}</bdi>`} won`;
  return live ? t`In play` : t`Unfinished`;
}

const Score = ({ name, total, computer, left }) =>
  html`<bdi>${name}</bdi>${computer && ` (${COMPUTERS[computer]})`}${left && ` (${t`left`})`}\u00a0<b>${figure(total)}</b>`;

const Game = ({ game, onDelete }) => html`
  <li class="card row">
    <div class="grow">
      <h2>${titleOf(game)}</h2>
      ${game.damaged && html`<p>${t`Its record cannot be read. Restoring a backup that has it brings it back.`}</p>`}
      <p>${game.players.map((player, seat) => html`${seat > 0 && " · "}<${Score} ...${player} />`)}</p>
      <p class="soft">${dateAndTime(game.started)}${game.rules_name && html` · <bdi>${game.rules_name}</bdi>`}</p>
    </div>
    ${!game.damaged && game.winner === null && html`<button class="primary" onClick=${() => resume(game)}>${t`Resume`}</button>`}
    ${!game.damaged && html`<a class="button" href="#/sheet/${game.id}">${t`Score sheet`}</a>`}
    <${AskFirst} label=${t`Delete`} question=${t`Delete for good`} onYes=${onDelete} />
  </li>`;

export default function Games({ snapshot }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const [changes, setChanges] = useState(0);
  const [news, setNews] = useState(null);
  const games = useView("/_/games", `${snapshot.state} ${changes}`);
  const changed = (told) => {
    setNews(told);
    setChanges((count) => count + 1);
  };
  const remove = (game) => tap({ type: "delete_game", game: game.id }).then(() => changed(null));
  const bringIn = (path) => async (file) => {
    setNews({ text: t`Reading the file…` });
    changed(await upload(path, file, UPLOAD_MS));
  };
  return html`
    <h1>${t`Past games`}</h1>
    <div class="files">
      <a class="button" download href="/_/spreadsheet">${t`Save a spreadsheet`}</a>
      <a class="button" download href="/_/backup">${t`Save a backup`}</a>
      <${FileButton} accept=".json,application/json" onFile=${bringIn("/_/import")}>${t`Import a game`}<//>
      <${FileButton} onFile=${bringIn("/_/restore")}>${t`Restore a backup`}<//>
    </div>
    <div class="news row" role="status">
      ${news && html`<p class="grow">${news.text}</p>`}
      ${news?.game && html`<a class="button" href="#/sheet/${news.game}">${t`See it`}</a>`}
    </div>
    ${games?.length === 0 && html`<p>${t`No games yet.`}</p>`}
    <ul class="stack">
      ${games?.slice(0, shown).map((game) => html`<${Game} key=${game.id} game=${game} onDelete=${() => remove(game)} />`)}
    </ul>
    ${games?.length > shown && html`<button onClick=${() => setShown(2 * shown)}>${t`Older games`}</button>`}`;
}
