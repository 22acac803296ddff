const grouped = new Intl.NumberFormat("en");
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const dateAndTime = (seconds) => dates.format(1000 * seconds);
export const figure = (points) => grouped.format(points).replace("-", "−");
export const percent = (chance) => `${Math.round(100 * chance)}%`;
export const diceCount = (count) => `${count} ${count === 1 ? "die" : "dice"}`;
export const goalOf = (/** @type {Props["rules"]} */ { rounds, target }) =>
  rounds ? `${rounds} ${rounds === 1 ? "round" : "rounds"}` : `to ${figure(target)}`;
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] || "th"}`;
export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
export const FACES = range(6, 1);

/** Class names from strings, leaving out what is false. */
export const classes = (...names) => names.filter(Boolean).join(" ");

export const playerOf = (/** @type {Game} */ game, id) => game.players.find((player) => player.id === id);
export const peopleOf = (/** @type {Game} */ game) => game.players.filter((player) => !player.computer);
export const STRENGTHS = { easy: "Easy", sensible: "Sensible", best: "Best" };
