// Keyboard short cuts at the table. The menu lists them.
import { cameraIsOn, pause } from "../camera.js";
import { openRules } from "../dialogs/menu.js";
import { openTypeDice } from "../dialogs/type-dice.js";
import { openTypeScore } from "../dialogs/type-score.js";
import { store } from "../store.js";
import { rollOn } from "./actions.js";
import { showsPad } from "./table.js";

const press = (selector) => document.querySelector(selector)?.click();

/** @type {Record<string, (snapshot: Snapshot) => unknown>} */
const KEYS = {
  " ": ({ game }) => rollOn(game),
  b: () => press("button.bank"),
  d: () => openTypeDice(),
  u: () => press(".undo"),
  y: () => press(".redo"),
  t: () => press("button.throw-next"),
  s: () => openTypeScore(),
  p: ({ camera }) => cameraIsOn(camera) && pause(camera),
  r: openRules,
};

/** A digit begins a score while the pad is up, and a throw otherwise. */
const typing = (digit) => (snapshot) => (showsPad(snapshot) ? openTypeScore(digit) : openTypeDice(digit));

// Space presses a button that was reached with Tab. One that was last tapped also holds the focus, but
// then space must mean "roll on", and not that button again.
let tabbing = false;

function pressed(event) {
  if (event.key === "Tab") tabbing = true;
  if (!document.querySelector(".table") || store.dialog || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === " " && tabbing && event.target.closest("button, input")) return;
  const act = /^[1-9]$/.test(event.key) ? typing(event.key) : KEYS[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  if (event.key === " ") /** @type {HTMLElement} */ (document.activeElement).blur();
  if (!event.repeat) act(store.snapshot);
}

export function listenForKeys() {
  addEventListener("keydown", pressed);
  addEventListener("pointerdown", () => {
    tabbing = false;
  });
}
