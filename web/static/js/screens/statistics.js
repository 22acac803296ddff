// Standings, head-to-head and personal bests, over a period.
import { openPerson } from "../dialogs/person.js";
import { figure, percent } from "../format.js";
import { Choices } from "../parts/fields.js";
import { Token } from "../parts/token.js";
import { html } from "../preact.js";
import { useView } from "../server.js";
import { update } from "../store.js";
import { counted, locale, t } from "../words.js";

const PERIODS = {
  all: t`All time`,
  today: t`Today`,
  month: t`This month`,
  year: t`This year`,
  lastYear: t`Last year`,
  dates: t`Dates`,
};
const days = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });

// The choice outlives the screen, so that a look at one of its games and Back lose nothing.
const chosen = { period: "all", from: "", to: "" };

function choose(changes) {
  Object.assign(chosen, changes);
  update({});
}

/** Midnight on this device, so many days after a date field's value. */
function midnight(value, daysAfter) {
  const [year, month, day] = value.split("-").map(Number);
  return value ? new Date(year, month - 1, day + daysAfter) : null;
}

/** The period's first moment and the first after it. Either may be missing. */
function boundsOf({ period, from, to }) {
  const now = new Date();
  const [year, month] = [now.getFullYear(), now.getMonth()];
  return {
    all: [],
    today: [new Date(year, month, now.getDate())],
    month: [new Date(year, month)],
    year: [new Date(year, 0)],
    lastYear: [new Date(year - 1, 0), new Date(year, 0)],
    dates: [midnight(from, 0), midnight(to, 1)],
  }[period];
}

const orDash = (value, format) => (value === null ? "–" : format(value));
const Who = (/** @type {Props} */ { person }) =>
  html`<span class="person"><${Token} player=${person} /><bdi>${person.name}</bdi></span>`;

const Standings = (/** @type {Props} */ { people }) => html`
  <section class="card stack">
    <h2>${t`Standings`}</h2>
    <table class="standings">
      <thead><tr>
        ${[t`Place`, t`Player`, t`Wins`, t`Won`].map((title) => html`<th scope="col">${title}</th>`)}
      </tr></thead>
      <tbody>
        ${people.map(
          (person) => html`
            <tr key=${person.name}>
              <td>${person.place}</td><th scope="row"><${Who} person=${person} /></th>
              <td>${t`${person.wins} of ${person.games}`}</td><td>${percent(person.wins / person.games)}</td>
            </tr>`,
        )}
      </tbody>
    </table>
  </section>`;

const Figure = ({ title, children }) => html`<div><dt>${title}</dt><dd>${children}</dd></div>`;

const Best = (/** @type {Props} */ { title, best, format = figure }) => html`
  <${Figure} title=${title}>
    ${best ? html`<a href="#/sheet/${best.game}">${format(best.value)}<small>${days.format(1000 * best.started)}</small></a>` : "–"}
  <//>`;

const Rivals = (/** @type {Props} */ { person }) => html`
  <h3>${t`Head to head`}</h3>
  <ul class="lines">
    ${person.rivals.map(
      (rival) => html`
        <li key=${rival.name} class="line rival">
          <${Who} person=${rival} /><span>${t`<b>${rival.ahead}</b> ahead, <b>${rival.behind}</b> behind`}</span>
        </li>`,
    )}
  </ul>`;

const Person = (/** @type {Props} */ { person }) => html`
  <li class="card stack person-card colour-${person.colour}">
    <div class="row">
      <h2 class="grow"><${Who} person=${person} /></h2>
      <button aria-label=${t`Rename or merge ${person.name}`} onClick=${() => openPerson(person.name)}>${t`Rename or merge`}</button>
    </div>
    <dl class="figures">
      <${Best} title=${t`Best turn`} best=${person.bests.turn} />
      <${Best} title=${t`Best score`} best=${person.bests.score} />
      <${Best} title=${t`Quickest win`} best=${person.bests.quickest_win} format=${(turns) => counted("{0} turn", "{0} turns", turns)} />
      <${Figure} title=${t`Mean turn`}>${orDash(person.mean_turn, figure)}<//>
      <${Figure} title=${t`Bust rate`}>${orDash(person.bust_rate, percent)}<//>
      <${Figure} title=${t`Roll-ons`}>${figure(person.roll_ons)}<small>${t`${figure(person.roll_on_points)} earned`}</small><//>
    </dl>
    ${person.rivals.length > 0 && html`<${Rivals} person=${person} />`}
  </li>`;

function Figures(/** @type {Props} */ { statistics: { players: people, finished, unfinished } }) {
  if (!people.length) return html`<p>${t`Nobody played in this time.`}</p>`;
  const placed = people.filter((person) => person.place);
  return html`
    <p class="soft">
      ${counted("{0} finished game", "{0} finished games", finished)}.
      ${unfinished > 0 && ` ${counted("The turns of {0} unfinished game count too, but as no win or loss.", "The turns of {0} unfinished games count too, but as no win or loss.", unfinished)}`}
    </p>
    ${placed.length > 0 && html`<${Standings} people=${placed} />`}
    <ul class="columns people">${people.map((person) => html`<${Person} key=${person.name} person=${person} />`)}</ul>`;
}

const DateField = ({ name, label }) => html`
  <label>${label}
    <input type="date" value=${chosen[name]} onChange=${({ target }) => choose({ [name]: target.value })} />
  </label>`;

export default function Statistics(/** @type {Props} */ { snapshot }) {
  const [since, until] = boundsOf(chosen);
  const bounds = Object.entries({ since, until }).filter(([, date]) => date);
  const query = Object.fromEntries(bounds.map(([key, date]) => [key, date / 1000]));
  const statistics = useView("/_/statistics", snapshot.revision, query);
  const periods = Object.entries(PERIODS).map(([value, label]) => ({ value, label }));
  const backwards = Boolean(since && until) && since >= until;
  return html`
    <h1>${t`Statistics`}</h1>
    <${Choices} label=${t`Period`} choices=${periods} value=${chosen.period} onChoose=${(period) => choose({ period })} />
    ${
      chosen.period === "dates" &&
      html`<div class="card row"><${DateField} name="from" label=${t`From`} /><${DateField} name="to" label=${t`To`} /></div>`
    }
    ${backwards && html`<p role="alert">${t`“From” is later than “To”. Change one of the dates.`}</p>`}
    ${!backwards && statistics && html`<${Figures} statistics=${statistics} />`}`;
}
