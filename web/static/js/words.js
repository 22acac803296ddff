// The page's own words in this screen's language. English is the source, and needs no catalogue.
// plain.js imports it, so it keeps to the syntax of Chromium 79.
import { html } from "./preact.js";

const inBrowser = typeof document !== "undefined"; // the pure modules are also tested under Node
const spoken = inBrowser ? navigator.languages : [];

export const language = inBrowser ? document.documentElement.lang : "en";
/** With the browser's region where it speaks the same language: for dates, and for the caller's accent. */
export const locale = spoken.find((tag) => tag.split("-")[0] === language) || language;

/** @type {Record<string, any>} */
const messages = Reflect.get(globalThis, "messages") || {};
const plurals = new Intl.PluralRules(language);

/**
 * Text, or a list of nodes if a value is one or a part is in bold.
 * @type {(wording: string, values: any[]) => any}
 */
function filled(wording, values) {
  const parts = wording.split(/(\{\d+\}|<b>.*?<\/b>)/).map((part) => {
    if (part.startsWith("<b>")) return html`<b>${filled(part.slice(3, -4), values)}</b>`;
    return /^\{\d+\}$/.test(part) ? values[Number(part.slice(1, -1))] : part;
  });
  return parts.some((part) => part && typeof part === "object") ? parts : parts.join("");
}

/** Tags a template as a message. In the catalogue its values are {0}, {1} and so on. */
export function t(parts, ...values) {
  const wording = parts.reduce((whole, part, index) => `${whole}{${index - 1}}${part}`);
  return filled(messages[wording] || wording, values);
}

/** A message whose form depends on a count, which is its {0}. */
export function counted(one, many, count) {
  const forms = messages[one] || { one };
  return filled(forms[plurals.select(count)] || forms.other || many, [count.toLocaleString(language)]);
}
