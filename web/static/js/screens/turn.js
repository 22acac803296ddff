// Putting a turn of any game right: its score, or any throw's faces, keep and thrower.
import { openAddDie, openFixDie } from "../dialogs/fix-die.js";
import { WhichPlayer } from "../dialogs/players.js";
import { openMissedThrow } from "../dialogs/type-dice.js";
import { ScorePad } from "../dialogs/type-score.js";
import { classes } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Die, shownFace } from "../parts/dice.js";
import { Question } from "../parts/question.js";
import { TrayPicture } from "../parts/tray-picture.js";
import { html, useState } from "../preact.js";
import { tap } from "../server.js";
import { Keep } from "../table/keeps.js";
import { t } from "../words.js";

const OtherRepairs = (/** @type {Props} */ { sheet, thrown, send }) => html`
  <details>
    <summary>${t`Something else is wrong`}</summary>
    <div class="stack">
      <div class="row">
        <button onClick=${() => openAddDie(sheet, thrown)}>${t`Add a die`}</button>
        <button onClick=${() => send({ type: "no_throw" })}>${t`That was no throw`}</button>
        <button onClick=${() => openMissedThrow(sheet, { before: thrown.id })}>${t`A throw was missed before it`}</button>
        <button onClick=${() => openMissedThrow(sheet, { after: thrown.id })}>${t`A throw was missed after it`}</button>
      </div>
      <p>${t`Whose throw was it?`}</p>
      <${WhichPlayer} label=${t`Whose throw was it?`} value=${thrown.player} onChoose=${(player) => send({ type: "thrower", player })}
        players=${sheet.players} />
    </div>
  </details>`;

function PastThrow(/** @type {Props} */ { sheet, thrown, number }) {
  const send = (/** @type {AboutThrow} */ action) => tap({ ...action, game: sheet.id, throw: thrown.id });
  return html`
    <section class="stack past-throw" aria-label=${t`Throw ${number}`}>
      ${!thrown.missed && html`<${TrayPicture} game=${sheet} throwId=${thrown.id} />`}
      <div class="row">
        ${thrown.dice.map(
          (die, place) => html`
            <button class=${classes("past-die", die.kept && "kept")} aria-label=${t`Correct die ${place + 1}, read as ${die.value}`}
              onClick=${() => openFixDie(sheet, thrown, place)}><${Die} value=${shownFace(die)} odd=${die.odd} /></button>`,
        )}
        ${thrown.player === null && html`<span class="soft">${t`Not counted`}</span>`}
        ${thrown.missed && html`<span class="soft">${t`Not seen: tap to type it`}</span>`}
      </div>
      ${
        !thrown.missed &&
        html`
          <div class="row" role="group" aria-label=${t`Keeps`}>
            ${thrown.keeps.map(
              (keep) => html`
                <${Keep} keep=${keep} of=${thrown} chosen=${keep.chosen} onChoose=${() => send({ type: "keep", dice: keep.dice, odd: keep.odd })} />`,
            )}
          </div>
          <${OtherRepairs} sheet=${sheet} thrown=${thrown} send=${send} />`
      }
    </section>`;
}

export function Turn(/** @type {Props} */ { sheet, turn, onClose }) {
  const [scoring, setScoring] = useState(turn.throws.length === 0 && turn.questions.length === 0);
  const rescore = async (score) => {
    if (await tap({ type: "edit_score", game: sheet.id, turn: turn.id, ...score })) onClose();
  };
  return html`
    <${Dialog} wide title="${sheet.players[turn.player].name}: ${turn.text}" onClose=${onClose}>
      ${
        scoring
          ? html`<${ScorePad} game=${sheet} onScore=${rescore} />`
          : html`
            ${turn.questions.map((question) => html`<${Question} game=${sheet} question=${question} />`)}
            ${turn.outcome !== "playing" && html`<button class="primary" onClick=${() => setScoring(true)}>${t`Change the turn’s score`}</button>`}
            ${
              turn.score_is_typed &&
              html`
                <p>${t`This turn’s score was typed, so correcting a die does not change it.`}</p>
                <button onClick=${() => tap({ type: "score_by_throws", game: sheet.id, turn: turn.id })}>${t`Score it by its throws`}</button>`
            }
            <p class="soft">${t`Tap a die to correct it, or the keep that was really made.`}</p>
            ${turn.throws.map((thrown, index) => html`<${PastThrow} key="${thrown.id} ${thrown.missed}" sheet=${sheet} thrown=${thrown} number=${index + 1} />`)}`
      }
    <//>`;
}
