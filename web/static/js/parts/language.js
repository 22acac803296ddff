// Switches this screen's language. The server remembers the choice in a cookie.
import { html } from "../preact.js";
import { language, t } from "../words.js";

const NAMES = JSON.parse(document.documentElement.dataset.languages || "{}");

/** @param {{ target: HTMLSelectElement }} event */
function choose({ target }) {
  location.search = `?language=${target.value}`;
}

export const LanguageChoice = () => html`
  <select class="language" aria-label=${t`Language`} onChange=${choose}>
    ${Object.entries(NAMES).map(([code, name]) => html`<option value=${code} lang=${code} selected=${code === language}>${name}</option>`)}
  </select>`;
