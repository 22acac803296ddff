import { html } from "../preact.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 100 6 3 3 0 000-6",
  chart: "M5 20v-7M12 20V4M19 20V9",
  check: "M5 13l5 5 9-11",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 3",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  die: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 8.5v.01M12 12v.01M15.5 15.5v.01",
  down: "M5 9l7 7 7-7",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 10a2 2 0 100 4 2 2 0 000-4",
  flag: "M5 21V4h14l-3 5 3 5H5",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 114 2q-1.5 1-1.5 2M12 17v.01",
  menu: "M4 6h16M4 12h16M4 18h16",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  paper: "M6 3h8l5 5v13H6zM14 3v5h5",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6M3 20q0-6 6-6t6 6M16 5q4 3 0 6M18 14q3 1 3 6",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h4",
  report: "M4 4h16v13H10l-6 4zM12 7v4M12 14v.01",
  rules: "M12 6q-4-3-9-1v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  screen: "M3 5h18v12H3zM8 21h8",
  sheet: "M4 4h16v16H4zM4 9h16M12 4v16",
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
