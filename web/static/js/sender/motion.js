// Whether the picture has changed, judged on a small copy, in which the sensor's noise averages out.
export const SMALL_SIDE = 192; // a die that can be read is at least three of these pixels across
const STEP = 20; // of 255, in any one colour
const LEAST_PIXELS = 3;

/** Both are RGBA bytes. */
export function differs(before, now) {
  if (before?.length !== now.length) return true;
  const stepped = (at) => Math.abs(before[at] - now[at]) > STEP;
  let count = 0;
  for (let at = 0; at < now.length && count < LEAST_PIXELS; at += 4) {
    if (stepped(at) || stepped(at + 1) || stepped(at + 2)) count += 1;
  }
  return count === LEAST_PIXELS;
}
