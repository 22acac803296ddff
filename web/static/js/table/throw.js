// The dice on the felt: each group that scores on a plate with its points, and then the others.
import { openFixDie } from "../dialogs/fix-die.js";
import { bustWord, classes, FACES, figure, playerOf, range } from "../format.js";
import { Die, inOrder, shownFace } from "../parts/dice.js";
import { html } from "../preact.js";
import { watchOnly } from "../store.js";
import { t } from "../words.js";
import { computerPlays } from "./computer.js";
import { chooseKeep } from "./keeps.js";

const isKept = (/** @type {LatestThrow} */ thrown, place) =>
  thrown.groups.some((group) => group.places.includes(place));

/** The legal keep nearest to the present one that has one more of this die's face, or one fewer. */
function keepAfterTap(/** @type {LatestThrow} */ thrown, place) {
  const now = thrown.groups.flatMap((group) => group.places.map((each) => thrown.dice[each].value));
  const count = (dice, face) => dice.filter((each) => each === face).length;
  const more = (/** @type {Keep} */ keep, face) => count(keep.dice, face) - count(now, face);
  const distance = (keep) => FACES.reduce((sum, face) => sum + Math.abs(more(keep, face)), 0);
  const wanted = isKept(thrown, place) ? -1 : 1;
  const fitting = thrown.keeps.filter((keep) => Math.sign(more(keep, thrown.dice[place].value)) === wanted);
  return fitting.sort((a, b) => distance(a) - distance(b))[0];
}

function ThrownDie(/** @type {Props} */ { game, game: { throw: thrown }, place }) {
  const die = thrown.dice[place];
  const shown = `${shownFace(die) || t`unseen die`}`;
  const which = die.odd ? t`odd ${shown}` : shown;
  const name = die.sure ? which : t`${which}, doubtful`;
  const look = classes("face", !die.sure && "doubtful");
  const face = html`<${Die} value=${shownFace(die)} odd=${die.odd} />`;
  // Dice thrown on the screen cannot be misread, so a tap on one keeps it or puts it back.
  const toggled = thrown.on_screen && thrown.live && !computerPlays(game) && keepAfterTap(thrown, place);
  if (watchOnly || (thrown.on_screen && !toggled)) {
    return html`<span class=${look} role="img" aria-label=${name}>${face}</span>`;
  }
  if (toggled) {
    return html`
      <button class=${look} aria-label=${t`Keep ${name}`} aria-pressed=${isKept(thrown, place)}
        onClick=${() => chooseKeep(thrown, toggled)}>${face}</button>`;
  }
  return html`
    <button class=${look} aria-label=${t`Correct the ${name}`} onClick=${() => openFixDie(game, thrown, place)}>${face}</button>`;
}

const Plate = (/** @type {Props} */ { game, places, look, children }) => html`
  <li class="plate ${look}" style=${{ "--dice": places.length, "--half": Math.ceil(places.length / 2) }}>
    <div class=${classes("plate-dice", places.length > 4 && "wide")}>
      ${places.map((place) => html`<${ThrownDie} key=${place} game=${game} place=${place} />`)}
    </div>
    <p class="worth">${children}</p>
  </li>`;

function restWords(/** @type {Game} */ { throw: thrown, rules }, count) {
  if (!thrown.bust) return t`${count} left`;
  const bust = t`${bustWord(rules)}!`;
  return thrown.lost ? `${bust} ${t`${figure(thrown.lost)} lost`}` : bust;
}

export function Throw(/** @type {Props} */ { game }) {
  const { groups, dice, bust, id, player } = game.throw;
  const live = game.throw.live && !game.provisional;
  const rest = inOrder(game.throw).filter((place) => !isKept(game.throw, place));
  const thrower = !live && playerOf(game, player);
  return html`
    ${thrower && html`<p class="caption">${t`${html`<bdi>${thrower.name}</bdi>`}’s last throw`}</p>`}
    ${live && rest.length === 0 && html`<p class="caption hot">${t`They all score: hot dice!`}</p>`}
    ${live && game.bank.why_less && html`<p class="hint">${t`Hot dice must be thrown again, so a bank keeps fewer.`}</p>`}
    <ul key=${id} aria-label=${t`Dice thrown`} class=${classes("throw", !live && "past", dice.length > 6 && "lots")}
      style=${{ "--count": dice.length }}>
      ${groups.map(
        ({ places, points }) =>
          html`<${Plate} game=${game} places=${places} look="scores">${figure(points)}<//>`,
      )}
      ${
        rest.length > 0 &&
        html`<${Plate} key="rest" game=${game} places=${rest} look=${bust ? "bust" : "rest"}>${restWords(game, rest.length)}<//>`
      }
    </ul>`;
}

export const FreeDice = ({ count, odd }) => html`
  <div class=${classes("throw", count > 6 && "lots")} style=${{ "--count": count, "--dice": count, "--half": Math.ceil(count / 2) }} aria-hidden="true">
    <div class=${classes("plate-dice", count > 4 && "wide")}>
      ${range(count).map((place) => html`<${Die} odd=${odd && place === 0} />`)}
    </div>
  </div>`;
