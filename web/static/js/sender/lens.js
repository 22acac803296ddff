// This device's camera: opening it, telling whether it still films, and taking frames from it.
import { SMALL_SIDE } from "./motion.js";

const LONGEST_SIDE = 1280;
const QUALITY = 0.8;

function draw(/** @type {HTMLVideoElement} */ video, canvas, side, options) {
  const { videoWidth: width, videoHeight: height } = video;
  const scale = Math.min(1, side / Math.max(width, height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = canvas.getContext("2d", options);
  pen.imageSmoothingQuality = "medium";
  pen.drawImage(video, 0, 0, size.width, size.height);
  return pen;
}

export class Lens {
  constructor(/** @type {HTMLVideoElement} */ video) {
    this.video = video;
    this.track = null;
    this.whole = document.createElement("canvas");
    this.small = document.createElement("canvas");
  }

  /** The camera that was last chosen here, else the one on the back. Throws what the browser throws. */
  async open() {
    this.close();
    const which = localStorage.lens
      ? { deviceId: { exact: localStorage.lens } }
      : { facingMode: "environment" };
    const video = {
      ...which,
      width: { ideal: LONGEST_SIDE },
      height: { ideal: 720 },
      frameRate: { ideal: 30 },
    };
    const stream = await navigator.mediaDevices.getUserMedia({ video }).catch((error) => {
      if (localStorage.lens && error.name !== "NotReadableError") localStorage.removeItem("lens");
      throw error;
    });
    [this.track] = stream.getVideoTracks();
    Object.assign(this.video, { srcObject: stream, muted: true });
    this.video.play().catch(() => {}); // then it does not film, and is opened again
  }

  close() {
    this.track?.stop();
    this.track = null;
  }

  /** A call or another app mutes or ends the track, and leaves its last picture standing. */
  get films() {
    const { track, video } = this;
    return track?.readyState === "live" && !track.muted && !video.paused && video.readyState >= 2;
  }

  async devices() {
    const all = await navigator.mediaDevices.enumerateDevices();
    return all.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
  }

  async chooseNext() {
    const ids = await this.devices();
    localStorage.lens = ids[(ids.indexOf(this.track?.getSettings().deviceId) + 1) % ids.length];
  }

  /** A small copy of the present frame, as RGBA bytes. */
  glance() {
    const pen = draw(this.video, this.small, SMALL_SIDE, { willReadFrequently: true });
    return pen.getImageData(0, 0, this.small.width, this.small.height).data;
  }

  jpeg() {
    draw(this.video, this.whole, LONGEST_SIDE, { alpha: false });
    // Not toBlob, which Chrome puts off until the page is idle: on a busy device, for a second.
    const text = atob(this.whole.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
    return new Blob([bytes], { type: "image/jpeg" });
  }
}
