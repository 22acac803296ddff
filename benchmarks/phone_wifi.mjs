// The camera page's own pacing, on a simulated wifi and a simulated clock. phone_wifi.py runs it.
// Reads one small RGBA picture for each tick, and prints what reaches the table: [tick, kind] on each line.
import { readSync } from "node:fs";
import { differs } from "../web/static/js/sender/motion.js";
import { Pace, TICK_MS } from "../web/static/js/sender/pace.js";

const [bytes, delay, loss, seed] = process.argv.slice(2).map(Number);
const WORK_MS = 30; // packing and unpacking a frame

let state = seed;
function chance() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

function read() {
  const glance = Buffer.alloc(bytes);
  for (let got = 0, more; got < bytes; got += more) {
    more = readSync(0, glance, got, bytes - got);
    if (!more) return null;
  }
  return glance;
}

const pace = new Pace(0);
const underWay = [];
let lastSent = null;
for (let tick = 0, glance = read(); glance; tick += 1, glance = read()) {
  const now = tick * TICK_MS;
  while (underWay[0]?.endsAt <= now) {
    const { sentAt, endsAt, lost } = underWay.shift();
    pace[lost ? "failed" : "answered"](sentAt, endsAt);
  }
  const kind = pace.hasRoom(now) && pace.next(now, differs(lastSent, glance));
  if (!kind) continue;
  if (kind === "frame") lastSent = glance;
  const lost = chance() < loss;
  underWay.push({ sentAt: now, endsAt: now + 2 * delay + WORK_MS, lost });
  if (!lost) console.log(JSON.stringify([tick, kind]));
}
