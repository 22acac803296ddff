// Raising or lowering a total: a head start, or a house rule that the table does not know.
import { figure, playerOf } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { typedPoints } from "../parts/fields.js";
import { html, useState } from "../preact.js";
import { notify, openDialog } from "../store.js";
import { t } from "../words.js";

const USUAL = [100, 500, 1000];

function Adjust(/** @type {Props} */ { player }) {
  const [text, setText] = useState("");
  const send = (sign) => {
    const points = typedPoints(text.trim().replace(/^[-+−]/, ""));
    if (typeof points !== "number" || !points || points % 50)
      return notify(t`Type the points, in steps of 50.`);
    return tapAndClose({ type: "adjust", player: player.id, points: sign * points });
  };
  return html`
    <${Dialog} title=${t`Adjust ${player.name}’s total`}>
      <p>${t`It stands at <b>${figure(player.total)}</b>. This takes no turn, shows on the sheet, and can be undone.`}</p>
      <label>${t`Points`}
        <input inputmode="numeric" autocomplete="off" value=${text} onInput=${({ target }) => setText(target.value)} />
      </label>
      <div class="row">
        ${USUAL.map((points) => html`<button class="grow" onClick=${() => setText(figure(points))}>${figure(points)}</button>`)}
      </div>
      <div class="row">
        <button class="grow large" onClick=${() => send(-1)}>${t`Take off`}</button>
        <button class="grow large" onClick=${() => send(1)}>${t`Add on`}</button>
      </div>
    <//>`;
}

export const openAdjust = (id) =>
  openDialog(({ game }) => game && playerOf(game, id) && html`<${Adjust} player=${playerOf(game, id)} />`);
