// The coach's look back over a game.
import { Dialog } from "../parts/dialog.js";
import { Token } from "../parts/token.js";
import { html, useRef } from "../preact.js";
import { useView } from "../server.js";
import { openDialog } from "../store.js";
import { t } from "../words.js";

function Review({ id, serial }) {
  // It is not ready while the coach is solving these rules. A new snapshot follows when it has.
  const asked = useRef({ serial, answered: false }).current;
  if (!asked.answered) asked.serial = serial;
  const review = useView("/_/review", asked.serial, { game: id });
  asked.answered = Boolean(review?.ready);
  return html`
    <${Dialog} title=${t`Costliest decisions`}>
      ${review?.ready === false && html`<p role="status">${t`The coach is working it out. The first time, this can take a minute.`}</p>`}
      <ol class="lines">
        ${review?.decisions.map(
          (decision) =>
            html`<li class="line"><${Token} player=${decision} /><span class="grow">${decision.text}</span></li>`,
        )}
      </ol>
      ${review?.note && html`<p>${review.note}</p>`}
    <//>`;
}

export const openReview = (id) => openDialog(({ serial }) => html`<${Review} id=${id} serial=${serial} />`);
