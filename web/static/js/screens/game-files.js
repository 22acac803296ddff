// Under Past games: all games out to a file, and games in from one.
import { WhoIs } from "../dialogs/who-is.js";
import { percent } from "../format.js";
import { FileButton } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { SaveButton } from "../save.js";
import { upload, useTicks, useView } from "../server.js";
import { t } from "../words.js";

const UPLOAD_MS = 600000; // a club's backup, over slow wifi
const PROGRESS_MS = 500;

/** It is drawn, and so asks the server, only while the spreadsheet is being made. */
function SpreadsheetProgress() {
  const progress = useView("/_/spreadsheet/progress", useTicks(PROGRESS_MS));
  if (!progress?.games) return t`Making the file…`;
  return t`Making the file: ${percent(progress.done / progress.games)}`;
}

export function GameFiles() {
  const [news, setNews] = useState(/** @type {Server.Imported} */ (null));
  const [gameFile, setGameFile] = useState(null); // it is sent again with the answers to any questions
  const send = async (path, file) => {
    setNews({ game: null, text: t`Reading the file…`, questions: [] });
    setNews(/** @type {Server.Imported} */ (await upload(path, file, UPLOAD_MS)));
  };
  const importGame = (file) => {
    setGameFile(file);
    return send("/_/import", file);
  };
  const answer = (answers) =>
    send(`/_/import?${new URLSearchParams({ answers: JSON.stringify(answers) })}`, gameFile);
  return html`
    <section class="card stack">
      <h2>${t`Backups and files`}</h2>
      <div class="files">
        <${SaveButton} path="/_/backup">${t`Save a backup`}<//>
        <${FileButton} onFile=${(file) => send("/_/restore", file)}>${t`Restore a backup`}<//>
        <${SaveButton} path="/_/spreadsheet" busy=${html`<${SpreadsheetProgress} />`}>${t`Save a spreadsheet`}<//>
        <${FileButton} accept=".json,application/json" onFile=${importGame}>${t`Import a game`}<//>
      </div>
      <div class="news row" role="status">
        ${news && html`<p class="grow">${news.text}</p>`}
        ${news?.game && html`<a class="button" href="#/sheet/${news.game}">${t`See it`}</a>`}
      </div>
      ${
        news?.questions.length > 0 &&
        html`<${WhoIs} whoIs=${news.questions} onAnswered=${answer} onClose=${() => setNews(null)} />`
      }
    </section>`;
}
