// Makes this device the table's camera, and keeps it so through locked screens, calls and lost wifi.
import { exchange } from "../server.js";
import { differs } from "./motion.js";
import { Pace, TICK_MS } from "./pace.js";

const PATIENCE_MS = 4000;
const REOPEN_MS = 2500;
const SETTLE_MS = 3000; // of a still picture, after which the white balance has settled

// It outlasts a reload, so that this page is not taken for a second camera.
sessionStorage.sender ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
const { sender } = sessionStorage;

const post = (path, body) => exchange(path, { method: "POST", body }, PATIENCE_MS);

/**
 * `show` is called with changes to: `phase` (opening, sending, asking, stopped, blocked, unpaired), `why`,
 * `lost` (the table does not answer), `dark` (the camera does not film) and `seen` (the table's last answer).
 */
export class Sender {
  constructor(/** @type {import("./lens.js").Lens} */ lens, show) {
    this.lens = lens;
    this.show = show;
    this.phase = null;
    this.claim = null; // until the table has taken it
    this.busy = false;
    this.lastSent = null; // the small copy of that frame
    this.darkMs = 0; // for how long the camera has not filmed, while this page was in view
    this.pace = new Pace(performance.now());
    setInterval(() => this.tick(), TICK_MS);
  }

  enter(phase, why = "") {
    this.phase = phase;
    if (!["opening", "sending"].includes(phase)) this.lens.close();
    this.show({ phase, why, seen: null, lost: false, dark: false });
  }

  async start(takeOver = false) {
    if (["opening", "sending"].includes(this.phase)) return;
    this.enter("opening");
    try {
      await this.lens.open();
    } catch (error) {
      return this.enter("blocked", error.name);
    }
    /** @type {Sent<"/_/phone/claim">} */
    this.claim = { sender, take_over: takeOver };
    this.darkMs = 0;
    this.enter("sending");
  }

  /** The table is told, or it would take this phone for one that has fallen asleep. */
  stop() {
    this.enter("stopped");
    post("/_/phone/stop", JSON.stringify({ sender }));
  }

  /** Nothing else is done while it claims the table or opens the camera. Frames overlap. */
  async tick() {
    if (this.phase !== "sending" || this.busy || document.hidden) return;
    this.busy = true;
    try {
      const now = performance.now();
      if (!this.lens.films) return await this.revive();
      this.darkMs = 0;
      if (!this.pace.hasRoom(now)) return;
      if (this.claim) await this.sendClaim(now);
      else this.sendFrame(now);
    } finally {
      this.busy = false;
    }
  }

  /** An iPhone only pauses a hidden page's picture. Opening its camera anew would ask for permission again. */
  async revive() {
    this.darkMs += TICK_MS;
    if (this.darkMs > REOPEN_MS) await this.reopen();
    else this.lens.play();
  }

  async reopen() {
    this.show({ dark: true, seen: null });
    try {
      await this.lens.open();
    } catch (error) {
      if (error.name === "NotAllowedError" && !document.hidden) this.enter("blocked", error.name);
    }
    if (this.phase !== "sending") this.lens.close(); // it was stopped meanwhile
    this.darkMs = 0;
  }

  async sendClaim(now) {
    this.pace.next(now, true);
    if (this.heard(now, await post("/_/phone/claim", JSON.stringify(this.claim)))) this.claim = null;
  }

  async sendFrame(now) {
    const glance = this.lens.glance();
    const kind = this.pace.next(now, differs(this.lastSent, glance));
    if (!kind) return;
    if (kind === "frame") this.lastSent = glance;
    const body = kind === "frame" ? this.lens.jpeg() : null;
    const at = (performance.timeOrigin + now) / 1000;
    const reply = await post(`/_/phone/frame?sender=${sender}&at=${at.toFixed(3)}`, body);
    if (!this.heard(now, reply)) return;
    /** @type {Server.PhoneView} */
    const seen = reply.answer;
    this.show({ seen, dark: false });
    // Dice in view show that the phone stands over the tray, and does not lie face down.
    if (seen.dice.length > 0 && now - this.pace.movedAt > SETTLE_MS) this.lens.lockColours();
  }

  /** Acts on an answer. Returns whether the request was taken, and this device is still the camera. */
  heard(sentAt, /** @type {{ status: number, answer?: Refusal }} */ { status, answer }) {
    if (status === 200) this.pace.answered(sentAt, performance.now());
    else this.pace.failed(sentAt, performance.now());
    if (this.phase !== "sending") return false;
    if (status === 409) this.enter("asking", answer.error);
    else if ([401, 403].includes(status)) this.enter("unpaired");
    else this.show({ lost: this.pace.lost, why: answer?.error ?? "" });
    return status === 200;
  }

  async useOtherLens() {
    await this.lens.chooseNext();
    this.lens.close();
    this.darkMs = Infinity;
  }
}
