// Form controls that several screens share.
import { sameValue } from "../format.js";
import { html, useState } from "../preact.js";
import { t } from "../words.js";

/** One of a few choices, as a row of buttons. */
export const Choices = ({ label, choices, value, onChoose }) => html`
  <div class="row choices" role="group" aria-label=${label}>
    ${choices.map(
      (choice) => html`
        <button type="button" aria-pressed=${sameValue(choice.value, value)}
          onClick=${() => onChoose(choice.value)}>${choice.label}</button>`,
    )}
  </div>`;

export const Switch = ({ on, onChange, children }) => html`
  <button type="button" class="switch" role="switch" aria-checked=${on} onClick=${() => onChange(!on)}>
    ${children}<span class="knob" aria-hidden="true" data-words=${on ? t`On` : t`Off`} />
  </button>`;

/**
 * One field and its button. The field goes back to `start` if `onSubmit` resolves to something true.
 * `typed` is what it holds at first. To keep its text elsewhere, give it a `value` and `onType`.
 */
export function OneField({ label, button, onSubmit, onType, start = "", typed: first = null, ...input }) {
  const [text, setText] = useState(first);
  const change = (next) => {
    setText(next);
    onType?.(next ?? start);
  };
  const submit = async (event) => {
    event.preventDefault();
    const field = event.target.elements[0];
    const typed = field.value;
    const taken = typed.trim() && (await onSubmit(typed.trim()));
    if (taken && field.value === typed) change(null); // unless more was typed meanwhile
  };
  return html`
    <form class="one-field" onSubmit=${submit}>
      <label>${label}
        <input autocomplete="off" value=${text ?? start} onInput=${(event) => change(event.target.value)} ...${input} />
      </label>
      <button>${button}</button>
    </form>`;
}

export const FileButton = ({ onFile, children, class: look = "", ...input }) => {
  const chosen = async ({ target }) => {
    if (target.files[0]) await onFile(target.files[0]);
    target.value = ""; // or the same file could not be chosen twice
  };
  return html`<label class="button ${look}">${children}<input class="unseen" type="file" onChange=${chosen} ...${input} /></label>`;
};

/** Points as people type them ("1,250", "1.250", "1 250"). Anything else goes on as text, for the server to name. */
export function typedPoints(text) {
  const digits = text.replace(/[\s,.](?=\d{3}(\D|$))/g, "");
  return /^\d+$/.test(digits) ? Number(digits) : text;
}
