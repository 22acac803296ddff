// What to send, and when. It knows no camera and no network, so a benchmark can run it on a film.
export const TICK_MS = 1000 / 15;
const AFTER_MOTION_MS = 1200; // the table must see the dice lie still
const HEARTBEAT_MS = 500;
const REFRESH_MS = 10000; // in case the light has changed too little to count as motion
const QUICK_MS = 300; // on wifi that answers this soon, a frame need not wait for the ones before
const MOST_UNDER_WAY = 4;
const LOST_MS = 2000;
const RETRY_MS = 700;

export class Pace {
  constructor(now) {
    this.underWay = 0;
    this.trip = 0; // how long the last request took
    this.movedAt = -Infinity;
    this.sentAt = -Infinity; // a frame or a heartbeat
    this.frameAt = -Infinity;
    this.answeredAt = now;
    this.failedAt = -Infinity;
  }

  get lost() {
    return this.failedAt - this.answeredAt > LOST_MS;
  }

  /** Frames are skipped while there is no room, so none ever waits. */
  hasRoom(now) {
    if (this.lost && now - this.failedAt < RETRY_MS) return false;
    return this.underWay < (this.trip < QUICK_MS && !this.lost ? MOST_UNDER_WAY : 1);
  }

  /** "frame", "heartbeat" (nothing has changed) or null. `changed` is since the last frame. */
  next(now, changed) {
    if (changed) this.movedAt = now;
    const frame = now - this.movedAt < AFTER_MOTION_MS || now - this.frameAt > REFRESH_MS;
    // A heartbeat vouches for the last frame, so it waits until that has arrived.
    if (!frame && (this.underWay || now - this.sentAt < HEARTBEAT_MS)) return null;
    this.underWay += 1;
    this.sentAt = now;
    if (frame) this.frameAt = now;
    return frame ? "frame" : "heartbeat";
  }

  answered(sentAt, now) {
    this.underWay -= 1;
    this.trip = now - sentAt;
    this.answeredAt = now;
  }

  failed(sentAt, now) {
    this.underWay -= 1;
    this.trip = now - sentAt;
    this.failedAt = now;
    this.frameAt = -Infinity; // the table may lack the last frame
  }
}
