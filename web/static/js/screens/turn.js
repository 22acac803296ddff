// Putting a past turn right: its score, or any throw's faces, keep and thrower.
import { openAddDie, openFixDie } from "../dialogs/fix-die.js";
import { WhichPlayer } from "../dialogs/players.js";
import { ScorePad } from "../dialogs/type-score.js";
import { classes } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { Die } from "../parts/dice.js";
import { html, useState } from "../preact.js";
import { tap } from "../server.js";
import { Keep } from "../table/keeps.js";

function PastThrow({ game, thrown, number }) {
  const send = (type, fields) => tap({ type, throw: thrown.id, ...fields });
  return html`
    <section class="stack past-throw" aria-label="Throw ${number}">
      <div class="row">
        ${thrown.dice.map(
          (die, place) => html`
            <button class=${classes("past-die", die.kept && "kept")} aria-label="Correct die ${place + 1}, read as ${die.value}"
              onClick=${() => openFixDie(thrown, place)}><${Die} value=${die.value} odd=${die.odd} /></button>`,
        )}
      </div>
      <div class="row" role="group" aria-label="Keeps">
        ${thrown.keeps.map(
          (keep) => html`
            <${Keep} keep=${keep} of=${thrown} chosen=${keep.chosen} onChoose=${() => send("keep", { dice: keep.dice, odd: keep.odd })} />`,
        )}
      </div>
      <details>
        <summary>Something else is wrong</summary>
        <div class="stack">
          <div class="row">
            <button onClick=${() => openAddDie(thrown)}>Add a die</button>
            <button onClick=${() => send("no_throw")}>That was no throw</button>
          </div>
          <p>Whose throw was it?</p>
          <${WhichPlayer} label="Whose throw was it?" value=${thrown.player} onChoose=${(player) => send("thrower", { player })}
            players=${game.players} />
        </div>
      </details>
    </section>`;
}

export function Turn({ game, turn, name, onClose }) {
  const [scoring, setScoring] = useState(turn.throws.length === 0);
  const rescore = async (points, left) => {
    if (await tap({ type: "edit_score", turn: turn.id, points, left })) onClose();
  };
  return html`
    <${Dialog} wide title="${name}: ${turn.text}" onClose=${onClose}>
      ${game.question && html`<a class="banner asking" href="#/">${game.question.text}</a>`}
      ${
        scoring
          ? html`<${ScorePad} game=${game} onScore=${rescore} />`
          : html`
            ${turn.outcome !== "playing" && html`<button class="primary" onClick=${() => setScoring(true)}>Change the turn’s score</button>`}
            <p class="soft">Tap a die to correct it, or the keep that was really made.</p>
            ${turn.throws.map((thrown, index) => html`<${PastThrow} key=${thrown.id} game=${game} thrown=${thrown} number=${index + 1} />`)}`
      }
    <//>`;
}
