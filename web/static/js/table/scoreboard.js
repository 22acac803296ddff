import { openPlayer } from "../dialogs/players.js";
import { classes, goalOf, ordinal, percent, placeOf } from "../format.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";
import { Total } from "./total.js";

function Seat(/** @type {Props} */ { game, player, chance }) {
  const playing = player.id === game.player && game.phase !== "over";
  const current = player.id === (game.winner ?? game.provisional?.next_player ?? game.player);
  // Fixed rounds have no target, so the bars are measured against the leader.
  const full = game.rules.rounds
    ? Math.max(1000, ...game.players.map(({ total }) => total + game.at_stake))
    : game.rules.target;
  const share = (points) => ({ width: `${Math.min(100, (100 * Math.max(0, points)) / full)}%` });
  const place = game.results && ordinal(placeOf(game, player));
  const guess = player.guessed && t`Partly a guess: see the sheet`;
  const notes = [place, guess, player.note, chance !== undefined && t`${percent(chance)} to win`].filter(
    Boolean,
  );
  const Tag = watchOnly ? "div" : "button";
  return html`
    <li aria-current=${current} class="colour-${player.colour}">
      <${Tag} class="seat" onClick=${watchOnly ? null : () => openPlayer(player.id)}>
        <${Token} player=${player} />
        <bdi class="name">${player.name}</bdi>
        <${Total} key=${game.id} player=${player} pending=${playing && game.provisional?.points} />
        <small class=${classes("note", player.warning && "alarm")}>${notes.join(" · ")}</small>
        <span class="progress" aria-hidden="true">
          <i style=${share(player.total)} />
          <i class="stake" style=${share(playing ? game.at_stake : 0)} />
        </span>
      <//>
    </li>`;
}

/** Every player at once. The size class lets the style sheet pack a large table without scrolling. */
export function Scoreboard(/** @type {Props} */ { game, chances }) {
  const count = game.players.length;
  const size = count > 8 ? "crowd" : count > 4 ? "many" : "few";
  const shown = game.phase === "over" || count < 2 ? null : chances;
  return html`
    <section class="scoreboard ${size}" aria-label=${t`Scores`}>
      <p class="goal">
        <bdi>${game.rules_name}</bdi> · ${goalOf(game.rules)}
        ${shown && !shown.exact && ` · ${t`chances are estimates`}`}
      </p>
      <ol>
        ${game.players.map(
          (player) =>
            html`<${Seat} key=${player.id} game=${game} player=${player} chance=${shown?.wins[player.id]} />`,
        )}
      </ol>
    </section>`;
}
