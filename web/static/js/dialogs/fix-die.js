// Correcting one die of any throw in any game, or adding one that was missed.
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { Dice, FacePicker } from "../parts/dice.js";
import { html } from "../preact.js";
import { openDialog } from "../store.js";
import { t } from "../words.js";
import { openMissedThrow } from "./type-dice.js";

function FixDie(/** @type {Props} */ { game, thrown, die }) {
  const send = (/** @type {AboutThrow} */ action) =>
    tapAndClose({ ...action, game: game.id, throw: thrown.id });
  return html`
    <${Dialog} title=${t`What does this die show?`}>
      <div class="evidence">
        ${die.crop && html`<img src="/_/crops/${die.crop}" alt=${t`The camera’s picture of the die`} />`}
        <p>${die.crop ? t`Read as` : t`Now`} <${Dice} faces=${[die.value]} odd=${die.odd && die.value} />${!die.sure && ` ${t`but not sure`}`}</p>
      </div>
      <${FacePicker} current=${die.value} onPick=${(value) => send({ type: "set_face", die: die.key, value })} />
      <div class="row">
        <button onClick=${() => send({ type: "remove_die", die: die.key })}>${t`This die is not there`}</button>
        ${
          game.rules.odd_die &&
          html`<button onClick=${() => send({ type: "set_odd", die: die.odd ? null : die.key })}>
            ${die.odd ? t`This is not the odd die` : t`This is the odd die`}
          </button>`
        }
        <button onClick=${() => send({ type: "no_throw" })}>${t`That was no throw`}</button>
      </div>
    <//>`;
}

/** `game` is the live game or a sheet: it has an `id` and `rules`. A die with no key was only guessed. */
export function openFixDie(/** @type {Game | Sheet} */ game, /** @type {Throw} */ thrown, place) {
  const die = thrown.dice[place];
  if (thrown.missed) openMissedThrow(game, { before: thrown.id });
  else if (die.key === null) openAddDie(game, thrown);
  else openDialog(() => html`<${FixDie} game=${game} thrown=${thrown} die=${die} />`);
}

export function openAddDie(/** @type {Game | Sheet} */ game, /** @type {Throw} */ thrown) {
  const seen = thrown.dice.filter((die) => die.key !== null).map((die) => die.value);
  openDialog(
    () => html`
      <${Dialog} title=${t`Which die is missing?`}>
        <p class="evidence">${t`So far`} <${Dice} faces=${seen.sort()} /></p>
        <${FacePicker} onPick=${(value) => tapAndClose({ type: "add_die", game: game.id, throw: thrown.id, value })} />
      <//>`,
  );
}
