// Setting up a game: who plays, and by which rules.
import { claimVoice } from "../caller.js";
import { moved, SeatButtons } from "../dialogs/players.js";
import { diceCount, goalOf, range, sameName } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { OneField, Switch } from "../parts/fields.js";
import { Icon, IconButton } from "../parts/icon.js";
import { RulesCard } from "../parts/rules-card.js";
import { Standings } from "../parts/standings.js";
import { COLOURS, Token } from "../parts/token.js";
import { html, useState } from "../preact.js";
import { post, tap, useAsking, useView } from "../server.js";
import { go, notify, openDialog } from "../store.js";
import { t } from "../words.js";
import { changeDraft, draftFor, draftRules, dropDraft, newSeat, sameRules } from "./draft.js";
import { HouseRules, saveIfFree, showProblem } from "./house-rules.js";
import { openSeat, seatWords } from "./seat.js";

const CHECK_AFTER_MS = 150; // typing has paused
const FIRST_RULES = 4;
const COMPUTER = new RegExp(`^(Computer|${t`Computer`})( \\d+)?$`); // the names that "Add a computer" gives

function Remembered(/** @type {Props} */ { players, onAdd }) {
  const [forgetting, setForgetting] = useState(false);
  const pick = (name) => (forgetting ? tap({ type: "forget_player", name }) : onAdd(newSeat(name)));
  return html`
    <div class="row">
      ${players.map(
        (player) => html`
          <button key=${player.name} class="who" aria-label=${forgetting ? t`Forget ${player.name}` : t`Add ${player.name}`}
            onClick=${() => pick(player.name)}>
            <${Token} player=${player} /><bdi>${player.name}</bdi><${Icon} name=${forgetting ? "close" : "plus"} />
          </button>`,
      )}
      <button class="quiet soft" onClick=${() => setForgetting(!forgetting)}>${forgetting ? t`Done` : t`Forget someone`}</button>
    </div>`;
}

/** Each seat's colour as the table will give it: a player's own unless an earlier seat has it, else a free one. */
function coloursOf(/** @type {Setup} */ setup, /** @type {Draft["seats"]} */ seats) {
  const own = seats.map(({ name }) => setup.players.find((player) => sameName(player.name, name))?.colour);
  const free = range(COLOURS.length).filter((colour) => !own.includes(colour));
  return own.map((colour, place) =>
    colour !== undefined && own.indexOf(colour) === place ? colour : free.shift(),
  );
}

const SeatLine = (/** @type {Props} */ { setup, seat, rules, colour, onMove, onRemove }) => html`
  <li class="line colour-${colour}">
    <button class="quiet grow who" aria-label=${t`Change ${seat.name}’s seat`} onClick=${() => openSeat(setup, seat.name)}>
      <${Token} player=${{ ...seat, colour }} />
      <span><bdi>${seat.name}</bdi><small>${seatWords(seat, rules)}</small></span>
      <${Icon} name="pencil" />
    </button>
    <${SeatButtons} name=${seat.name} onMove=${onMove} />
    <${IconButton} icon="close" label=${t`Remove ${seat.name}`} onClick=${onRemove} />
  </li>`;

/** The standings of the last game's players, for as long as just those are seated. */
function standingsOf(/** @type {Setup} */ { standings }, /** @type {Draft["seats"]} */ seats) {
  const isSeated = (player) => seats.some((seat) => sameName(seat.name, player.name));
  return standings?.players.length === seats.length && standings.players.every(isSeated) && standings;
}

function Players(/** @type {Props} */ { setup, draft, rules }) {
  const { seats } = draft;
  const isFree = (name) => !seats.some((seat) => sameName(seat.name, name));
  const add = (/** @type {Props["seat"]} */ seat) => {
    if (!isFree(seat.name)) return notify(t`${seat.name} is already at the table.`);
    if (seats.length >= setup.limits.players) return notify(t`The table seats ${setup.limits.players}.`);
    changeDraft({ seats: [...seats, seat] });
    return true;
  };
  const addComputer = () => {
    const name = [t`Computer`, ...seats.map((_, count) => `${t`Computer`} ${count + 2}`)].find(isFree);
    if (add({ ...newSeat(name), computer: "sensible" })) openSeat(setup, name);
  };
  const others = setup.players.filter(({ name }) => isFree(name) && !COMPUTER.test(name));
  const colours = coloursOf(setup, seats);
  return html`
    <section class="card stack">
      <h2>${t`Who is playing?`}</h2>
      <ol class="seating">
        ${seats.map(
          (seat, place) => html`
            <${SeatLine} key=${seat.name} setup=${setup} seat=${seat} rules=${rules} colour=${colours[place]}
              onMove=${(step) => changeDraft({ seats: moved(seats, place, step) })}
              onRemove=${() => changeDraft({ seats: seats.filter((other) => other !== seat) })} />`,
        )}
      </ol>
      <${OneField} label=${seats.length ? t`Next player` : t`First player`} name="player" button=${t`Add`}
        maxlength=${setup.limits.name} autocapitalize="words" value=${draft.next_name}
        onType=${(next_name) => changeDraft({ next_name })} onSubmit=${(name) => add(newSeat(name))} />
      <button onClick=${addComputer}>${t`Add a computer`}</button>
      ${others.length > 0 && html`<${Remembered} players=${others} onAdd=${add} />`}
    </section>`;
}

