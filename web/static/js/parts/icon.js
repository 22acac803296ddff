import { html } from "../preact.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 100 6 3 3 0 000-6",
  check: "M5 13l5 5 9-11",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  down: "M5 9l7 7 7-7",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h4",
  rules: "M12 6q-4-3-9-1v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  up: "M5 15l7-7 7 7",
  voice: "M3 9v6h4l5 4V5L7 9zM16 9q2 3 0 6M19 6q5 6 0 12",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

export const IconButton = ({ icon, label, ...rest }) => html`
  <button type="button" class="quiet square" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;
