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

async function resume(/** @type {Props["listed"]} */ listed) {
  if (!listed.live && !(await tap({ type: "resume", game: listed.id }))) return;
  go("");
  claimVoice();
}

function titleOf(/** @type {Props["listed"]} */ { damaged, winner, live }) {
  if (damaged) return t`Damaged`;
  if (winner !== null) return t`★ ${html`<bdi>${winner}</bdi>`} won`;
  return live ? t`In play` : t`Unfinished`;
}

const Score = (/** @type {Props["listed"]["players"][0]} */ { name, total, computer, left }) =>
  html`<bdi>${name}</bdi>${computer && ` (${COMPUTERS[computer]})`}${left && ` (${t`left`})`}\u00a0<b>${figure(total)}</b>`;

const Game = (/** @type {Props} */ { listed, onDelete }) => html`
  <li class="card row">
    <div class="grow">
      <h2>${titleOf(listed)}</h2>
      ${listed.damaged && html`<p>${t`Its record cannot be read. Restoring a backup that has it brings it back.`}</p>`}
      <p>${listed.players.map((player, seat) => html`${seat > 0 && " · "}<${Score} ...${player} />`)}</p>
      <p class="soft">${dateAndTime(listed.started)}${listed.rules_name && html` · <bdi>${listed.rules_name}</bdi>`}</p>
    </div>
    ${!listed.damaged && listed.winner === null && html`<button class="primary" onClick=${() => resume(listed)}>${t`Resume`}</button>`}
    ${!listed.damaged && html`<a class="button" href="#/sheet/${listed.id}">${t`Score sheet`}</a>`}
    <${AskFirst} label=${t`Delete`} question=${t`Delete for good`} onYes=${onDelete} />
  </li>`;

export default function Games(/** @type {Props} */ { snapshot }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const [changes, setChanges] = useState(0);
  const [news, setNews] = useState(/** @type {Answer<"/_/import">} */ (null));
  const games = useView("/_/games", `${snapshot.state} ${changes}`);
  const changed = (told) => {
    setNews(told);
    setChanges((count) => count + 1);
  };
  const remove = (game) => tap({ type: "delete_game", game }).then(() => changed(null));
  const bringIn = (path) => async (file) => {
    setNews({ game: null, text: t`Reading the file…` });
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
      ${games?.slice(0, shown).map((listed) => html`<${Game} key=${listed.id} listed=${listed} onDelete=${() => remove(listed.id)} />`)}
    </ul>
    ${games?.length > shown && html`<button onClick=${() => setShown(2 * shown)}>${t`Older games`}</button>`}`;
}
