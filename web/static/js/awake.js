// Keeps the screen on. Wake Lock needs HTTPS; over plain HTTP a playing video is the best there is.
// awake.mp4 is three seconds of black with a silent sound track, without which browsers ignore it.
/** @type {HTMLVideoElement} */
let video = null;
let lock = null;
let wanted = false;

function playVideo() {
  if (!video) {
    video = Object.assign(document.createElement("video"), { src: "/static/awake.mp4", playsInline: true });
    // On an iPad even a silent track stops the music, unless it is declared ambient, or else muted.
    if (navigator.audioSession) navigator.audioSession.type = "ambient";
    else video.muted = navigator.vendor.startsWith("Apple");
    // iOS lets the screen sleep under a looping video, so it is wound back by hand.
    video.addEventListener("timeupdate", () => {
      if (video.currentTime > 2) video.currentTime = 0;
    });
  }
  return video.paused && video.play();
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

export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  if (wanted) return hold();
  if (video) video.pause();
  if (lock) lock.release();
}

addEventListener("click", hold);
document.addEventListener("visibilitychange", hold);
