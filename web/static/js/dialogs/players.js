// The players of the live game: whose turn, seats, joining and leaving, names, colours and the coach.
import { playerOf, STRENGTHS, sameName } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { Choices, OneField } from "../parts/fields.js";
import { Icon, IconButton } from "../parts/icon.js";
import { COLOURS, Token } from "../parts/token.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { openDialog } from "../store.js";
import { t } from "../words.js";
import { openAdjust } from "./adjust.js";

const COACH_LEVELS = [
  { value: "off", label: t`Off` },
  { value: "odds", label: t`Odds only` },
  { value: "advice", label: t`Advice` },
];

/** A copy of `items` in which the one at `from` has moved by `step`, round the table. */
export function moved(items, from, step) {
  const order = [...items];
  order.splice((from + step + items.length) % items.length, 0, ...order.splice(from, 1));
  return order;
}

export const SeatButtons = ({ name, onMove }) => html`
  <${IconButton} icon="up" label=${t`Seat ${name} earlier`} onClick=${() => onMove(-1)} />
  <${IconButton} icon="down" label=${t`Seat ${name} later`} onClick=${() => onMove(1)} />`;

export const WhichPlayer = (/** @type {Props} */ { players, ...rest }) =>
  html`<${Choices} choices=${players.map(({ id, name }) => ({ value: id, label: name }))} ...${rest} />`;

const TurnButton = (/** @type {Props} */ { game, player }) =>
  player.id === game.player
    ? html`<button onClick=${() => tapAndClose({ type: "skip" })}>${t`Skip turn`}</button>`
    : html`<button onClick=${() => tapAndClose({ type: "turn_to", player: player.id })}>${t`Their turn`}</button>`;

const Coaching = (/** @type {Props} */ { player }) => html`
  <${Choices} label=${t`Coach for ${player.name}`} choices=${COACH_LEVELS} value=${player.coach}
    onChoose=${(level) => tap({ type: "coach", player: player.id, level })} />`;

function Players(/** @type {Props} */ { game }) {
  const ids = game.next_seats ?? game.players.map((player) => player.id);
  const players = ids.map((id) => playerOf(game, id));
  return html`
    <${Dialog} title=${t`Players and coach`}>
      <ol class="lines">
        ${players.map(
          (player, seat) => html`
            <li key=${player.id} class="line seated" aria-current=${player.id === game.player}>
              <button class="quiet grow who" onClick=${() => openPlayer(player.id)}>
                <${Token} player=${player} /><bdi>${player.name}</bdi>
              </button>
              <${TurnButton} game=${game} player=${player} />
              <${SeatButtons} name=${player.name} onMove=${(step) => tap({ type: "seats", order: moved(ids, seat, step) })} />
              <div class="row coaching"><span class="soft">${t`Coach`}</span><${Coaching} player=${player} /></div>
            </li>`,
        )}
      </ol>
      <p class="soft" role="status">${game.next_seats && t`The new order begins with the next round.`}</p>
      <${OneField} label=${t`Someone joins`} button=${t`Join`} onSubmit=${(name) => tap({ type: "join", name })} />
    <//>`;
}

const Colours = (/** @type {Props} */ { player }) => html`
  <div class="swatches" role="group" aria-label=${t`Colour`}>
    ${COLOURS.map(
      (name, colour) => html`
        <button class="swatch colour-${colour}" aria-label=${name} aria-pressed=${colour === player.colour}
          onClick=${() => tap({ type: "colour", name: player.name, colour })}>
          ${colour === player.colour && html`<${Icon} name="check" />`}
        </button>`,
    )}
  </div>`;

/** Another name in a seat means one of two things, and only the players know which. */
function SameOrOther(/** @type {Props} */ { player, name }) {
  const old = html`<bdi>${player.name}</bdi>`;
  const typed = html`<bdi>${name}</bdi>`;
  return html`
    <${Dialog} title=${t`Who is ${name}?`}>
      <button onClick=${() => tapAndClose({ type: "rename", player: player.id, name })}>${t`The same person`}</button>
      <p class="soft">${t`${old} is called ${typed} from now on, in past games too.`}</p>
      <button onClick=${() => tapAndClose({ type: "take_over", player: player.id, name })}>${t`Someone else takes over`}</button>
      <p class="soft">${t`${typed} plays on with this score, and this game counts as theirs. ${old} keeps all past games.`}</p>
    <//>`;
}

function changeName(/** @type {Props["player"]} */ player, name) {
  if (name === player.name) return true;
  if (player.computer || sameName(name, player.name)) return tap({ type: "rename", player: player.id, name });
  return openDialog(() => html`<${SameOrOther} player=${player} name=${name} />`);
}

const Player = (/** @type {Props} */ { game, player }) => html`
  <${Dialog} title=${player.name}>
    <div class="row">
      <${TurnButton} game=${game} player=${player} />
      <button onClick=${() => openAdjust(player.id)}>${t`Adjust the total`}</button>
      ${!player.open && html`<button onClick=${() => tapAndClose({ type: "open", player: player.id })}>${t`Start down`}</button>`}
      <button onClick=${openPlayers}>${t`Seats and new players`}</button>
      <button onClick=${() => tapAndClose({ type: "leave", player: player.id })}>${t`Leave the game`}</button>
    </div>
    ${player.computer && html`<p class="soft">${STRENGTHS[player.computer]}.</p>`}
    <h3>${t`Coach`}</h3>
    <${Coaching} player=${player} />
    <h3>${t`Colour`}</h3>
    <${Colours} player=${player} />
    <${OneField} label=${t`Name`} button=${t`Change`} start=${player.name} onSubmit=${(name) => changeName(player, name)} />
  <//>`;

export const openPlayers = () => openDialog(({ game }) => game && html`<${Players} game=${game} />`);

export const openPlayer = (id) =>
  openDialog(
    ({ game }) => game && playerOf(game, id) && html`<${Player} game=${game} player=${playerOf(game, id)} />`,
  );
