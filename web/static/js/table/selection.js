// Which dice of the live throw are picked. Picks show at once and outlive redraws: three 4s pass through
// two picks that are no keep, and quick taps run ahead of the server.
import { useRef, useState } from "../preact.js";
import { tap } from "../server.js";

const signature = (faces, odd) => `${[...faces].sort().join("")}/${odd ?? ""}`;
export const keepSignature = (keep) => signature(keep.dice, keep.odd);

function pickSignature(dice, places) {
  const picked = places.map((place) => dice[place]);
  return signature(
    picked.map((die) => die.value),
    picked.find((die) => die.odd)?.value,
  );
}

function placesOf(dice, keep) {
  const places = [];
  const oddAt = keep.dice.indexOf(keep.odd);
  keep.dice.forEach((face, index) => {
    const fits = (die, place) =>
      die.value === face && die.odd === (index === oddAt) && !places.includes(place);
    places.push(dice.findIndex(fits));
  });
  return places;
}

export function useSelection(thrown) {
  const [, redraw] = useState();
  const mine = useRef(null); // {of, places, sending, over}: this screen's picks, and the server's under them
  const dice = thrown?.dice ?? [];
  const of = JSON.stringify([thrown?.id, thrown?.live, dice.map((die) => [die.value, die.odd])]);
  const theirs = dice.flatMap((die, place) => (die.kept ? [place] : []));
  const standing = pickSignature(dice, theirs);

  if (mine.current?.of !== of) mine.current = null;
  else if (mine.current.sending) mine.current.over = standing;
  else if (mine.current.over !== standing) mine.current = null; // another screen, or undo, has chosen since

  const picked = () => mine.current?.places ?? theirs;
  const keepOf = (places) =>
    thrown?.keeps.find((keep) => keepSignature(keep) === pickSignature(dice, places));

  async function pick(places) {
    const keep = keepOf(places);
    mine.current ??= { of, over: standing, sending: 0 };
    const own = Object.assign(mine.current, { places });
    redraw({});
    if (places.length && !keep) return;
    own.sending += 1;
    const taken = await tap({
      type: "keep",
      throw: thrown.id,
      dice: keep?.dice ?? [],
      odd: keep?.odd ?? null,
    });
    own.sending -= 1;
    if (!taken && mine.current === own) mine.current = null;
    redraw({});
  }

  const keep = keepOf(picked());
  return {
    of,
    places: picked(),
    keep,
    unfinished: Boolean(thrown?.live && picked().length && !keep),
    toggle: (place) =>
      pick(picked().includes(place) ? picked().filter((p) => p !== place) : [...picked(), place]),
    choose: (chosen) => pick(placesOf(dice, chosen)),
  };
}
