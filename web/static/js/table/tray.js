// The felt: whose turn it is, the points at stake and the dice.
import { openAddDie, openFixDie } from "../dialogs/fix-die.js";
import { classes, figure, peopleOf, playerOf, range } from "../format.js";
import { Dice, Die, inOrder, shownFace } from "../parts/dice.js";
import { Icon } from "../parts/icon.js";
import { DiceToFix } from "../parts/question.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { watchOnly } from "../store.js";
import { Moment } from "./moment.js";

function ThrownDie({ game, thrown, place, kept, onToggle }) {
  const die = thrown.dice[place];
  const name = `${die.odd ? "odd " : ""}${shownFace(die) || "unseen die"}${die.sure ? "" : ", doubtful"}`;
  const look = classes("thrown", kept && "kept", !die.sure && "doubtful");
  const face = html`
    <${Die} value=${shownFace(die)} odd=${die.odd} />
    ${kept && html`<span class="mark keep-mark"><${Icon} name="check" /></span>`}
    ${!die.sure && html`<span class="mark doubt-mark" aria-hidden="true" />`}`;
  if (watchOnly) {
    return html`<li class=${look}><span class="face" role="img" aria-label=${kept ? `${name}, kept` : name}>${face}</span></li>`;
  }
  const fix = () => openFixDie(game, thrown, place);
  // A die that scores nothing cannot be meant as a keep, so a tap on it is a correction.
  const scores = onToggle && shownFace(die) && thrown.keeps.some((keep) => keep.dice.includes(die.value));
  return html`
    <li class=${look}>
      <button class="face" aria-label=${scores ? `Keep ${name}` : name} aria-pressed=${scores ? kept : null}
        disabled=${!scores && thrown.on_screen} onClick=${scores ? () => onToggle(place) : fix}>${face}</button>
      <button class="fix" aria-label="Correct die ${place + 1}, read as ${die.value}" onClick=${fix}>
        ${die.crop && html`<img src="/_/crops/${die.crop}" alt="" />`}<${Icon} name="pencil" />
      </button>
    </li>`;
}

function Throw({ game, thrown, selection }) {
  const choosing = thrown.live;
  const kept = (place) => (choosing ? selection.places.includes(place) : thrown.dice[place].kept);
  const places = inOrder(thrown);
  return html`
    <ul key=${thrown.id} aria-label="Dice thrown" style=${{ "--count": places.length }}
      class=${classes("throw", places.length > 6 && "lots", thrown.on_screen && "on-screen", !thrown.live && !game.question && "past")}>
      ${places.map(
        (place) => html`
          <${ThrownDie} key=${place} game=${game} thrown=${thrown} place=${place} kept=${kept(place)}
            onToggle=${choosing && selection.toggle} />`,
      )}
    </ul>`;
}

const FreeDice = ({ count, odd }) => html`
  <ul class=${classes("throw", count > 6 && "lots")} style=${{ "--count": count }} aria-hidden="true">
    ${range(count).map((place) => html`<li class="thrown"><${Die} odd=${odd && place === 0} /></li>`)}
  </ul>`;

function Aids({ game, thrown }) {
  const betweenTurns = game.phase === "roll" && !game.turn_points && game.players.length > 1;
  return html`
    <span class="aids">
      ${betweenTurns && html`<button key="skip" onClick=${() => tap({ type: "skip" })}>Skip turn</button>`}
      ${thrown && !thrown.on_screen && html`<button key="add" onClick=${() => openAddDie(game, thrown)}><${Icon} name="plus" />Add a die</button>`}
    </span>`;
}

/** Anyone could have thrown all the dice. Fewer can only be a roll-on, which has its own button. */
const OtherThrowers = ({ game, thrown }) => html`
  <div class="throwers" role="group" aria-label="Someone else threw it">
    <span>Not their throw?</span>
    ${peopleOf(game)
      .filter((player) => player.id !== thrown.player)
      .map(
        (player) => html`
          <button key=${player.id} aria-label="${player.name} threw it" title="${player.name} threw it"
            onClick=${() => tap({ type: "thrower", throw: thrown.id, player: player.id })}>
            <${Token} player=${player} />
          </button>`,
      )}
  </div>`;

function Rail({ game, thrown }) {
  const thrower = thrown && !thrown.live && playerOf(game, thrown.player);
  const anyones = game.inference && game.phase !== "over" && thrown.dice.length === game.rules.dice;
  // A misread bust is mostly noticed when the next throw is questioned, so its dice stay within reach.
  const before = !watchOnly && game.question?.throw?.id === thrown?.id && game.question?.before;
  return html`
    <div class="rail">
      ${before && html`<${DiceToFix} game=${game} thrown=${before} label="Before" of="the throw before" />`}
      ${game.kept.length > 0 && html`<p class="aside">Set aside <${Dice} faces=${game.kept} /></p>`}
      ${thrower && html`<p class="last"><bdi>${thrower.name}</bdi>’s last throw${thrown.bust && `: ${game.rules.bust_word}`}</p>`}
      ${game.notes.map((note) => html`<p class="rule-note">${note}</p>`)}
      ${!watchOnly && anyones && peopleOf(game).length > 1 && html`<${OtherThrowers} game=${game} thrown=${thrown} />`}
      ${!watchOnly && html`<${Aids} game=${game} thrown=${thrown} />`}
    </div>`;
}

export function Tray({ game, selection }) {
  const over = game.phase === "over";
  const player = playerOf(game, game.winner ?? game.player);
  const thrown = game.throw;
  return html`
    <section class=${classes("tray", over && "won")} aria-label="The turn">
      <div class="turn">
        ${player && html`<${Token} player=${player} />`}
        <h1>${game.headline}</h1>
        <p class="at-stake">
          <b>${figure(over ? (player?.total ?? 0) : game.at_stake)}</b><small>${over ? "points" : "at stake"}</small>
        </p>
      </div>
      <div class="cloth">
        ${
          thrown
            ? html`<${Throw} game=${game} thrown=${thrown} selection=${selection} />`
            : !over && html`<${FreeDice} count=${game.dice_to_roll} odd=${game.odd_free} />`
        }
      </div>
      <${Rail} game=${game} thrown=${thrown} />
      <${Moment} game=${game} />
    </section>`;
}
