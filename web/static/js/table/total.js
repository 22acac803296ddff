// A player's total. Points that are banked fly into it, and it counts up.
import { figure, signed } from "../format.js";
import { Icon } from "../parts/icon.js";
import { html, useEffect, useRef, useState } from "../preact.js";
import { t } from "../words.js";

const COUNT_MS = 700;
const FRAME_MS = 50;
const STEP = 50; // points

/** The figure to draw while `total` is counted up to, and the points that it last gained. */
function useCounting(total) {
  const change = useRef({ from: total, to: total, began: 0 }).current;
  const [tick, redraw] = useState(0);
  if (total !== change.to) Object.assign(change, { from: change.to, to: total, began: performance.now() });
  const gain = Math.max(0, total - change.from);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const done = still || !gain ? 1 : Math.min(1, (performance.now() - change.began) / COUNT_MS);
  useEffect(() => {
    if (done === 1) return;
    const timer = setTimeout(() => redraw(tick + 1), FRAME_MS);
    return () => clearTimeout(timer);
  }, [total, tick]);
  return { shown: total - STEP * Math.floor((gain * (1 - done)) / STEP), gain };
}

/** `pending` points seem to be banked, and wait beside the total until that is proved. */
export function Total(/** @type {Props} */ { player, pending }) {
  const { shown, gain } = useCounting(player.total);
  return html`
    <b class="total">
      ${gain > 0 && html`<i key=${player.total} class="gain" aria-hidden="true" data-words=${signed(gain)} />`}
      ${pending > 0 && html`<i class="gain pending" aria-hidden="true" data-words=${signed(pending)} />`}
      ${player.leads && html`<span role="img" aria-label=${t`Leading`}><${Icon} name="crown" /></span>`}
      ${figure(shown)}${player.guessed && html`<i class="guessed" role="img" aria-label=${t`partly a guess`}>?</i>`}
    </b>`;
}
