// The page's root: which screen is shown, and what stays around every screen.
import { keepAwake } from "./awake.js";
import { startCaller } from "./caller.js";
import { OtherTurns } from "./dialogs/other-turns.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { Notice } from "./parts/dialog.js";
import { html, render, useEffect, useState } from "./preact.js";
import { notify, store, subscribe, update, watchOnly } from "./store.js";
import { follow } from "./stream.js";
import { listenForKeys } from "./table/keys.js";
import { Table } from "./table/table.js";
import { TopBar } from "./table/top-bar.js";
import { t } from "./words.js";

// Each is a module in screens/, loaded when it is first opened.
const SCREENS = watchOnly
  ? ["sheet"]
  : ["new", "sheet", "games", "statistics", "camera", "phone", "share", "welcome", "check", "help", "report"];

const RECORDING = {
  on: t`Recording: the camera’s video is being saved`,
  waiting: t`The next new game will be recorded`,
  stopped: t`Recording has stopped: the disk is full or cannot be written`,
};

const didNotLoad = () => notify(t`That page did not load. Reload to try again.`);

function Screen({ name, ...props }) {
  const [module, setModule] = useState(null);
  useEffect(() => {
    import(`./screens/${name}.js`).then(setModule, didNotLoad);
  }, [name]);
  return html`<main class="screen" tabindex="0">${module && html`<${module.default} ...${props} />`}</main>`;
}

const Waiting = ({ children }) => html`
  <main class="welcome"><div class="stack">
    <img src="/static/icon.svg" alt="" width="96" height="96" /><h1>${children}</h1>
  </div></main>`;

function Main(/** @type {Props} */ { snapshot, screen, id }) {
  if (screen) return html`<${Screen} key=${screen + id} name=${screen} id=${id} snapshot=${snapshot} />`;
  if (snapshot.game) return html`<${Table} snapshot=${snapshot} />`;
  return html`<${Waiting}>${t`Waiting for a game to start`}<//>`;
}

function Banners(/** @type {Props} */ { snapshot, screen }) {
  // The table shows these two itself, and the camera check is the way out of the trouble.
  const question = screen && snapshot?.game?.question;
  const trouble = screen && screen !== "check" && snapshot?.trouble;
  return html`
    <div class="banners" role="alert">
      ${store.lost && html`<p class="banner">${t`Lost the game’s computer. Trying again… What you see may be old.`}</p>`}
      ${snapshot?.problem && html`<p class="banner">${snapshot.problem}</p>`}
      ${snapshot?.recording && html`<p class="recording ${snapshot.recording}">${RECORDING[snapshot.recording]}</p>`}
      ${trouble && html`<a class="banner asking" href="#/">${t`The camera has stopped scoring`}. ${trouble.text}</a>`}
      ${question && html`<a class="banner asking" href="#/">${t`A question is waiting at the table: ${question.text}`}</a>`}
    </div>`;
}

function App() {
  const { snapshot, dialog } = store;
  if (!snapshot) return html`<${Banners} /><${Waiting}>${t`10,000`}<//>`;
  const [, route, id] = location.hash.split("/");
  const home = snapshot.game || watchOnly ? null : "new";
  const screen = SCREENS.includes(route) ? route : home;
  return html`
    <${TopBar} snapshot=${snapshot} atTable=${!screen} atHome=${screen === home} />
    <${Banners} snapshot=${snapshot} screen=${screen} />
    <${Main} snapshot=${snapshot} screen=${screen} id=${id} />
    <div class="dialogs">${dialog?.(snapshot)}</div>
    ${store.preview && html`<${OtherTurns} ...${store.preview} />`}
    <${Notice} />
    <div class="unseen" role="log" aria-label=${t`Calls`}>
      ${snapshot.game?.calls.map((call) => html`<p key=${call.id}>${call.text}</p>`)}
    </div>`;
}

const root = document.getElementById("app");
subscribe(() => render(html`<${App} />`, root));
addEventListener("hashchange", () => update({ dialog: null }));
update({});
follow();
subscribe(() => keepAwake(["roll", "keep"].includes(store.snapshot?.game?.phase)));
if (!watchOnly) {
  startCaller();
  listenForKeys();
  ignoreDoubleTaps();
}
