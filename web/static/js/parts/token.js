import { classes } from "../format.js";
import { html } from "../preact.js";

// In the order of the .colour-N classes.
export const COLOURS = "coral sky gold leaf lilac orange teal pink lime blue sand silver".split(" ");

export const initial = (name) => [...name][0].toUpperCase();

/** A player's counter: their colour, and their initial so that colour is never the only sign. */
export const Token = (/** @type {Props} */ { player }) =>
  html`<span class=${classes("token", `colour-${player.colour}`, player.computer && "computer")} aria-hidden="true" data-initial=${initial(player.name)} />`;
