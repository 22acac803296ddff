// What a correction would do to turns that it is not about. It lies over the dialog that the correction came from.
import { Dialog } from "../parts/dialog.js";
import { html } from "../preact.js";
import { t } from "../words.js";

/** @param {{ refusal: Refusal, choose: (choice: "change" | "keep" | null) => void }} props */
export const OtherTurns = ({ refusal, choose }) => html`
  <${Dialog} title=${refusal.error} onClose=${() => choose(null)}>
    <ul class="changes">${refusal.changes.map((change) => html`<li>${change}</li>`)}</ul>
    <button class="primary large" onClick=${() => choose("change")}>${t`Yes, change them too`}</button>
    ${refusal.can_keep && html`<button class="large" onClick=${() => choose("keep")}>${t`Keep those turns as they are`}</button>`}
    <button onClick=${() => choose(null)}>${t`Cancel`}</button>
  <//>`;
