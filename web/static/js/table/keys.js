// Keyboard short cuts at the table. The menu lists them.
import { openRules } from "../dialogs/menu.js";
import { openTypeDice } from "../dialogs/type-dice.js";
import { openTypeScore } from "../dialogs/type-score.js";
import { tap } from "../server.js";
import { store } from "../store.js";
import { rollOn } from "./actions.js";
import { cameraIsOn, pause } from "./top-bar.js";

const press = (selector) => document.querySelector(selector)?.click();

const KEYS = {
  " ": ({ game }) => rollOn(game) && tap(rollOn(game).action),
  b: ({ game }) => game.phase !== "over" && press(".bank"),
  u: () => press(".undo"),
  y: () => press(".redo"),
  t: () => (document.querySelector(".throw-button") ? press(".throw-button") : openTypeDice()),
  s: openTypeScore,
  p: ({ camera }) => cameraIsOn(camera) && pause(camera),
  r: openRules,
};

// Space presses a button that was reached with Tab. One that was last tapped also holds the focus, but
// then space must mean "roll on", and not that button again.
let tabbing = false;

function pressed(event) {
  if (event.key === "Tab") tabbing = true;
  if (!document.querySelector(".table") || store.dialog || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === " " && tabbing && event.target.closest("button, input")) return;
  const act = /^[1-6]$/.test(event.key) ? () => openTypeDice(event.key) : KEYS[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  if (event.key === " ") document.activeElement.blur();
  if (!event.repeat) act(store.snapshot);
}

export function listenForKeys() {
  addEventListener("keydown", pressed);
  addEventListener("pointerdown", () => {
    tabbing = false;
  });
}
