// One of the referee's questions. Play goes on meanwhile, so it shows the throw that it is about.
import { openFixDie } from "../dialogs/fix-die.js";
import { openMissedThrow } from "../dialogs/type-dice.js";
import { ScorePad } from "../dialogs/type-score.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { openDialog, watchOnly } from "../store.js";
import { t } from "../words.js";
import { Dialog, tapAndClose } from "./dialog.js";
import { Die, FacePicker, inOrder, shownFace } from "./dice.js";
import { TrayPicture } from "./tray-picture.js";

/** Small dice, each a button that corrects it. */
export const DiceToFix = (/** @type {Props} */ { game, thrown, label, of }) => html`
  <div class="before" role="group" aria-label=${label}>
    <span>${label}</span>
    ${inOrder(thrown).map(
      (place) => html`
        <button aria-label=${t`Correct die ${place + 1} of ${of}, read as ${thrown.dice[place].value}`}
          class=${thrown.dice[place].sure ? "" : "unsure"} onClick=${() => openFixDie(game, thrown, place)}>
          <${Die} value=${shownFace(thrown.dice[place])} odd=${thrown.dice[place].odd} />
        </button>`,
    )}
  </div>`;

const MissingDie = (/** @type {Props} */ { game, thrown }) => html`
  <div class="row missing" role="group" aria-label=${t`Add the missing die`}>
    <b>${t`Add the missing die:`}</b>
    <${FacePicker} onPick=${(value) => tap({ type: "add_die", game: game.id, throw: thrown.id, value })} />
  </div>`;

function openScore(/** @type {Game} */ game, /** @type {Props["question"]} */ { about, turn }) {
  const send = (score) => tapAndClose({ type: "edit_score", game: game.id, turn, ...score });
  openDialog(() => html`<${Dialog} title=${about}><${ScorePad} game=${game} onScore=${send} /><//>`);
}

const intoView = (element) =>
  element && requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));

/** `inView` says that its throw is on the screen already. */
export function Question(/** @type {Props} */ { game, question, inView }) {
  const thrown = question.throw;
  return html`
    <section ref=${intoView} key=${question.id} class="question" aria-label=${t`Question`}>
      <${TrayPicture} game=${game} throwId=${(thrown ?? question.turn_throws.at(-1))?.id} mark=${question.die} />
      <p class="about">${question.about}</p>
      <h2>${question.text}</h2>
      ${
        !watchOnly &&
        html`
          <div class="row">
            ${thrown && !inView && html`<${DiceToFix} game=${game} thrown=${thrown} label=${t`The throw`} of=${t`that throw`} />`}
            ${question.turn_throws.map(
              (each, index) =>
                html`<${DiceToFix} game=${game} thrown=${each} label=${t`Throw ${index + 1}`} of=${t`that throw`} />`,
            )}
            ${question.add_die && html`<${MissingDie} game=${game} thrown=${thrown} />`}
            ${
              question.missed_throw &&
              html`<button onClick=${() => openMissedThrow(game, { before: thrown.id })}>${t`Type the missed throw`}</button>`
            }
            ${question.answers.map(({ label, action }) => html`<button key=${label} onClick=${() => tap(action)}>${label}</button>`)}
            ${question.turn !== null && html`<button onClick=${() => openScore(game, question)}>${t`Other score`}</button>`}
          </div>`
      }
    </section>`;
}
