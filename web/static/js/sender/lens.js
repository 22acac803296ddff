// This device's camera: opening it, telling whether it still films, and taking frames from it.
import { SMALL_SIDE } from "./motion.js";

const LONGEST_SIDE = 1280;
const QUALITY = 0.8;
const PICTURE = { width: { ideal: LONGEST_SIDE }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const ON_THE_BACK = { facingMode: "environment" };
// Asked for one on the back, Chrome on Android often gives an ultra-wide or fixed-focus lens. The main one is 0.
const ANDROIDS_MAIN = /camera2? 0, facing back/i;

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
    this.coloursLocked = false;
    this.whole = document.createElement("canvas");
    this.small = document.createElement("canvas");
  }

  /** The camera that was last chosen here, else the main one on the back. Throws what the browser throws. */
  async open() {
    if (localStorage.lens) await this.openChosen();
    else await this.openMain();
  }

  async openChosen() {
    try {
      await this.openWith({ deviceId: { exact: localStorage.lens } });
    } catch (error) {
      // A camera that another app is using will be free again. Any other fault would come every time.
      if (error.name !== "NotReadableError") localStorage.removeItem("lens");
      throw error;
    }
  }

  /** The browser tells the cameras' labels only once one of them has been allowed. */
  async openMain() {
    await this.openWith(ON_THE_BACK);
    const main = (await this.devices()).find(({ label }) => ANDROIDS_MAIN.test(label));
    if (!main || main.deviceId === this.deviceId) return;
    await this.openWith({ deviceId: { exact: main.deviceId } }).catch(() => this.openWith(ON_THE_BACK));
  }

  async openWith(which) {
    this.close(); // many phones can have only one camera open
    const stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, ...PICTURE } });
    [this.track] = stream.getVideoTracks();
    this.coloursLocked = false;
    Object.assign(this.video, { srcObject: stream, muted: true });
    this.play();
  }

  /** If the browser refuses, `films` stays false, and the sender opens the camera again. */
  play() {
    if (this.video.paused) this.video.play().catch(() => {});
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

  get deviceId() {
    return this.track?.getSettings().deviceId;
  }

  /**
   * Keeps the white balance as it now is, where the browser can, so that a hand does not tint the whole tray.
   * Focus and exposure stay automatic: Safari cannot lock them, and on Android they would jump.
   */
  lockColours() {
    if (this.coloursLocked) return;
    this.coloursLocked = true;
    if (!this.track?.getCapabilities?.().whiteBalanceMode?.includes("manual")) return;
    this.track.applyConstraints({ advanced: [{ whiteBalanceMode: "manual" }] }).catch(() => {});
  }

  async devices() {
    const all = await navigator.mediaDevices.enumerateDevices();
    return all.filter(({ kind }) => kind === "videoinput");
  }

  async chooseNext() {
    const ids = (await this.devices()).map(({ deviceId }) => deviceId);
    localStorage.lens = ids[(ids.indexOf(this.deviceId) + 1) % ids.length];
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
