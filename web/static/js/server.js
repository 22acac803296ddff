// Requests. A failure becomes a notice on the page and a null result, so callers need no catch.
import { useEffect, useState } from "./preact.js";
import { accept, notify, store, update } from "./store.js";
import { t } from "./words.js";

const STALE = 409;
const WOULD_CHANGE = 428;
const PATIENCE_MS = 20000;
// Taps of these kinds follow one another faster than answers come back, and each is meant.
const REPEATABLE = ["keep", "undo", "redo"];

/** The status and the answer. The status is 0 if none came within `ms`. */
export async function exchange(path, options, ms) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ms);
  try {
    const response = await fetch(path, { ...options, signal: patience.signal, cache: "no-store" });
    return { status: response.status, answer: await response.json() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

async function request(path, options, ms = PATIENCE_MS) {
  const { status, answer } = await exchange(path, options, ms);
  if (status === 200) return answer;
  if (status === WOULD_CHANGE) return afterPreview(answer, options);
  // What a dialog asked may no longer be the question, so it must not be sent a second time.
  if (status === STALE && path === "/_/tap") update({ dialog: null });
  if (status) notify(/** @type {Refusal} */ (answer).error);
  else notify(t`The game’s computer did not answer. Check the score, then try again.`);
  return null;
}

/** A correction that changes other turns is shown first, and is then sent again with the players' choice. */
async function afterPreview(/** @type {Refusal} */ refusal, options) {
  const other_turns = await new Promise((choose) => update({ preview: { refusal, choose } }));
  update({ preview: null });
  if (!other_turns) return null;
  const sent = /** @type {Sent<"/_/tap">} */ (JSON.parse(options.body));
  return post("/_/tap", { ...sent, action: /** @type {Action} */ ({ ...sent.action, other_turns }) });
}

/** @type {<Path extends Route>(path: Path, query?: Record<string, any>) => Promise<Answer<Path>>} */
export const get = (path, query) => request(query ? `${path}?${new URLSearchParams(query)}` : path);

/** @type {<Path extends string>(path: Path, body?: Sent<Path>, options?: RequestInit) => Promise<Answer<Path>>} */
export const post = (path, body, options) =>
  request(path, {
    ...options,
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body ?? {}),
  });

/** @type {<Path extends string>(path: Path, blob: Blob, ms?: number) => Promise<Answer<Path>>} */
export const upload = (path, blob, ms) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: blob }, ms);

/** @type {{ action: Action, answer: Promise<Snapshot> }} The last tap that has not been answered. */
let latest = null;

/**
 * Send an action, naming the state that the player was looking at. Taps go out in order. One made
 * while this screen's own keep, undo or redo is on its way builds on it; a double tap counts once.
 */
export function tap(/** @type {Action} */ action) {
  const before = latest;
  const buildsOnIt = REPEATABLE.includes(before?.action.type);
  const isDoubleTap = !buildsOnIt && JSON.stringify(before?.action) === JSON.stringify(action);
  if (isDoubleTap) return before.answer;
  const seen = store.dialog ? store.dialogState : store.snapshot.state;
  const send = async () => {
    const previous = await before?.answer;
    const state = buildsOnIt && previous ? previous.state : seen;
    const snapshot = await post("/_/tap", { state, action });
    if (latest === mine) latest = null;
    if (snapshot) {
      // The player knows of their own tap, so it must not make the open dialog's next tap stale.
      if (store.dialogState === state && snapshot.state === state + 1) store.dialogState = snapshot.state;
      if (store.notice) update({ notice: null });
      accept(snapshot);
    }
    return snapshot;
  };
  const mine = { action, answer: send() };
  latest = mine;
  return mine.answer;
}

/** Resolves once every tap made so far has been answered. */
export const tapsAnswered = async () => latest?.answer;

/**
 * Asks whenever `inputs` have changed and then rested for `ms`. An answer that was overtaken is not taken.
 * @type {<Value>(ask: () => Promise<Value>, take: (answer: Value) => unknown, inputs: unknown[], ms?: number) => void}
 */
export function useAsking(ask, take, inputs, ms = 0) {
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => ask()?.then((answer) => wanted && take(answer)), ms);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
}

/**
 * The answer from `path`, fetched again whenever `version` or the query changes.
 * @type {<Path extends Route>(path: Path, version?: unknown, query?: object) => Answer<Path>}
 */
export function useView(path, version, query) {
  const [view, setView] = useState(null);
  const take = (answer) => answer && setView(answer);
  useAsking(() => get(path, query), take, [path, version, JSON.stringify(query)]);
  return view;
}

/** A count that goes up every `ms`: a version for views that change with no word from the server. */
export function useTicks(ms) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => !document.hidden && !store.lost && setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return ticks;
}
