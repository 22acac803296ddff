// A computer's turn. This screen sets its pace, so it waits for the caller and for anyone in a dialog.
import { isSpeaking } from "../caller.js";
import { playerOf } from "../format.js";
import { html, useEffect } from "../preact.js";
import { tap, tapsAnswered } from "../server.js";
import { store, watchOnly } from "../store.js";
import { t } from "../words.js";

const FIRST_MOVE_MS = 2200; // the turn before is still being taken in
const NEXT_MOVE_MS = 1400;
const WAIT_MS = 300;

export const computerPlays = (/** @type {Game} */ game) =>
  game.phase !== "over" && Boolean(playerOf(game, game.player).computer);

const move = (seen, whole_turn) => tap({ type: "computer_plays", seen, whole_turn });

export function ComputerTurn(/** @type {Props} */ { game, state }) {
  useEffect(() => {
    if (watchOnly) return;
    let timer;
    let wanted = true;
    const step = async () => {
      const busy = store.dialog || store.lost || document.hidden || isSpeaking();
      if (!busy) await move(state, false);
      if (wanted) timer = setTimeout(step, busy ? WAIT_MS : FIRST_MOVE_MS); // again, if that one failed
    };
    timer = setTimeout(step, game.at_stake ? NEXT_MOVE_MS : FIRST_MOVE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [state]);
  const hurry = async () => {
    await tapsAnswered();
    await move(store.snapshot.state, true);
  };
  // The button is not where Bank was, so that a second tap on Bank hurries nothing.
  return html`
    <div class="actions">
      <div class="choices-row">
        <p class="choice sign outcome"><span>${t`${html`<bdi>${playerOf(game, game.player).name}</bdi>`} is playing…`}</span></p>
        ${!watchOnly && html`<button class="choice throw-next" onClick=${hurry}><b>${t`Hurry up`}</b></button>`}
      </div>
    </div>`;
}
