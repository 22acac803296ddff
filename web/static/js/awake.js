// Keeps the screen on during a game. Wake Lock needs HTTPS; over plain HTTP a playing video is the best
// there is. awake.mp4 is three seconds of black with a silent sound track, which iOS wants.
import { store, subscribe } from "./store.js";

let video = null;
let lock = null;
let wanted = false;

function playVideo() {
  if (!video) {
    video = Object.assign(document.createElement("video"), { src: "/static/awake.mp4", playsInline: true });
    // iOS lets the screen sleep under a looping video, so it is wound back by hand.
    video.addEventListener("timeupdate", () => {
      if (video.currentTime > 2) video.currentTime = 0;
    });
  }
  return video.play();
}

async function hold() {
  if (!wanted || document.hidden) return;
  try {
    if (!navigator.wakeLock) await playVideo();
    else if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
  } catch {
    // Refused outside a tap; the next tap tries again.
  }
}

function followGame() {
  const playing = ["roll", "keep"].includes(store.snapshot?.game?.phase);
  if (playing === wanted) return;
  wanted = playing;
  if (wanted) {
    hold();
  } else {
    video?.pause();
    lock?.release();
  }
}

export function stayAwake() {
  subscribe(followGame);
  addEventListener("click", hold);
  document.addEventListener("visibilitychange", hold);
}
