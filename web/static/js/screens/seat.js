// One seat of the game being set up: who plays it, and any head start.
import { figure, STRENGTHS } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Choices, OneField, typedPoints } from "../parts/fields.js";
import { html } from "../preact.js";
import { closeDialog, notify, openDialog } from "../store.js";
import { t } from "../words.js";
import { changeDraft, draftFor } from "./draft.js";

const PLAYED_BY = [
  { value: null, label: t`A person` },
  ...Object.entries(STRENGTHS).map(([value, label]) => ({ value, label })),
];
const HEAD_STARTS = [0, 1000, 2000, 3000].map((value) => ({ value, label: value ? figure(value) : t`None` }));

const seatOf = (/** @type {Draft} */ draft, name) => ({
  computer: null,
  head_start: 0,
  ...draft.seats.get(name),
});

export function changeSeat(setup, name, changes) {
  const draft = draftFor(setup);
  changeDraft({ seats: new Map(draft.seats).set(name, { ...seatOf(draft, name), ...changes }) });
}

/** For the tap that starts the game. */
export const seatsOf = (draft, names) => ({
  computers: names.map((name) => seatOf(draft, name).computer),
  head_starts: names.map((name) => seatOf(draft, name).head_start),
});

export function seatWords(draft, name) {
  const { computer, head_start } = seatOf(draft, name);
  const words = [computer && STRENGTHS[computer], head_start && t`Starts on ${figure(head_start)}`];
  return words.filter(Boolean).join(" · ");
}

function Seat({ setup, name }) {
  const seat = seatOf(draftFor(setup), name);
  const change = (changes) => changeSeat(setup, name, changes);
  const typed = (text) => {
    const points = typedPoints(text.replace(/^[-+−]/, ""));
    if (typeof points !== "number" || points % 50) return notify(t`Type the points, in steps of 50.`);
    change({ head_start: /^[-−]/.test(text) ? -points : points });
    return true;
  };
  const usual = HEAD_STARTS.some(({ value }) => value === seat.head_start);
  const other = usual ? [] : [{ value: seat.head_start, label: figure(seat.head_start) }];
  const done = ({ target }) => {
    const text = target.closest("dialog").querySelector("input").value.trim(); // typed, but Set was not tapped
    if (!text || typed(text)) closeDialog();
  };
  return html`
    <${Dialog} title=${name}>
      <h3>${t`Played by`}</h3>
      <${Choices} label=${t`Played by`} choices=${PLAYED_BY} value=${seat.computer} onChoose=${(computer) => change({ computer })} />
      <p class="soft">${t`A child can beat the easy computer. The best one plays as the coach would.`}</p>
      <h3>${t`Head start`}</h3>
      <${Choices} label=${t`Head start`} choices=${[...HEAD_STARTS, ...other]} value=${seat.head_start}
        onChoose=${(head_start) => change({ head_start })} />
      <${OneField} label=${t`Another head start`} button=${t`Set`} inputmode="numeric" onSubmit=${typed} />
      <button class="primary" onClick=${done}>${t`Done`}</button>
    <//>`;
}

export const openSeat = (setup, name) => openDialog(() => html`<${Seat} setup=${setup} name=${name} />`);
