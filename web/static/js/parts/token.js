import { classes } from "../format.js";
import { html } from "../preact.js";
import { t } from "../words.js";

// In the order of the .colour-N classes.
export const COLOURS = [
  t`coral`,
  t`sky`,
  t`gold`,
  t`leaf`,
  t`lilac`,
  t`orange`,
  t`teal`,
  t`pink`,
  t`lime`,
  t`blue`,
  t`sand`,
  t`silver`,
];

export const initial = (name) => [...name][0].toUpperCase();

/** A player's counter: their colour, and their initial so that colour is never the only sign. */
export const Token = (/** @type {Props} */ { player }) =>
  html`<span class=${classes("token", `colour-${player.colour}`, player.computer && "computer")} aria-hidden="true" data-initial=${initial(player.name)} />`;
