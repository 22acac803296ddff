// The screen that stays up during a game.
import { needsTap } from "../caller.js";
import { classes } from "../format.js";
import { Question } from "../parts/question.js";
import { html } from "../preact.js";
import { watchOnly } from "../store.js";
import { Actions } from "./actions.js";
import { ComputerTurn, computerPlays } from "./computer.js";
import { Keeps } from "./keeps.js";
import { Advice, Confirmation, Inference, Interval, News } from "./prompts.js";
import { Scoreboard } from "./scoreboard.js";
import { useSelection } from "./selection.js";
import { Tray } from "./tray.js";

export function Table({ snapshot }) {
  const { game, coach, camera } = snapshot;
  const { question } = game;
  const selection = useSelection(game.throw);
  const computer = computerPlays(game);
  const roomy = game.rules.dice <= 6 && game.players.length <= 6 && !coach?.advice?.text;
  return html`
    <main class=${classes("table", watchOnly && "watching", computer && "computer-plays", roomy && "roomy")} data-state=${snapshot.state}>
      <${Scoreboard} game=${game} chances=${coach?.chances} />
      <div class="play">
        <${Tray} game=${game} selection=${selection} />
        <div class="desk">
          ${camera.state === "lost" && html`<p class="strip warning">${camera.problem} Play can go on by hand.</p>`}
          ${!watchOnly && needsTap() && html`<p class="strip confirmation cramped">Tap anywhere to let the caller speak.</p>`}
          <${Confirmation} snapshot=${snapshot} />
          <${News} game=${game} />
          ${
            question
              ? html`<${Question} game=${game} question=${question} inView=${question.throw?.id === game.throw?.id} />`
              : html`
                <${Inference} game=${game} />
                <${Advice} game=${game} advice=${coach?.advice} />
                <${Interval} game=${game} camera=${camera} onScreen=${snapshot.screen_dice} />`
          }
          <${Keeps} key=${selection.of} game=${game} selection=${selection} advice=${coach?.advice} />
        </div>
        ${
          computer
            ? html`<${ComputerTurn} game=${game} state=${snapshot.state} />`
            : html`<${Actions} game=${game} camera=${camera} selection=${selection} onScreen=${snapshot.screen_dice} />`
        }
      </div>
    </main>`;
}
