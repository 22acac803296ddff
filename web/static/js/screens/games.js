// Stored games: resume one, look back at it, or delete it.
import { claimVoice } from "../caller.js";
import { classes, dateAndTime, figure } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { Token } from "../parts/token.js";
import { html, useState } from "../preact.js";
import { tap, useView } from "../server.js";
import { go } from "../store.js";
import { t } from "../words.js";
import { GameFiles } from "./game-files.js";

const COMPUTERS = { easy: t`easy computer`, sensible: t`sensible computer`, best: t`best computer` };
const SHOWN_AT_FIRST = 10;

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

const Score = (/** @type {Server.ListedPlayer} */ { name, colour, total, computer, has_left }) => html`
  <li>
    <${Token} player=${{ name, colour, computer }} />
    <span><bdi>${name}</bdi>${computer && ` (${COMPUTERS[computer]})`}${has_left && ` (${t`left`})`}</span>
    <b>${figure(total)}</b>
  </li>`;

function Game(/** @type {Props} */ { listed }) {
  const winner = listed.players.find((player) => player.name === listed.winner);
  return html`
    <li class=${classes("card row listed", winner && `colour-${winner.colour}`)}>
      <div class="grow">
        <h2>${titleOf(listed)}</h2>
        ${listed.damaged && html`<p>${t`Its record cannot be read. Restoring a backup that has it brings it back.`}</p>`}
        <ul class="scores">${listed.players.map((player) => html`<${Score} ...${player} />`)}</ul>
        <p class="soft">${dateAndTime(listed.started)}${listed.rules_name && html` · <bdi>${listed.rules_name}</bdi>`}</p>
      </div>
      ${!listed.damaged && !winner && html`<button class="primary" onClick=${() => resume(listed)}>${t`Resume`}</button>`}
      ${!listed.damaged && html`<a class="button" href="#/sheet/${listed.id}">${t`Score sheet`}</a>`}
      <${AskFirst} label=${t`Delete`} question=${t`Delete for good`} onYes=${() => tap({ type: "delete_game", game: listed.id })} />
    </li>`;
}

export default function Games(/** @type {Props} */ { snapshot }) {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const games = useView("/_/games", snapshot.revision);
  return html`
    <h1>${t`Past games`}</h1>
    ${games?.length === 0 && html`<p>${t`No games yet.`}</p>`}
    <ul class="stack">
      ${games?.slice(0, shown).map((listed) => html`<${Game} key=${listed.id} listed=${listed} />`)}
    </ul>
    ${games?.length > shown && html`<button onClick=${() => setShown(2 * shown)}>${t`Older games`}</button>`}
    ${games && html`<${GameFiles} />`}`;
}
