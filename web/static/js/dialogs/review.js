// The coach's look back over the live game.
import { playerOf } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { useTicks, useView } from "../server.js";
import { openDialog } from "../store.js";

const ASK_AGAIN_MS = 2000; // the answer is null while the coach is still solving these rules

function Review({ game }) {
  const decisions = useView("/_/review", useTicks(ASK_AGAIN_MS));
  const token = (player) => player && html`<${Token} player=${player} />`;
  return html`
    <${Dialog} title="Costliest decisions">
      ${!decisions && html`<p role="status">The coach is working it out. The first time, this can take a minute.</p>`}
      ${decisions?.length === 0 && html`<p>The coach finds nothing to fault.</p>`}
      <ol class="lines">
        ${decisions?.map(
          ({ player, text }) =>
            html`<li class="line">${token(playerOf(game, player))}<span class="grow">${text}</span></li>`,
        )}
      </ol>
    <//>`;
}

export const openReview = () => openDialog(({ game }) => game && html`<${Review} game=${game} />`);
