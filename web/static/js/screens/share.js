// Bringing more screens to the table, and sending them all away.
import { AskFirst } from "../parts/dialog.js";
import { html, useState } from "../preact.js";
import { post, useView } from "../server.js";
import { notify } from "../store.js";

const Invitation = ({ role, title, links, children }) => html`
  <section class="card stack invitation">
    <h2>${title}</h2>
    <img src="/_/qr/${role}.svg?${links.resets}" alt="QR code: ${title}" />
    ${children}
    <p class="soft address">${links[role]}</p>
  </section>`;

export default function Share() {
  const [resets, setResets] = useState(0);
  const found = useView("/_/links", resets);
  const links = found && { ...found, resets }; // a new address makes the browser fetch the new QR code
  const reset = async () => {
    if (await post("/_/unpair")) notify("Every other screen must now join again.");
    setResets(resets + 1);
  };
  if (!links) return html`<h1>More screens</h1>`;
  return html`
    <h1>More screens</h1>
    <div class="columns">
      <${Invitation} role="watch" title="Watch only" links=${links}>
        <p>For a television or the players’ phones. It cannot change anything or see the camera.</p>
      <//>
      <${Invitation} role="table" title="Keep score" links=${links}>
        <p>Full control, and the camera’s picture. Or open <b>${new URL(links.table).host}</b> and type</p>
        <p class="code">${links.code}</p>
      <//>
    </div>
    <section class="card row">
      <p class="grow">When the guests have gone, make new codes. This screen stays joined.</p>
      <${AskFirst} label="Reset pairing" question="Send every other screen away" onYes=${reset} />
    </section>`;
}
