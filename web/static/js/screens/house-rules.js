// Every house rule, drawn from the server's one definition of them.
import { figure } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { Dice } from "../parts/dice.js";
import { Choices, OneField, Switch, typedPoints } from "../parts/fields.js";
import { html } from "../preact.js";
import { tap } from "../server.js";

// "2, 4, 8" and "1,000, 2,000, 3,000" alike: a comma before exactly three digits groups thousands.
const typedList = (text) =>
  text
    .replace(/(^|\D)(\d{1,2}),(?=\d{3}(\D|$))/g, "$1$2")
    .split(/[\s,;x×]+/)
    .filter(Boolean)
    .map(typedPoints);

const LIST = { read: typedList, show: (values) => values.join(", ") };
// How a value that is not among the usual ones is typed and shown, by the option's kind.
const OTHER = {
  points: { read: typedPoints, show: figure, inputmode: "numeric" },
  multiples: LIST,
  flat: LIST,
  word: { read: String, show: String },
};

function Other({ option, value, onChange }) {
  const { read, show, inputmode } = OTHER[option.kind];
  const usual = option.choices.some((choice) => JSON.stringify(choice.value) === JSON.stringify(value));
  const shown = usual ? "" : show(value);
  const changed = async ({ target }) => {
    if (target.value.trim()) await onChange(read(target.value.trim()));
    target.value = target.defaultValue;
  };
  // Left uncontrolled, so that a snapshot arriving mid-word does not wipe it.
  return html`
    <input class=${usual ? "other" : "other chosen"} aria-label="${option.title}: other" placeholder="Other"
      inputmode=${inputmode} key=${shown} ref=${(input) => input?.setAttribute("value", shown)} onChange=${changed} />`;
}

function Option({ option, value, onChange }) {
  const example = option.dice.length > 0 && html`<${Dice} faces=${option.dice} />`;
  const words = html`<span class="grow"><b>${option.title}</b><small>${option.about}</small></span>${example}`;
  if (option.kind === "switch")
    return html`<li><${Switch} on=${value} onChange=${onChange}>${words}<//></li>`;
  return html`
    <li class="stack">
      <div class="row">${words}</div>
      <div class="row">
        <${Choices} label=${option.title} choices=${option.choices} value=${value} onChoose=${onChange} />
        ${option.kind in OTHER && html`<${Other} option=${option} value=${value} onChange=${onChange} />`}
      </div>
    </li>`;
}

export function HouseRules({ setup, rules, onChange, onSaved }) {
  const sections = [...new Set(setup.options.map((option) => option.section))];
  const saving = async (action) => {
    const done = await tap(action);
    onSaved();
    return done;
  };
  const optionsOf = (section) =>
    setup.options
      .filter((option) => option.section === section)
      .map(
        (option) => html`
          <${Option} key=${option.key} option=${option} value=${rules[option.key]}
            onChange=${(value) => onChange({ [option.key]: value })} />`,
      );
  return html`
    <details class="house-rules">
      <summary>House rules</summary>
      <div class="stack">
        ${sections.map((section) => html`<h3>${section}</h3><ul class="lines">${optionsOf(section)}</ul>`)}
        <${OneField} label="Save these rules as" button="Save" maxlength=${setup.limits.name}
          onSubmit=${(name) => saving({ type: "save_rules", name, rules })} />
        ${setup.saved.map(
          ({ name }) => html`
            <${AskFirst} key=${name} label="Delete ${name}" question="Delete these rules for good"
              onYes=${() => saving({ type: "delete_rules", name })} />`,
        )}
      </div>
    </details>`;
}
