// Correcting one die of any throw, or adding one that was missed.
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { Dice, FacePicker } from "../parts/dice.js";
import { html } from "../preact.js";
import { openDialog } from "../store.js";

function FixDie({ thrown, place, hasOddDie }) {
  const die = thrown.dice[place];
  const send = (type, fields) => tapAndClose({ type, throw: thrown.id, die: place, ...fields });
  return html`
    <${Dialog} title="What does this die show?">
      <div class="evidence">
        ${die.crop && html`<img src="/_/crops/${die.crop}" alt="The camera’s picture of the die" />`}
        <p>${die.crop ? "Read as" : "Now"} <${Dice} faces=${[die.value]} odd=${die.odd && die.value} />${!die.sure && " but not sure"}</p>
      </div>
      <${FacePicker} current=${die.value} onPick=${(value) => send("set_face", { value })} />
      <div class="row">
        <button onClick=${() => send("remove_die")}>This die is not there</button>
        ${
          hasOddDie &&
          html`<button onClick=${() => send("set_odd", { die: die.odd ? null : place })}>
            This is ${die.odd ? "not " : ""}the odd die
          </button>`
        }
        <button onClick=${() => tapAndClose({ type: "no_throw", throw: thrown.id })}>That was no throw</button>
      </div>
    <//>`;
}

export const openFixDie = (thrown, place) =>
  openDialog(
    ({ game }) => html`<${FixDie} thrown=${thrown} place=${place} hasOddDie=${game?.rules.odd_die} />`,
  );

export const openAddDie = (thrown) =>
  openDialog(
    () => html`
      <${Dialog} title="Which die is missing?">
        <p class="evidence">So far <${Dice} faces=${thrown.dice.map((die) => die.value).sort()} /></p>
        <${FacePicker} onPick=${(value) => tapAndClose({ type: "add_die", throw: thrown.id, value })} />
      <//>`,
  );
