import { openPlayer } from "../dialogs/players.js";
import { classes, figure, goalOf, percent } from "../format.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { watchOnly } from "../store.js";

function Seat({ game, player, chance }) {
  const current = player.id === (game.winner ?? game.player);
  // With fixed rounds there is no target, so the bars are measured against the leader.
  const full = game.rules.rounds
    ? Math.max(1000, ...game.players.map(({ total }) => total + game.at_stake))
    : game.rules.target;
  const share = (points) => ({ width: `${Math.min(100, (100 * Math.max(0, points)) / full)}%` });
  const note = player.note || (player.open ? "" : "Not down yet");
  const Tag = watchOnly ? "div" : "button";
  return html`
    <li aria-current=${current} class=${classes(`colour-${player.colour}`, !player.open && "closed")}>
      <${Tag} class="seat" onClick=${watchOnly ? null : () => openPlayer(player.id)}>
        <${Token} player=${player} />
        <bdi class="name">${player.name}</bdi>
        <b class="total">${figure(player.total)}</b>
        <small class=${classes("note", player.warning && "alarm")}>
          ${chance !== undefined && html`<span class="chance">${percent(chance)} to win</span>`}${note}
        </small>
        <span class="progress" aria-hidden="true">
          <i style=${share(player.total)} />
          <i class="stake" style=${share(current && game.phase !== "over" ? game.at_stake : 0)} />
        </span>
      <//>
    </li>`;
}

/** Every player at once. The size class lets the style sheet pack a large table without scrolling. */
export function Scoreboard({ game, chances }) {
  const count = game.players.length;
  const size = count > 8 ? "crowd" : count > 4 ? "many" : "few";
  const shown = game.phase === "over" || count < 2 ? null : chances;
  return html`
    <section class="scoreboard ${size}" aria-label="Scores">
      <p class="goal">
        <bdi>${game.rules_name}</bdi> · ${goalOf(game.rules)}
        ${shown && !shown.exact && " · chances are estimates"}
      </p>
      <ol>
        ${game.players.map(
          (player) =>
            html`<${Seat} key=${player.id} game=${game} player=${player} chance=${shown?.wins[player.id]} />`,
        )}
      </ol>
    </section>`;
}
