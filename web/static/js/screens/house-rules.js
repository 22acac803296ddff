// Every house rule, in groups, drawn from the server's one definition of them.
import { figure, sameName, sameValue } from "../format.js";
import { AskFirst } from "../parts/dialog.js";
import { Dice } from "../parts/dice.js";
import { Choices, OneField, Switch } from "../parts/fields.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { notify } from "../store.js";
import { t } from "../words.js";
import { changeDraft, sameRules } from "./draft.js";

const choiceFor = (/** @type {RuleOption} */ option, value) =>
  option.choices.find((choice) => sameValue(choice.value, value));
const inWords = (value) => (typeof value === "string" ? value : [value].flat().map(figure).join(", "));
const isOff = (value) => !value || value.length === 0;

/** Rules that others make pointless are not shown. */
function applies(/** @type {RuleOption} */ { key }, /** @type {Rules} */ rules) {
  if (key === "must_beat") return !rules.rounds && rules.finish === "race";
  return !rules.rounds || !["target", "finish"].includes(key);
}

/** Unfolds the field of this name, and scrolls to it. */
function reveal(name) {
  const field = document.querySelector(`[name=${name}]`);
  for (const folded of document.querySelectorAll("details")) folded.open ||= folded.contains(field);
  field.scrollIntoView({ block: "center" });
}

/** Says what is wrong with a typed rule and goes to it. Returns whether anything is. */
export function showProblem(/** @type {RuleOption[]} */ options, problems) {
  const option = options.find(({ key }) => key in problems);
  if (!option) return false;
  reveal(`rule-${option.key}`);
  notify(`${option.title}: ${problems[option.key]}`);
  return true;
}

function Option(/** @type {Props} */ { option, value, draft, problem }) {
  const { key, kind } = option;
  const choose = (chosen) =>
    changeDraft({ rules: { ...draft.rules, [key]: chosen }, typed: { ...draft.typed, [key]: undefined } });
  const example = option.dice.length > 0 && html`<${Dice} faces=${option.dice} />`;
  const words = html`<span class="grow"><b>${option.title}</b><small>${option.about}</small></span>${example}`;
  if (kind === "switch") return html`<li><${Switch} on=${value} onChange=${choose}>${words}<//></li>`;
  const usual = choiceFor(option, value);
  const other = html`
    <input class=${usual ? "other" : "other chosen"} name="rule-${key}" aria-label=${t`${option.title}: other`}
      placeholder=${t`Other`} autocomplete="off" aria-invalid=${Boolean(problem)}
      inputmode=${["points", "count"].includes(kind) ? "numeric" : "text"} maxlength="60"
      value=${draft.typed[key] ?? (usual ? "" : inWords(value))}
      onInput=${({ target }) => changeDraft({ typed: { ...draft.typed, [key]: target.value } })}
      onKeyDown=${(event) => event.key === "Enter" && event.target.blur()} />`;
  return html`
    <li class="stack">
      <div class="row">${words}</div>
      <div class="row">
        <${Choices} label=${option.title} choices=${option.choices} value=${problem ? null : value} onChoose=${choose} />
        ${kind !== "choice" && other}
      </div>
      ${problem && html`<p class="warning">${problem}</p>`}
    </li>`;
}

/** What is switched on in a group, so that it need not be opened to be read. */
function summary(/** @type {RuleOption[]} */ options, rules) {
  const named = (/** @type {RuleOption} */ option) => {
    const value = rules[option.key];
    if (option.kind === "switch") return option.title;
    return `${option.title}: ${choiceFor(option, value)?.label ?? inWords(value)}`;
  };
  const on = options.filter(({ key }) => !isOff(rules[key]));
  return on.map(named).join(" · ") || t`None`;
}

async function save(name, /** @type {Rules} */ rules) {
  changeDraft({ replacing: null });
  const saved = await tap({ type: "save_rules", name, rules });
  if (saved) changeDraft({ rules_name: "" });
  return Boolean(saved);
}

/** Saves the rules, unless the name is taken: then it says so, or asks. Resolves to whether they are saved. */
export async function saveIfFree(/** @type {Setup} */ setup, name, /** @type {Rules} */ rules) {
  const own = setup.saved.find((saved) => sameName(saved.name, name));
  if (setup.presets.some(({ title }) => sameName(title, name))) {
    notify(t`${name} is the name of a ready-made game. Give yours another.`);
  } else if (own && !sameRules(own.rules, rules)) {
    changeDraft({ replacing: own.name });
  } else {
    return save(own?.name ?? name, rules);
  }
  reveal("rules-name");
  return false;
}

function Saving(/** @type {Props} */ { setup, draft, rules, problems }) {
  const { replacing } = draft;
  const tell = (saved, name) => {
    if (saved) notify(t`Saved as ${name}.`);
    return saved;
  };
  const submit = async (name) =>
    !showProblem(setup.options, problems) && tell(await saveIfFree(setup, name, rules), name);
  const remove = async (name) => (await tap({ type: "delete_rules", name })) && notify(t`Deleted ${name}.`);
  return html`
    <${OneField} label=${t`Save these rules as`} name="rules-name" button=${t`Save`} maxlength=${setup.limits.name}
      value=${draft.rules_name} onType=${(rules_name) => changeDraft({ rules_name })} onSubmit=${submit} />
    ${
      replacing &&
      html`
        <div class="row" role="alert">
          <p class="grow">${t`You already have rules called ${html`<bdi>${replacing}</bdi>`}.`}</p>
          <button onClick=${() => changeDraft({ replacing: null })}>${t`Keep the old ones`}</button>
          <button class="danger" onClick=${async () => tell(await save(replacing, rules), replacing)}>${t`Replace them`}</button>
        </div>`
    }
    ${setup.saved.map(
      ({ name }) => html`
        <${AskFirst} key=${name} label=${t`Delete ${name}`} question=${t`Delete these rules for good`}
          onYes=${() => remove(name)} />`,
    )}`;
}

export function HouseRules(/** @type {Props} */ { setup, draft, rules, problems }) {
  const shown = setup.options.filter((option) => option.key in problems || applies(option, rules));
  const group = (section) => {
    const options = shown.filter((option) => option.section === section);
    return html`
      <details key=${section} class="rule-group">
        <summary><b>${section}</b><small>${summary(options, rules)}</small></summary>
        <ul class="lines">
          ${options.map(
            (option) => html`
              <${Option} key=${option.key} option=${option} value=${rules[option.key]} draft=${draft}
                problem=${problems[option.key]} />`,
          )}
        </ul>
      </details>`;
  };
  return html`
    <details class="house-rules">
      <summary>${t`House rules`}</summary>
      <div class="stack">
        <div>${[...new Set(shown.map((option) => option.section))].map(group)}</div>
        <${Saving} setup=${setup} draft=${draft} rules=${rules} problems=${problems} />
      </div>
    </details>`;
}