/** The table's own and recent rules, filled up with presets. The other presets are one tap away. */
function Presets(/** @type {Props} */ { setup, rules }) {
  const [all, setAll] = useState(false);
  const saved = setup.saved.map((own) => ({ title: own.name, about: t`Your own rules.`, rules: own.rules }));
  const known = [...saved, ...setup.presets];
  const named = (played) => known.find((entry) => sameRules(entry.rules, played));
  const unnamed = {
    title: t`As last time`,
    about: t`The house rules of your last game.`,
    rules: setup.last_rules,
  };
  const recent = [named(setup.last_rules) ?? unnamed, ...setup.recent_rules.map(named)].filter(Boolean);
  const entries = [...new Set([...recent, ...known])];
  const first = Math.max(FIRST_RULES, new Set([...recent, ...saved]).size);
  const shown = entries.filter((entry, place) => all || place < first || sameRules(entry.rules, rules));
  return html`
    <div class="presets">
      ${shown.map(
        (entry) => html`
          <button aria-pressed=${sameRules(entry.rules, rules)}
            onClick=${() => changeDraft({ rules: entry.rules, typed: {} })}>
            <b>${entry.title}</b><em>${diceCount(entry.rules.dice)} · ${goalOf(entry.rules)}</em><small>${entry.about}</small>
          </button>`,
      )}
    </div>
    ${shown.length < entries.length && html`<button onClick=${() => setAll(true)}>${t`More games`}</button>`}`;
}

const WhichDice = (/** @type {Props} */ { snapshot: { camera, screen_dice } }) => html`
  <section class="card stack">
    ${
      camera.state === "none" &&
      !screen_dice &&
      html`
        <p>${t`<b>No camera is in use.</b> You can type each throw or each turn’s score, or photograph the dice.`}</p>
        <a class="button" href="#/welcome"><${Icon} name="camera" />${t`Set up a camera`}</a>`
    }
    <${Switch} on=${screen_dice} onChange=${(on) => tap({ type: "screen_dice", on })}>${t`No dice? Throw on the screen`}<//>
  </section>`;

/** A name that is typed counts, though its Add or Save was not tapped. */
async function start(/** @type {Setup} */ setup, /** @type {Draft} */ draft) {
  const { rules, problems } = draftRules(setup.options, draft);
  const [nextName, rulesName] = [draft.next_name.trim(), draft.rules_name.trim()];
  const seats = nextName ? [...draft.seats, newSeat(nextName)] : draft.seats;
  if (showProblem(setup.options, problems)) return;
  if (rulesName && !(await saveIfFree(setup, rulesName, rules))) return;
  const started = await tap({
    type: "start",
    rules,
    players: seats.map((seat) => seat.name),
    computers: seats.map((seat) => seat.computer),
    head_starts: seats.map((seat) => seat.head_start),
    down: seats.map((seat) => seat.down && rules.opening > 0),
  });
  if (!started) return;
  dropDraft();
  go("");
  claimVoice();
}

function Setup(/** @type {Props} */ { setup, snapshot, snapshot: { game } }) {
  const draft = draftFor(setup);
  const { rules, problems } = draftRules(setup.options, draft);
  const standings = standingsOf(setup, draft.seats);
  const [checked, setChecked] = useState(/** @type {Answer<"/_/rules">} */ (null));
  useAsking(() => post("/_/rules", rules), setChecked, [JSON.stringify(rules), setup.saved], CHECK_AFTER_MS);
  const showCard = () =>
    openDialog(() => html`<${Dialog} wide title=${checked.name}><${RulesCard} card=${checked.card} /><//>`);
  return html`
    <h1>${t`New game`}</h1>
    ${game && game.phase !== "over" && html`<p class="soft">${t`The game in play will wait under Past games.`}</p>`}
    <div class="columns setup">
      <div class="stack">
        <${Players} setup=${setup} draft=${draft} rules=${rules} />
        ${standings && html`<${Standings} standings=${standings} />`}
      </div>
      <div class="stack">
        <section class="card stack">
          <h2>${t`Which rules?`}</h2>
          <${Presets} setup=${setup} rules=${rules} />
          <${HouseRules} setup=${setup} draft=${draft} rules=${rules} problems=${problems} />
        </section>
        <${WhichDice} snapshot=${snapshot} />
      </div>
    </div>
    <div class="start">
      <div class="grow" role="status">
        <b class="chosen-rules"><bdi>${checked?.name}</bdi></b>
        ${checked?.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      </div>
      <button disabled=${!checked} onClick=${showCard}>${t`Rules card`}</button>
      <button class="primary large" onClick=${() => start(setup, draft)}>${t`Start the game`}</button>
    </div>`;
}

export default function NewGame(/** @type {Props} */ { snapshot }) {
  const setup = useView("/_/setup", snapshot.revision);
  return setup && html`<${Setup} setup=${setup} snapshot=${snapshot} />`;
}
