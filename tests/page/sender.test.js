import assert from "node:assert/strict";
import { test } from "node:test";
import { differs } from "../../web/static/js/sender/motion.js";
import { Pace } from "../../web/static/js/sender/pace.js";

const picture = (bright, level = 200) =>
  Uint8Array.from({ length: 400 }, (_, at) => (at < 4 * bright ? level : 100));

test("a die's worth of change is motion, and noise or a speck is not", () => {
  const still = picture(0);
  const seen = [picture(3), picture(2), picture(100, 110)].map((now) => differs(still, now));
  assert.deepEqual(seen, [true, false, false]);
});

test("frames go on for a moment after motion, and then only heartbeats", () => {
  const pace = new Pace(0);
  const sent = [0, 1000, 1300, 1600].map((now) => {
    const kind = pace.next(now, now === 0);
    if (kind) pace.answered(now, now + 50);
    return kind;
  });
  assert.deepEqual(sent, ["frame", "frame", null, "heartbeat"]);
});

test("on slow wifi one frame at a time is under way", () => {
  const pace = new Pace(0);
  pace.next(0, true);
  assert.equal(pace.hasRoom(60), true);
  pace.answered(0, 900);
  pace.next(900, true);
  assert.equal(pace.hasRoom(960), false);
});

test("after a failure the picture is sent again, though it has not changed", () => {
  const pace = new Pace(0);
  pace.next(0, true);
  pace.failed(0, 3000);
  assert.deepEqual([pace.lost, pace.next(4000, false)], [true, "frame"]);
});
