import { figure, percent } from "../format.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { useView } from "../server.js";

const figuresOf = (player) => ({
  Wins: `${player.wins} of ${player.games}`,
  "Mean turn": figure(Math.round(player.mean_turn)),
  "Best turn": figure(player.best_turn),
  "Bust rate": percent(player.bust_rate),
  "Roll-ons": figure(player.roll_ons),
  "Earned rolling on": figure(player.roll_on_points),
});

const Player = ({ player }) => html`
  <li class="card stack">
    <div class="row">
      <${Token} player=${player} /><h2 class="grow"><bdi>${player.name}</bdi></h2>
    </div>
    <dl class="figures">
      ${Object.entries(figuresOf(player)).map(([title, value]) => html`<div><dt>${title}</dt><dd>${value}</dd></div>`)}
    </dl>
  </li>`;

export default function Statistics({ snapshot }) {
  const players = useView("/_/statistics", snapshot.state);
  return html`
    <h1>Statistics</h1>
    ${players?.length === 0 && html`<p>Nobody has played yet.</p>`}
    <ul class="columns">
      ${players?.map((player) => html`<${Player} key=${player.name} player=${player} />`)}
    </ul>`;
}
