// Setting up a game: who plays, and by which rules.
import { claimVoice } from "../caller.js";
import { chooseCamera } from "../camera.js";
import { moved, SeatButtons } from "../dialogs/players.js";
import { sameName, sameValue } from "../format.js";
import { Dialog } from "../parts/dialog.js";
import { OneField, Switch } from "../parts/fields.js";
import { Icon, IconButton } from "../parts/icon.js";
import { LanguageChoice } from "../parts/language.js";
import { RulesCard } from "../parts/rules-card.js";
import { Token } from "../parts/token.js";
import { html, useState } from "../preact.js";
import { post, tap, useAsking, useView } from "../server.js";
import { go, notify, openDialog } from "../store.js";
import { t } from "../words.js";
import { changeDraft, draftFor, draftRules, dropDraft } from "./draft.js";
import { HouseRules, showProblem } from "./house-rules.js";
import { changeSeat, openSeat, seatsOf, seatWords } from "./seat.js";

const CHECK_AFTER_MS = 150; // typing has paused
const FIRST_RULES = 4;
const COMPUTER = new RegExp(`^(Computer|${t`Computer`})( \\d+)?$`); // the names that "Add a computer" gives

const sameRules = (a, b) => Object.keys(a).every((key) => sameValue(a[key], b[key]));

function Remembered(/** @type {Props} */ { players, onAdd, onSaved }) {
  const [forgetting, setForgetting] = useState(false);
  const pick = (name) => (forgetting ? tap({ type: "forget_player", name }).then(onSaved) : onAdd(name));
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

function Players(/** @type {Props} */ { setup, draft, onSaved }) {
  const { names } = draft;
  const setNames = (next) => changeDraft({ names: next });
  const colourOf = (name) => setup.players.find((player) => sameName(player.name, name))?.colour ?? "none";
  const isFree = (name) => !names.some((other) => sameName(other, name));
  const add = (name) => {
    if (!isFree(name)) return notify(t`${name} is already at the table.`);
    if (names.length >= setup.limits.players) return notify(t`The table seats ${setup.limits.players}.`);
    setNames([...names, name]);
    return true;
  };
  const addComputer = () => {
    const name = [t`Computer`, ...names.map((_, count) => `${t`Computer`} ${count + 2}`)].find(isFree);
    if (!add(name)) return;
    changeSeat(setup, name, { computer: "sensible" });
    openSeat(setup, name);
  };
  const others = setup.players.filter(({ name }) => isFree(name) && !COMPUTER.test(name));
  return html`
    <section class="card stack">
      <h2>${t`Who is playing?`}</h2>
      <ol class="lines">
        ${names.map(
          (name, seat) => html`
            <li key=${name} class="line">
              <button class="quiet grow who seat-choice" aria-label=${t`Change ${name}’s seat`} onClick=${() => openSeat(setup, name)}>
                <${Token} player=${{ name, colour: colourOf(name), computer: draft.seats.get(name)?.computer }} />
                <span class="grow"><bdi>${name}</bdi><small>${seatWords(draft, name) || t`No head start`}</small></span>
              </button>
              <${SeatButtons} name=${name} onMove=${(step) => setNames(moved(names, seat, step))} />
              <${IconButton} icon="close" label=${t`Remove ${name}`} onClick=${() => setNames(names.filter((n) => n !== name))} />
            </li>`,
        )}
      </ol>
      <${OneField} label=${names.length ? t`Next player` : t`First player`} name="player" button=${t`Add`}
        maxlength=${setup.limits.name} autocapitalize="words" onSubmit=${add} />
      <button onClick=${addComputer}>${t`Add a computer`}</button>
      ${others.length > 0 && html`<${Remembered} players=${others} onAdd=${add} onSaved=${onSaved} />`}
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
            <b>${entry.title}</b><small>${entry.about}</small>
          </button>`,
      )}
    </div>
    ${shown.length < entries.length && html`<button onClick=${() => setAll(true)}>${t`More games`}</button>`}`;
}

const NoCamera = () => html`
  <section class="card stack">
    <p>${t`<b>No camera is in use.</b> You can type each throw or each turn’s score, or photograph the dice.`}</p>
    <div class="row">
      <a class="button" href="#/phone">${t`Use a phone as the camera`}</a>
      <button onClick=${() => chooseCamera("demo")}>${t`Try the demo dice`}</button>
      <a class="button" href="#/camera">${t`Camera setup`}</a>
    </div>
  </section>`;

function Setup(/** @type {Props} */ { setup, snapshot: { camera, game, screen_dice }, onSaved }) {
  const draft = draftFor(setup);
  const { names } = draft;
  const { rules, problems } = draftRules(setup.options, draft);
  const [checked, setChecked] = useState(/** @type {Answer<"/_/rules">} */ (null));
  useAsking(() => post("/_/rules", rules), setChecked, [JSON.stringify(rules), setup.saved], CHECK_AFTER_MS);
  const start = async () => {
    if (showProblem(setup.options, problems)) return;
    const field = /** @type {HTMLInputElement} */ (document.querySelector("[name=player]"));
    const typed = field.value.trim(); // typed, but Add was not tapped
    const players = typed ? [...names, typed] : names;
    if (!(await tap({ type: "start", players, rules, ...seatsOf(draft, players) }))) return;
    dropDraft();
    go("");
    claimVoice();
  };
  const showCard = () =>
    openDialog(() => html`<${Dialog} wide title=${checked.name}><${RulesCard} card=${checked.card} /><//>`);
  return html`
    <div class="row"><h1 class="grow">${t`New game`}</h1><${LanguageChoice} /></div>
    ${game && game.phase !== "over" && html`<p class="soft">${t`The game in play will wait under Past games.`}</p>`}
    <div class="columns setup">
      <div class="stack">
        <${Players} setup=${setup} draft=${draft} onSaved=${onSaved} />
        <section class="card">
          <${Switch} on=${screen_dice} onChange=${(on) => tap({ type: "screen_dice", on })}>${t`No dice? Throw on the screen`}<//>
        </section>
        ${camera.state === "none" && !screen_dice && html`<${NoCamera} />`}
      </div>
      <section class="card stack">
        <h2>${t`Which rules?`}</h2>
        <${Presets} setup=${setup} rules=${rules} />
        <${HouseRules} setup=${setup} draft=${draft} rules=${rules} problems=${problems} onSaved=${onSaved} />
      </section>
    </div>
    <div class="start">
      <div class="grow" role="status">
        <b class="chosen-rules"><bdi>${checked?.name}</bdi></b>
        ${checked?.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      </div>
      <button disabled=${!checked} onClick=${showCard}>${t`Rules card`}</button>
      <button class="primary large" onClick=${start}>${t`Start the game`}</button>
    </div>`;
}

export default function NewGame(/** @type {Props} */ { snapshot }) {
  const [saves, setSaves] = useState(0);
  const setup = useView("/_/setup", saves);
  return setup && html`<${Setup} setup=${setup} snapshot=${snapshot} onSaved=${() => setSaves(saves + 1)} />`;
}
