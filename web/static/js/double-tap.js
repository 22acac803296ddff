// The page answers faster than a finger bounces, so the second half of a double tap could land on a
// button that was not there for the first, or on the next offer. Such a tap is dropped.
const WITHIN_MS = 350;
const WITHIN_PIXELS = 16;
const CHANGE_MEANING = ".actions, .question, .strip, .after-win, .pad, .line";

let before = null;

function clicked(event) {
  const button = event.target.closest("button, dialog");
  if (!button || !event.detail) return; // no detail: pressed with the keyboard
  const { timeStamp, clientX: x, clientY: y } = event;
  const bounced =
    before &&
    timeStamp - before.timeStamp < WITHIN_MS &&
    Math.hypot(x - before.x, y - before.y) < WITHIN_PIXELS;
  if (bounced && (button !== before.button || button.closest(CHANGE_MEANING))) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    before = { button, timeStamp, x, y };
  }
}

export const ignoreDoubleTaps = () => addEventListener("click", clicked, { capture: true });
