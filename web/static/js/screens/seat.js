// One seat of the game being set up: who plays it, any head start, and whether it starts down.
import { figure, STRENGTHS } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Choices, OneField, Switch, typedPoints } from "../parts/fields.js";
import { html } from "../preact.js";
import { closeDialog, notify, openDialog } from "../store.js";
import { t } from "../words.js";
import { changeDraft, draftFor, draftRules } from "./draft.js";

const PLAYED_BY = [
  { value: null, label: t`A person` },
  ...Object.entries(STRENGTHS).map(([value, label]) => ({ value, label })),
];
const HEAD_STARTS = [0, 1000, 2000, 3000].map((value) => ({ value, label: value ? figure(value) : t`None` }));

export function seatWords(
  /** @type {Props["seat"]} */ { computer, head_start, down },
  /** @type {Rules} */ rules,
) {
  const words = [
    computer && STRENGTHS[computer],
    head_start && t`Starts on ${figure(head_start)}`,
    down && rules.opening && t`Starts down`,
  ];
  return words.filter(Boolean).join(" · ");
}

function Seat(/** @type {Props} */ { setup, name }) {
  const draft = draftFor(setup);
  const { rules } = draftRules(setup.options, draft);
  const seat = draft.seats.find((each) => each.name === name);
  const change = (changes) =>
    changeDraft({ seats: draft.seats.map((each) => (each === seat ? { ...seat, ...changes } : each)) });
  const typed = (text) => {
    const points = typedPoints(text.replace(/^[-+−]/, ""));
    const negative = /^[-−]/.test(text);
    if (typeof points !== "number" || points % 50) return notify(t`Type the points, in steps of 50.`);
    if (negative && !rules.below_zero)
      return notify(t`These rules keep totals from going below 0. Give the others a head start instead.`);
    change({ head_start: negative ? -points : points });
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
      ${
        rules.opening > 0 &&
        html`
          <${Switch} on=${seat.down} onChange=${(down) => change({ down })}>
            <span>${t`Starts down`}<small>${t`May bank any score at once, with no need for ${figure(rules.opening)} first.`}</small></span>
          <//>`
      }
      <h3>${t`Head start`}</h3>
      <${Choices} label=${t`Head start`} choices=${[...HEAD_STARTS, ...other]} value=${seat.head_start}
        onChoose=${(head_start) => change({ head_start })} />
      <${OneField} label=${t`Another head start`} button=${t`Set`} inputmode="numeric" onSubmit=${typed} />
      <button class="primary" onClick=${done}>${t`Done`}</button>
    <//>`;
}

export const openSeat = (setup, name) => openDialog(() => html`<${Seat} setup=${setup} name=${name} />`);
