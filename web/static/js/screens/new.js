// Setting up a game: who plays, and by which rules.
import { claimVoice } from "../caller.js";
import { moved, SeatButtons } from "../dialogs/players.js";
import { Dialog } from "../parts/dialog.js";
import { OneField } from "../parts/fields.js";
import { Icon, IconButton } from "../parts/icon.js";
import { RulesCard } from "../parts/rules-card.js";
import { Token } from "../parts/token.js";
import { html, useEffect, useRef, useState } from "../preact.js";
import { post, tap, useView } from "../server.js";
import { go, notify, openDialog } from "../store.js";
import { HouseRules } from "./house-rules.js";

const same = (a, b) => a.toLowerCase() === b.toLowerCase();
const sameRules = (a, b) => Object.keys(a).every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key]));

function Remembered({ players, onAdd, onSaved }) {
  const [forgetting, setForgetting] = useState(false);
  const pick = (name) => (forgetting ? tap({ type: "forget_player", name }).then(onSaved) : onAdd(name));
  return html`
    <div class="row">
      ${players.map(
        (player) => html`
          <button key=${player.name} class="who" aria-label="${forgetting ? "Forget" : "Add"} ${player.name}"
            onClick=${() => pick(player.name)}>
            <${Token} player=${player} /><bdi>${player.name}</bdi><${Icon} name=${forgetting ? "close" : "plus"} />
          </button>`,
      )}
      <button class="quiet soft" onClick=${() => setForgetting(!forgetting)}>${forgetting ? "Done" : "Forget someone"}</button>
    </div>`;
}

function Players({ setup, names, setNames, onSaved }) {
  const colourOf = (name) => setup.players.find((player) => same(player.name, name))?.colour ?? "none";
  const add = (name) => {
    if (names.some((other) => same(other, name))) return notify(`${name} is already at the table.`);
    if (names.length >= setup.limits.players) return notify(`The table seats ${setup.limits.players}.`);
    setNames([...names, name]);
    return true;
  };
  const others = setup.players.filter((player) => !names.some((name) => same(name, player.name)));
  return html`
    <section class="card stack">
      <h2>Who is playing?</h2>
      <ol class="lines">
        ${names.map(
          (name, seat) => html`
            <li key=${name} class="line">
              <${Token} player=${{ name, colour: colourOf(name) }} /><bdi class="grow">${name}</bdi>
              <${SeatButtons} name=${name} onMove=${(step) => setNames(moved(names, seat, step))} />
              <${IconButton} icon="close" label="Remove ${name}" onClick=${() => setNames(names.filter((n) => n !== name))} />
            </li>`,
        )}
      </ol>
      <${OneField} label=${names.length ? "Next player" : "First player"} name="player" button="Add"
        maxlength=${setup.limits.name} autocapitalize="words" onSubmit=${add} />
      ${others.length > 0 && html`<${Remembered} players=${others} onAdd=${add} onSaved=${onSaved} />`}
    </section>`;
}

function Presets({ setup, rules, onChoose }) {
  const saved = setup.saved.map((own) => ({ title: own.name, about: "Your own rules.", rules: own.rules }));
  return html`
    <div class="presets">
      ${[...setup.presets, ...saved].map(
        (preset) => html`
          <button aria-pressed=${sameRules(preset.rules, rules)} onClick=${() => onChoose(preset.rules)}>
            <b>${preset.title}</b><small>${preset.about}</small>
          </button>`,
      )}
    </div>`;
}

function NoCamera() {
  return html`
    <section class="card stack">
      <p><b>No camera is in use.</b> You can type each throw or each turn’s score, or photograph the dice.</p>
      <div class="row">
        <button onClick=${() => post("/_/camera/choose", { name: "demo" })}>Try the demo dice</button>
        <a class="button" href="#/camera">Camera setup</a>
      </div>
    </section>`;
}

/** Rules being edited, and the server's word on them. A refused change is taken back. */
function useDraft(start) {
  const [rules, setRules] = useState(start);
  const [checked, setChecked] = useState(null);
  const draft = useRef({ rules: start, good: start }).current;
  const check = async (next) => {
    const answer = await post("/_/rules", next);
    if (answer) draft.good = answer.rules;
    if (draft.rules !== next) return answer;
    draft.rules = draft.good;
    setRules(draft.good);
    if (answer) setChecked(answer);
    return answer;
  };
  const change = (changes) => {
    draft.rules = { ...draft.rules, ...changes };
    setRules(draft.rules);
    return check(draft.rules);
  };
  useEffect(() => void change({}), []);
  return { rules, checked, change };
}

function Setup({ setup, snapshot: { camera, game }, onSaved }) {
  const [names, setNames] = useState(setup.last_players);
  const { rules, checked, change } = useDraft(setup.last_rules);
  const start = async () => {
    const typed = document.querySelector("[name=player]").value.trim(); // typed, but Add was not tapped
    if (!(await tap({ type: "start", players: typed ? [...names, typed] : names, rules }))) return;
    go("");
    claimVoice();
  };
  const showCard = () =>
    openDialog(() => html`<${Dialog} wide title=${checked.name}><${RulesCard} card=${checked.card} /><//>`);
  return html`
    <h1>New game</h1>
    ${game && game.phase !== "over" && html`<p class="soft">The game in play will wait under Past games.</p>`}
    <div class="columns setup">
      <div class="stack">
        <${Players} setup=${setup} names=${names} setNames=${setNames} onSaved=${onSaved} />
        ${camera.state === "none" && html`<${NoCamera} />`}
      </div>
      <section class="card stack">
        <h2>Which rules?</h2>
        <${Presets} setup=${setup} rules=${rules} onChoose=${change} />
        <${HouseRules} setup=${setup} rules=${rules} onChange=${change} onSaved=${onSaved} />
      </section>
    </div>
    <div class="start">
      <div class="grow" role="status">
        <b class="chosen-rules"><bdi>${checked?.name}</bdi></b>
        ${checked?.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      </div>
      <button disabled=${!checked} onClick=${showCard}>Rules card</button>
      <button class="primary large" onClick=${start}>Start the game</button>
    </div>`;
}

export default function NewGame({ snapshot }) {
  const [saves, setSaves] = useState(0);
  const setup = useView("/_/setup", saves);
  return setup && html`<${Setup} setup=${setup} snapshot=${snapshot} onSaved=${() => setSaves(saves + 1)} />`;
}
