// The game being set up. It is kept for as long as the browser's tab, so that nothing is lost by a visit to
// another screen, a reload or a change of language.
import { figure, sameValue } from "../format.js";
import { typedPoints } from "../parts/fields.js";
import { update } from "../store.js";
import { t } from "../words.js";

/** @type {Partial<Draft>} What differs from the last game. */
let changed = JSON.parse(sessionStorage.draft ?? "{}");

/** @type {(setup: Setup, name: string) => Draft["seats"][0]} */
function seatLastTime({ computers, head_starts, down }, name) {
  const ofName = (byName) => new Map(Object.entries(byName)).get(name);
  return {
    name,
    computer: ofName(computers) ?? null,
    head_start: ofName(head_starts) ?? 0,
    down: down.includes(name),
  };
}

/** @type {(setup: Setup) => Draft} */
export const draftFor = (setup) => ({
  seats: setup.last_players.map((name) => seatLastTime(setup, name)),
  next_name: "",
  rules: setup.last_rules,
  typed: {},
  rules_name: "",
  replacing: null,
  ...changed,
});

export function changeDraft(/** @type {Partial<Draft>} */ changes) {
  changed = { ...changed, ...changes };
  sessionStorage.draft = JSON.stringify(changed);
  update({});
}

export function dropDraft() {
  changed = {};
  sessionStorage.removeItem("draft");
}

/** @type {(name: string) => Draft["seats"][0]} */
export const newSeat = (name) => ({ name, computer: null, head_start: 0, down: false });

export const sameRules = (a, b) => Object.keys(a).every((key) => sameValue(a[key], b[key]));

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
  const below = number - (number % step); // the nearest allowed value that is no larger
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
