// What the table says to the players: what it inferred, what it asks, and the coach's word.
import { openAddDie } from "../dialogs/fix-die.js";
import { openPlayers } from "../dialogs/players.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { store, update, watchOnly } from "../store.js";

const buttons = (offered) =>
  offered.map(
    ({ label, action }) => html`<button key=${label} onClick=${() => tap(action)}>${label}</button>`,
  );

export const Inference = ({ inference }) =>
  inference &&
  html`
    <div class="strip inference">
      <p>${inference.text}</p>
      ${!watchOnly && html`<div class="instead" role="group" aria-label="Or instead">${buttons(inference.alternatives)}</div>`}
    </div>`;

export const Question = ({ question }) => html`
  <section class="question" aria-label="Question">
    <h2>${question.text}</h2>
    ${
      !watchOnly &&
      html`
        <div class="row">
          ${question.add_die && html`<button onClick=${() => openAddDie(question.throw)}>Add the missing die</button>`}
          ${buttons(question.answers)}
        </div>`
    }
    ${question.queued > 0 && html`<p>${question.queued} later ${question.queued > 1 ? "throws are" : "throw is"} waiting.</p>`}
  </section>`;

/** After a gap, the table's or this screen's own: is the thrower right, and are the points? */
export function Confirmation({ snapshot: { game, state } }) {
  const text = game.confirm ?? (store.caughtUp === state && game.summary);
  if (!text || watchOnly || game.phase === "over") return null;
  const agree = () => {
    update({ caughtUp: null });
    if (game.confirm) tap({ type: "confirm" });
  };
  return html`
    <div class="strip confirmation" role="status">
      <p>${text}</p>
      <div class="instead">
        <button onClick=${agree}>That’s right</button><button onClick=${openPlayers}>Someone else’s turn</button>
      </div>
    </div>`;
}

export const Advice = ({ game, advice }) =>
  game.phase !== "over" &&
  advice?.text &&
  html`
    <p class="strip advice" role="status">
      <span><b>★ Coach</b> ${advice.text}${advice.basis === "estimate" && html` <small class="soft">(an estimate)</small>`}</span>
    </p>`;
