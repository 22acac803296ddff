// Ending a game early, as at bedtime. The highest total wins.
import { figure, playerOf } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { closeDialog, openDialog, store } from "../store.js";
import { t } from "../words.js";

const end = (/** @type {"now" | "round"} */ when) => tapAndClose({ type: "end_game", when });

async function bankAndEnd() {
  const banked = await tap({ type: "bank" });
  if (!banked) return;
  if (banked.game.phase === "over") closeDialog();
  else await end("now");
}

const Way = ({ title, look, onClick, children }) =>
  html`<button class=${look} onClick=${onClick}><b>${title}</b><small>${children}</small></button>`;

function EndGame(/** @type {Props} */ { game }) {
  const { why_not, after_round, now, after_bank } = game.ways_to_end;
  const { name, computer } = playerOf(game, game.player);
  const mayBank = after_bank && !computer;
  return html`
    <${Dialog} title=${t`End the game`}>
      <div class="ways">
        ${after_round && html`<${Way} title=${t`After this round`} onClick=${() => end("round")}>${t`The round is played out, and the highest total wins.`}<//>`}
        ${mayBank && html`<${Way} look="primary" title=${t`Bank ${name}’s ${figure(game.bank.points)}, and end now`} onClick=${bankAndEnd}>${after_bank}<//>`}
        ${now && html`<${Way} title=${t`End now`} onClick=${() => end("now")}>${now}<//>`}
      </div>
      ${why_not && !mayBank ? html`<p>${why_not}</p>` : html`<p class="soft">${t`It counts as a finished game. Undo takes the ending back.`}</p>`}
    <//>`;
}

/** It keeps the choices that it opened with. If play moves on meanwhile, the tap is refused as stale. */
export function openEndGame() {
  const { game } = store.snapshot;
  openDialog(() => html`<${EndGame} game=${game} />`);
}
