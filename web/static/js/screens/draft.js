// The game being set up. It outlives the setup screen, so a visit to another screen loses nothing.
import { figure } from "../format.js";
import { typedPoints } from "../parts/fields.js";
import { update } from "../store.js";
import { t } from "../words.js";

let changed = {};

/** @type {(setup: Setup) => Draft} */
export const draftFor = (setup) => ({
  names: setup.last_players,
  rules: setup.last_rules,
  seats: new Map(Object.entries(setup.computers).map(([name, computer]) => [name, { computer }])),
  typed: {},
  ...changed,
});

export function changeDraft(changes) {
  changed = { ...changed, ...changes };
  update({});
}

export function dropDraft() {
  changed = {};
}

// French groups thousands with a space, which elsewhere parts two numbers.
const THOUSANDS = /\s/.test(figure(1000))
  ? /(^|\D)(\d{1,2})[,\s](?=\d{3}(\D|$))/g
  : /(^|\D)(\d{1,2}),(?=\d{3}(\D|$))/g;

// "2, 4, 8" and "1,000, 2,000, 3,000" alike: a comma before exactly three digits groups thousands.
const typedList = (text) =>
  text
    .replace(THOUSANDS, "$1$2")
    .split(/[\s,;x×]+/)
    .filter(Boolean)
    .map(typedPoints);

const isList = (/** @type {RuleOption} */ option) => Array.isArray(option.choices[0].value);

function numberProblem(number, /** @type {number[]} */ [least, most, step]) {
  if (typeof number !== "number") return t`Type a whole number.`;
  if (number < least || number > most) return t`Choose from ${figure(least)} to ${figure(most)}.`;
  const below = number - (number % step);
  if (below === number) return null;
  return t`Points go in steps of ${step}: ${figure(below)} or ${figure(below + step)}.`;
}

/** What is typed for a rule: its `value`, or the `problem` with it in the players' words. */
function readTyped(/** @type {RuleOption} */ option, text) {
  if (option.kind === "word") return { value: text };
  const numbers = isList(option) ? typedList(text) : [typedPoints(text)];
  if (isList(option) && numbers.length !== 3)
    return { problem: t`Type three numbers: for four, five and six alike.` };
  const problem = numbers.map((number) => numberProblem(number, option.limits)).find(Boolean);
  return problem ? { problem } : { value: isList(option) ? numbers : numbers[0] };
}

/** The draft's rules with what is typed, and by key the problems that stand in the way of a start. */
export function draftRules(/** @type {RuleOption[]} */ options, /** @type {Draft} */ { rules, typed }) {
  const found = { rules: { ...rules }, problems: {} };
  for (const option of options.filter(({ key }) => typed[key]?.trim())) {
    const { value, problem } = readTyped(option, typed[option.key].trim());
    if (problem) found.problems[option.key] = problem;
    else found.rules[option.key] = value;
  }
  return found;
}
