// The screen that stays up during a game.
import { needsTap } from "../caller.js";
import { cameraIsOn } from "../camera.js";
import { classes } from "../format.js";
import { Question } from "../parts/question.js";
import { Trouble } from "../parts/trouble.js";
import { html } from "../preact.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";
import { Actions } from "./actions.js";
import { ComputerTurn, computerPlays } from "./computer.js";
import { Keeps } from "./keeps.js";
import { Advice, Confirmation, News } from "./prompts.js";
import { AfterTheWin, Results } from "./results.js";
import { Scoreboard } from "./scoreboard.js";
import { Tray } from "./tray.js";

/** With no camera, the pad stands in for the dice until a person's throw is typed. */
export function showsPad(/** @type {Props} */ { game, camera, screen_dice }) {
  if (watchOnly || !game.pad || cameraIsOn(camera) || screen_dice || computerPlays(game)) return false;
  return !game.throw || (game.throw.on_screen && !game.throw.live);
}

function Footer(/** @type {Props} */ { snapshot, snapshot: { game, state }, pad }) {
  if (game.results) return html`<${AfterTheWin} game=${game} />`;
  if (game.phase === "over") return null; // a question must be answered before anyone has won
  if (computerPlays(game)) return html`<${ComputerTurn} game=${game} state=${state} />`;
  return html`<${Actions} snapshot=${snapshot} pad=${pad} />`;
}

export function Table(/** @type {Props} */ { snapshot }) {
  const { game, coach, camera, trouble } = snapshot;
  const { question, results } = game;
  const pad = showsPad(snapshot);
  return html`
    <main class=${classes("table", watchOnly && "watching")} data-state=${snapshot.state}>
      <${Scoreboard} game=${game} chances=${coach?.chances} />
      <div class="play">
        <div class=${classes("stage", (question || trouble) && "asking")}>
          ${!results && html`<${Trouble} snapshot=${snapshot} />`}
          ${results ? html`<${Results} game=${game} />` : html`<${Tray} snapshot=${snapshot} pad=${pad} />`}
          <div class="desk">
            ${camera.state === "lost" && html`<p class="strip warning">${camera.problem} ${t`Play can go on by hand.`}</p>`}
            ${!watchOnly && needsTap() && html`<p class="strip confirmation cramped">${t`Tap anywhere to let the caller speak.`}</p>`}
            <${Confirmation} snapshot=${snapshot} />
            ${!trouble && html`<${News} game=${game} />`}
            ${
              question
                ? html`<${Question} game=${game} question=${question} inView=${question.throw?.id === game.throw?.id} />`
                : html`<${Advice} game=${game} advice=${coach?.advice} />`
            }
          </div>
        </div>
        ${!computerPlays(game) && html`<${Keeps} key=${game.throw?.id} game=${game} advice=${coach?.advice} />`}
        <${Footer} snapshot=${snapshot} pad=${pad} />
      </div>
    </main>`;
}
