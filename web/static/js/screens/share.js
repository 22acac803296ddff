// Bringing more screens to the table, and sending them all away.
import { AskFirst } from "../parts/dialog.js";
import { html, useState } from "../preact.js";
import { post, useView } from "../server.js";
import { notify } from "../store.js";
import { t } from "../words.js";

/** `resets` goes into the QR code's address, so that the browser fetches the new one. */
export const Invitation = (/** @type {Props} */ { role, title, links, code, resets = 0, children }) => html`
  <section class="card stack invitation">
    <h2>${title}</h2>
    <img src="/_/qr/${role}.svg?${resets}" alt=${t`QR code: ${title}`} />
    <p>${children}</p>
    <p>${t`Scan this, or open <b>${new URL(role === "watch" ? links.watch : links.table).host}</b> and type`}</p>
    <p class="code">${code}</p>
  </section>`;

export default function Share() {
  const [resets, setResets] = useState(0);
  const links = useView("/_/links", resets);
  const reset = async () => {
    if (await post("/_/unpair")) notify(t`Every other screen must now join again.`);
    setResets(resets + 1);
  };
  if (!links) return html`<h1>${t`More screens`}</h1>`;
  return html`
    <h1>${t`More screens`}</h1>
    <div class="columns">
      <${Invitation} role="watch" title=${t`Watch only`} links=${links} resets=${resets} code=${links.watch_code}>
        ${t`For a television or the players’ phones. It cannot change anything or see the camera.`}
      <//>
      <${Invitation} role="table" title=${t`Keep score`} links=${links} resets=${resets} code=${links.code}>
        ${t`For another scorekeeper. It can change any game, and see the camera’s picture.`}
      <//>
    </div>
    <section class="card row">
      <p class="grow">${t`When the guests have gone, make new codes. This screen stays joined.`}</p>
      <${AskFirst} label=${t`Reset pairing`} question=${t`Send every other screen away`} onYes=${reset} />
    </section>`;
}
