// The legal keeps of the live throw: the best of each size first, and the rest folded away.
import { classes, diceCount, figure, percent } from "../format.js";
import { Dice } from "../parts/dice.js";
import { html, useRef, useState } from "../preact.js";
import { watchOnly } from "../store.js";
import { keepSignature } from "./selection.js";

const ALL_FIT = 6; // up to this many are shown unfolded

function remark(keep, thrown) {
  if (keep.wins) return "Wins";
  if (keep.overshoots) return "Overshoots";
  return keep.dice.length === thrown.dice.length ? "Hot dice" : `${diceCount(keep.left)} left`;
}

export function Keep({ keep, of, chosen, advised, bust, onChoose }) {
  return html`
    <button class=${classes("keep", keep.overshoots && "overshoots")} aria-pressed=${chosen} onClick=${onChoose}>
      <${Dice} faces=${keep.dice} odd=${keep.odd} />
      <b>${figure(keep.points)}</b>
      <small>
        ${advised && html`<em>★ Coach</em>`}${remark(keep, of)}${bust !== undefined && ` · ${percent(bust)} risk`}
      </small>
    </button>`;
}

/** The coach's word on the keeps stays once one is chosen, or the buttons would shift under a finger. */
function useLastingAdvice(advice) {
  const last = useRef(null);
  if (!advice || advice.keeps.length > 0) last.current = advice;
  return last.current;
}

export function Keeps({ game: { throw: thrown }, selection, advice: latest }) {
  const advice = useLastingAdvice(latest);
  const [unfolded, setUnfolded] = useState(false);
  if (!thrown?.live || watchOnly) return null;
  const same = (keep) => (other) => Boolean(other) && keepSignature(other) === keepSignature(keep);
  const top = thrown.keeps.filter((keep) => keep.top || thrown.keeps.length <= ALL_FIT);
  const rest = thrown.keeps.filter((keep) => !top.includes(keep));
  const more = unfolded ? rest : rest.filter((keep) => [selection.keep, advice?.keep].some(same(keep)));
  return html`
    <div class=${classes("keeps", thrown.dice.length > 6 && "lots")} role="group" aria-label="Keeps">
      ${[...top, ...more].map(
        (keep) => html`
          <${Keep} key=${keepSignature(keep)} keep=${keep} of=${thrown}
            chosen=${keep === selection.keep} advised=${same(keep)(advice?.keep)}
            bust=${advice?.keeps.find(same(keep))?.bust} onChoose=${() => selection.choose(keep)} />`,
      )}
      ${
        rest.length > 0 &&
        html`<button class="quiet" aria-expanded=${unfolded} onClick=${() => setUnfolded(!unfolded)}>
          ${unfolded ? "Fewer" : `${rest.length} more`}
        </button>`
      }
    </div>`;
}
