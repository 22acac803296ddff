// The coach's look back over the live game.
import { playerOf } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Token } from "../parts/token.js";
import { html, useRef } from "../preact.js";
import { useView } from "../server.js";
import { openDialog } from "../store.js";

function Review({ snapshot: { game, serial } }) {
  // The answer is null while the coach is solving these rules. A new snapshot follows when it has.
  const asked = useRef({ serial, answered: false }).current;
  if (!asked.answered) asked.serial = serial;
  const decisions = useView("/_/review", asked.serial);
  asked.answered = Boolean(decisions);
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

export const openReview = () =>
  openDialog((snapshot) => snapshot.game && html`<${Review} snapshot=${snapshot} />`);
