// This computer's camera, filmed by the table's own page, so that camera and scores share one window.
// It is for a camera that the program cannot open by itself.
import { store, subscribe, update } from "./store.js";

/** The sender's phase and, when it is "blocked", the name of the browser's error. */
export const ownCamera = { phase: null, why: "" };

/** @type {Promise<import("./sender/sender.js").Sender>} */
let sender = null;

function show({ phase = null, why = "" }) {
  if (!phase) return;
  Object.assign(ownCamera, { phase, why });
  if (phase === "sending") localStorage.ownCamera = "on";
  if (phase === "asking") localStorage.removeItem("ownCamera"); // another camera has been chosen
  update({});
}

async function makeSender() {
  const [{ Lens }, { Sender }] = await Promise.all([
    import("./sender/lens.js"),
    import("./sender/sender.js"),
  ]);
  const video = document.createElement("video");
  Object.assign(video, { className: "unseen", playsInline: true, ariaHidden: "true" });
  document.body.append(video);
  return new Sender(new Lens(video), show);
}

export async function startOwnCamera(takeOver) {
  sender ??= makeSender();
  (await sender).start(takeOver);
}

// After a reload, or on another evening, the table waits for these pictures.
subscribe(() => {
  const camera = store.snapshot?.camera;
  const isAwaited = camera?.in_browser && camera.household === "computer";
  if (isAwaited && localStorage.ownCamera && !sender) startOwnCamera(false);
});
