// The felt: whose turn it is, the points at stake, and the dice or the score pad.
import { cameraIsOn } from "../camera.js";
import { openNotRight } from "../dialogs/not-right.js";
import { WhichPlayer } from "../dialogs/players.js";
import { sendScore } from "../dialogs/type-score.js";
import { classes, figure, playerOf, signed } from "../format.js";
import { Dialog, tapAndClose } from "../parts/dialog.js";
import { Dice } from "../parts/dice.js";
import { IconButton } from "../parts/icon.js";
import { Pad } from "../parts/pad.js";
import { DiceToFix } from "../parts/question.js";
import { Token } from "../parts/token.js";
import { TrayPicture } from "../parts/tray-picture.js";
import { html } from "../preact.js";
import { tap } from "../server.js";
import { openDialog, watchOnly } from "../store.js";
import { t } from "../words.js";
import { Moment } from "./moment.js";
import { FreeDice, Throw } from "./throw.js";

const LONG_HEADLINE = 26; // letters
const MOST_STARTERS = 4; // more names than this are chosen from in a dialog

export const NotRight = () =>
  !watchOnly && html`<button class="not-right" onClick=${openNotRight}>${t`Not right?`}</button>`;

function Stake(/** @type {Props} */ { game }) {
  if (game.provisional) {
    const { name } = playerOf(game, game.player);
    return html`<p class="at-stake provisional"><bdi>${name}</bdi><b>${signed(game.provisional.points)}</b></p>`;
  }
  return (
    game.at_stake > 0 &&
    html`<p class="at-stake"><b>${figure(game.at_stake)}</b><small>${t`at stake`}</small></p>`
  );
}

function Turn(/** @type {Props} */ { game, player, pad }) {
  const { headline } = game.provisional ?? game;
  return html`
    <div class="turn">
      <${Token} player=${player} />
      <h1 class=${classes(headline.length > LONG_HEADLINE && "long")}>
        ${pad ? t`What did ${html`<bdi>${player.name}</bdi>`} score?` : headline}
      </h1>
      <${Stake} game=${game} />
      <${Moment} game=${game} />
    </div>`;
}

const WhoStarts = (/** @type {Props} */ { game, send }) => html`
  <${WhichPlayer} label=${t`Who starts?`} players=${game.players} value=${game.player}
    onChoose=${(player) => send({ type: "turn_to", player })} />`;

const openWhoStarts = () =>
  openDialog(
    ({ game }) =>
      game && html`<${Dialog} title=${t`Who starts?`}><${WhoStarts} game=${game} send=${tapAndClose} /><//>`,
  );

function Starter(/** @type {Props} */ { game }) {
  if (game.players.length > MOST_STARTERS) {
    return html`<div class="starter"><button onClick=${openWhoStarts}>${t`Who starts?`}</button></div>`;
  }
  return html`<div class="starter"><b>${t`Who starts?`}</b><${WhoStarts} game=${game} send=${tap} /></div>`;
}

function storyOf(/** @type {Game} */ game, pad) {
  if (pad && game.at_stake)
    return t`Tap the whole turn’s score, with the ${figure(game.at_stake)} rolled on.`;
  if (pad) return lastOutcome(game);
  const told = game.throw?.live && game.inference?.told;
  return told && game.inference.text.replace(/(\d) (?=\d)/g, "$1\u00a0"); // faces stay on one line
}

const openPicture = (/** @type {Game} */ game) =>
  openDialog(
    () => html`
      <${Dialog} wide title=${t`What the camera saw`}>
        <${TrayPicture} game=${game} throwId=${game.throw.id}><p>${t`There is no picture of this throw.`}</p><//>
      <//>`,
  );

/** How the turn got here: what was kept so far, and what the table took the last throw to mean. */
function Rail(/** @type {Props} */ { game, camera, pad }) {
  const { question, throw: thrown } = game;
  const filmed = !watchOnly && cameraIsOn(camera) && thrown && !thrown.on_screen;
  // A misread bust is mostly noticed when the next throw is questioned, so its dice stay within reach.
  const before = !watchOnly && question?.throw?.id === thrown?.id && question?.before;
  if (!watchOnly && !game.begun && game.players.length > 1) {
    return html`<div class="rail"><${Starter} game=${game} /></div>`;
  }
  return html`
    ${before && html`<${DiceToFix} game=${game} thrown=${before} label=${t`Before`} of=${t`the throw before`} />`}
    <div class="rail">
      ${game.kept.length > 0 && html`<p class="aside"><span>${t`Set aside`}</span><${Dice} faces=${game.kept} /></p>`}
      <p class="story">${storyOf(game, pad)}</p>
      ${filmed && html`<${IconButton} icon="eye" label=${t`What the camera saw`} onClick=${() => openPicture(game)} />`}
      <${NotRight} />
    </div>`;
}

export const lastOutcome = (/** @type {Game} */ game) =>
  game.calls.filter((call) => ["bank", "open", "bust"].includes(call.kind)).at(-1)?.text;

function howToBegin(/** @type {Props} */ { camera, screen_dice, trouble }) {
  if (screen_dice) return t`Tap Throw, and then choose the dice that you keep.`;
  if (camera.demo) return t`Tap Throw. The sample pictures go through the same reader as real dice.`;
  return cameraIsOn(camera) && !trouble && t`Just throw. The camera follows the game from the dice.`;
}

function Cloth(/** @type {Props} */ { snapshot, snapshot: { game }, pad }) {
  if (pad) {
    const turn = `${game.id} ${game.pad.turn} ${game.player}`;
    return html`<${Pad} key=${turn} pad=${game.pad} onPick=${(points) => sendScore({ points })} />`;
  }
  if (game.throw) return html`<${Throw} game=${game} />`;
  if (game.phase === "over") return null; // a win waits for the answer to a question
  const hint = !watchOnly && !game.begun && howToBegin(snapshot);
  return html`
    <${FreeDice} count=${game.dice_to_roll} odd=${game.odd_free} />
    ${hint && html`<p class="hint">${hint}</p>`}`;
}

export function Tray(/** @type {Props} */ { snapshot, snapshot: { game }, pad }) {
  const player = playerOf(game, game.provisional?.next_player ?? game.player);
  return html`
    <section class="tray colour-${player.colour}" aria-label=${t`The turn`}>
      <${Turn} game=${game} player=${player} pad=${pad} />
      ${game.notes.length > 0 && html`<p class="rule-note">${game.notes.join(" ")}</p>`}
      <div class="under-turn">
        <div class=${classes("cloth", pad && "with-pad")}><${Cloth} snapshot=${snapshot} pad=${pad} /></div>
        <${Rail} game=${game} camera=${snapshot.camera} pad=${pad} />
      </div>
    </section>`;
}
