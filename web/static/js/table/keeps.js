// The choice of what to keep from the live throw. The likely keeps are in one row, and all are in a dialog.
import { classes, figure, percent } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Dice } from "../parts/dice.js";
import { html, useRef } from "../preact.js";
import { tap } from "../server.js";
import { closeDialog, openDialog, watchOnly } from "../store.js";
import { t } from "../words.js";

// How many fit in the row of a wide screen, and of a narrow one.
const WIDE = 4;
const NARROW = 3;

const same = (/** @type {Keep} */ keep, /** @type {Props["advice"]["keep"]} */ other) =>
  Boolean(other) && keep.odd === other.odd && `${keep.dice}` === `${other.dice}`;

export const chooseKeep = (/** @type {Throw} */ thrown, /** @type {Keep} */ { dice, odd }) =>
  tap({ type: "keep", throw: thrown.id, dice, odd });

function remark(/** @type {Keep} */ keep, /** @type {Throw} */ thrown) {
  if (keep.wins) return t`Wins`;
  if (keep.overshoots) return t`Overshoots`;
  return keep.dice.length === thrown.dice.length ? t`Hot dice` : t`${keep.left} left`;
}

export function Keep(/** @type {Props} */ { keep, of, chosen, advised, bust, spare, onChoose }) {
  return html`
    <button class=${classes("keep", keep.overshoots && "overshoots", spare && "spare")} aria-pressed=${chosen}
      style=${{ "--dice": keep.dice.length }} onClick=${onChoose}>
      <${Dice} faces=${keep.dice} odd=${keep.odd} />
      <b>${figure(keep.points)}</b>
      <small>${remark(keep, of)}</small>
      ${bust !== undefined && html`<small class="risk">${t`${percent(bust)} risk`}</small>`}
      ${advised && html`<em role="img" aria-label=${t`The coach’s choice`}>★</em>`}
    </button>`;
}

/** The coach's word on the keeps stays once one is chosen, or the buttons would shift under a finger. */
function useLastingAdvice(/** @type {Props["advice"]} */ advice) {
  const last = useRef(advice);
  if (!advice || advice.keeps.length > 0) last.current = advice;
  return last.current;
}

/** The first `count` by rank, with the keep in force in place of the last if it is not among them. */
function firstOf(ranked, count, inForce) {
  const first = ranked.slice(0, count);
  return !inForce || first.includes(inForce) ? first : [...first.slice(0, -1), inForce];
}

export function Keeps(/** @type {Props} */ { game: { throw: thrown }, advice: latest }) {
  const advice = useLastingAdvice(latest);
  if (!thrown?.live || watchOnly || thrown.keeps.length < 2) return null;
  const { keeps } = thrown;
  const inForce = keeps.find((keep) => keep.chosen) ?? keeps.find((keep) => keep.best);
  const choose = (keep) => chooseKeep(thrown, keep);
  const button = (/** @type {Keep} */ keep, more) => html`
    <${Keep} key="${keep.dice} ${keep.odd}" keep=${keep} of=${thrown} chosen=${keep === inForce} advised=${same(keep, advice?.keep)}
      bust=${advice?.keeps.find((other) => same(keep, other))?.bust} onChoose=${() => choose(keep)} ...${more} />`;
  const openAll = () =>
    openDialog(
      () => html`
        <${Dialog} wide title=${t`Which dice are kept?`}>
          <div class="row">${keeps.map((keep) => button(keep, { onChoose: () => choose(keep).then(closeDialog) }))}</div>
        <//>`,
    );
  // Most keep all that scores, or as few dice as they can.
  const fewest = keeps.find(
    (keep) => keep.top && keeps.every((other) => other.dice.length >= keep.dice.length),
  );
  const advised = keeps.filter((keep) => same(keep, advice?.keep));
  const ranked = [...new Set([keeps[0], ...advised, fewest, ...keeps.filter((keep) => keep.top), ...keeps])];
  const [wide, narrow] = [WIDE, NARROW].map((count) => firstOf(ranked, count, inForce));
  return html`
    <div class="keeps" role="group" aria-label=${t`Keeps`}>
      <span class="keeps-title" aria-hidden="true">${t`Keep`}</span>
      ${keeps.filter((keep) => wide.includes(keep)).map((keep) => button(keep, { spare: !narrow.includes(keep) }))}
      ${
        keeps.length > NARROW &&
        html`<button class=${classes("all-keeps", keeps.length <= WIDE && "narrow-only")} aria-label=${t`More keeps`} onClick=${openAll}>${t`More`}</button>`
      }
    </div>`;
}
