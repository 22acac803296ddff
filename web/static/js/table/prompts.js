// What the table says to the players: what it inferred, what it asks, and the coach's word.
import { openPlayers, WhichPlayer } from "../dialogs/players.js";
import { peopleOf } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { openDialog, store, update, watchOnly } from "../store.js";
import { cameraIsOn } from "./top-bar.js";

const buttons = (offered, send = tap) =>
  offered.map(
    ({ label, action }) => html`<button key=${label} onClick=${() => send(action)}>${label}</button>`,
  );

const ROOM = 85; // letters of alternatives that fit beside the sentence, or under it on a phone
const OUTCOMES = ["bank", "open", "bust"];

/** The last alternative, "That was no throw", and as many of the first as fit unshortened. */
function fitting(alternatives) {
  const letters = alternatives.reduce((sum, { label }) => sum + label.length, 0);
  if (letters <= ROOM || alternatives.length === 1) return alternatives;
  return fitting([...alternatives.slice(0, -2), alternatives.at(-1)]);
}

const openAlternatives = ({ inference, throw: thrown, players }) =>
  openDialog(
    () => html`
      <${Dialog} title="What happened?">
        <p>The table took it that: <b>${inference.text}</b></p>
        ${buttons(inference.alternatives, tapAndClose)}
        <h3>Whose throw was it?</h3>
        <${WhichPlayer} label="Whose throw was it?" players=${peopleOf({ players })} value=${thrown.player}
          onChoose=${(player) => tapAndClose({ type: "thrower", throw: thrown.id, player })} />
      <//>`,
  );

export function Inference({ game }) {
  if (!game.inference) return null;
  const text = game.inference.text.replace(/(\d) (?=\d)/g, "$1\u00a0"); // faces stay on one line
  if (watchOnly) return html`<div class="strip inference"><p>${text}</p></div>`;
  return html`
    <div class="strip inference">
      <p>${text}</p>
      <div class="instead" role="group" aria-label="Or instead">${buttons(fitting(game.inference.alternatives))}</div>
      <button class="more" onClick=${() => openAlternatives(game)}>Not right?</button>
    </div>`;
}

/** A change of mind, totals that a repair changed, or why nothing happened. */
export function News({ game }) {
  const text = game.changed ?? game.notice;
  return text && html`<div class="strip confirmation" role="status"><p>${text}</p></div>`;
}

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

/** Between throws: how the last turn ended or, before any, how to begin. */
export function Interval({ game, camera, onScreen }) {
  if (game.throw?.live || game.phase === "over") return null;
  const outcome = game.calls.filter((call) => OUTCOMES.includes(call.kind)).at(-1);
  const begun = game.throw || outcome || watchOnly || game.players.some((player) => player.total);
  if (begun) return html`<p class="interval">${outcome?.text}</p>`;
  return html`
    <p class="interval">${onScreen ? "Tap Throw, then the dice that you keep." : howToBegin(camera)}</p>
    ${
      game.players.length > 1 &&
      html`
        <div class="strip starter">
          <b>Who starts?</b>
          <${WhichPlayer} label="Who starts?" players=${game.players} value=${game.player}
            onChoose=${(player) => tap({ type: "turn_to", player })} />
        </div>`
    }`;
}

function howToBegin(camera) {
  if (camera.demo) return "Tap Throw. The demo’s dice go through the same reader as real ones.";
  if (cameraIsOn(camera)) return "Just throw. The camera follows the game from the dice.";
  return "Type each throw, or only what each turn scored.";
}
