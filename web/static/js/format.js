import { counted, language, locale, t } from "./words.js";

const grouped = new Intl.NumberFormat(language, { useGrouping: true }); // Spanish would leave 1050 whole
const shares = new Intl.NumberFormat(language, { style: "percent" });
const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });

export const dateAndTime = (seconds) => dates.format(1000 * seconds);
export const figure = (points) => grouped.format(points).replace("-", "−");
export const signed = (points) => (points > 0 ? `+${figure(points)}` : figure(points));
export const percent = (chance) => shares.format(Math.round(100 * chance) / 100);
export const diceCount = (count) => counted("{0} die", "{0} dice", count);
export const goalOf = (/** @type {Rules} */ { rounds, target }) =>
  rounds ? counted("{0} round", "{0} rounds", rounds) : t`to ${figure(target)}`;
export const ordinal = (place) => [t`1st`, t`2nd`, t`3rd`][place - 1] || t`${place}th`;
export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
export const FACES = range(6, 1);

export const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();
/** For a rule's values, some of which are lists. */
export const sameValue = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Class names from strings, leaving out what is false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const playerOf = (/** @type {Game} */ game, id) => game.players.find((player) => player.id === id);
/** In a game that is over. Behind the winner, those with equal totals share a place. */
export function placeOf(/** @type {Game} */ game, /** @type {Props["player"]} */ player) {
  const [winner, ...others] = game.results.placings;
  if (player.id === winner) return 1;
  return 2 + others.findIndex((id) => playerOf(game, id).total === player.total);
}
export const peopleOf = (/** @type {Game} */ game) => game.players.filter((player) => !player.computer);
export const STRENGTHS = { easy: t`Easy computer`, sensible: t`Sensible computer`, best: t`Best computer` };
/** Any word for a bust but the usual one is the table's own choice. */
export const bustWord = (/** @type {Rules} */ { bust_word }) => (bust_word === "Bust" ? t`Bust` : bust_word);
