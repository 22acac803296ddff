// Speaks the table's calls and plays their sounds, on the one screen that holds the voice.
//
// The brief call keeps up with the dice: all that one event brings is said in one breath, and it begins within
// two seconds, even if the sentence before must be cut. The full call is for players who cannot see the screen,
// so it leaves nothing out, and may fall behind. Either drops a call that is no longer true.
import { tap } from "./server.js";
import { hasSilentMode, playSound, SILENT_MODE, soundsAreOn, wakeSounds } from "./sounds.js";
import { notify, store, subscribe, update } from "./store.js";
import { language, locale, t } from "./words.js";

const voice = window.speechSynthesis;
const LONGEST_CALL_MS = 12000; // Safari sometimes never reports the end of a sentence
const LONGEST_WAIT_MS = 1600; // for a brief call; the voice takes a moment more to begin
// Kinds of call that play soon leaves behind without proving them wrong, so they may finish their sentence.
const OVERTAKEN = ["offer", "provisional"];

localStorage.screen ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
const screen = localStorage.screen;

/** @type {Set<string>} The ids in the last snapshot. It is null until the first, whose calls are old news. */
let known = null;
/** @type {Call[]} */
let waiting = [];
/** @type {{ calls: Call[], sentence: SpeechSynthesisUtterance }} */
let speaking = null;
let deadline = null; // the timer that ends the wait of the calls in `waiting`
let foretold = null; // the words of a provisional bank, once they have been spoken
let summarised = null;
let unlocked = false;

/** A voice of this screen's language: one that needs no internet first, and then one of its region. */
function ownVoice() {
  const tag = (/** @type {SpeechSynthesisVoice} */ each) => each.lang.replace("_", "-"); // Android writes de_DE
  const rank = (/** @type {SpeechSynthesisVoice} */ each) =>
    (each.localService ? 4 : 0) + (tag(each) === locale ? 2 : 0) + (each.default ? 1 : 0);
  const fitting = voices().filter((each) => tag(each).split("-")[0] === language.split("-")[0]);
  return fitting.sort((a, b) => rank(b) - rank(a))[0];
}

const voices = () => voice.getVoices?.() ?? [];
/** A browser that lists no voices at all may still be loading them. */
export const lacksVoice = () => voices().length > 0 && !ownVoice();
export const NO_VOICE = t`This device has no English voice, so the calls may sound wrong. Add one in its settings.`;

export const canSpeak = Boolean(voice);
export const speaksHere = () => store.snapshot?.caller === screen;
export const isSpeaking = () => unlocked && speaking !== null;
/** Browsers stay silent until a sentence has been spoken inside a tap. */
export const needsTap = () => speaksHere() && !unlocked;

export async function setVoice(on) {
  localStorage.muted = on ? "" : "yes";
  if (on) wakeSounds();
  const answer = await tap({ type: "caller", screen: on ? screen : null });
  if (on) tellWhatMayBeWrong();
  return answer;
}

function tellWhatMayBeWrong() {
  if (lacksVoice()) notify(NO_VOICE);
  else if (hasSilentMode && soundsAreOn()) notify(SILENT_MODE);
}

export const callsInFull = () => Boolean(localStorage.fullCall);
const wordsOf = (/** @type {Call} */ call) => (callsInFull() ? call.text : call.brief);

export function setFullCall(on) {
  localStorage.fullCall = on ? "yes" : "";
  waiting = [];
  update({});
}

/** The screen that starts a game calls it, unless it was muted. */
export async function claimVoice() {
  if (canSpeak && !localStorage.muted && !speaksHere()) await setVoice(true);
}

function speakNext() {
  if (speaking || !waiting.length) return;
  clearTimeout(deadline);
  const calls = waiting.splice(0, callsInFull() ? 1 : waiting.length);
  const sentence = new SpeechSynthesisUtterance(calls.map(wordsOf).join(" "));
  const done = () => {
    if (speaking?.sentence !== sentence) return;
    speaking = null;
    speakNext();
  };
  Object.assign(sentence, { lang: locale, onend: done, onerror: done });
  // The browser's own choice is best where its default voice fits: the first listed may be a novelty.
  if (!voices().some((each) => each.default && each.lang.startsWith(language)))
    sentence.voice = ownVoice() ?? null;
  speaking = { calls, sentence };
  foretold = calls.find((call) => call.kind === "provisional")?.brief ?? foretold;
  setTimeout(done, LONGEST_CALL_MS);
  voice.speak(sentence);
}

function cutShort() {
  speaking = null;
  voice.cancel();
  speakNext();
}

/** Brief calls take the place of any that still wait, but for those that players must not miss. */
function queueBriefly(/** @type {Call[]} */ fresh) {
  if (!fresh.length) return;
  const lasting = waiting.filter((call) => ["bank", "open", "question", "win"].includes(call.kind));
  if (!lasting.length) {
    clearTimeout(deadline);
    deadline = setTimeout(() => waiting.length > 0 && cutShort(), LONGEST_WAIT_MS);
  }
  waiting = [...lasting, ...fresh];
}

/** The calls that hold now, and those of them that are news to this screen. */
function callsNow(/** @type {Snapshot} */ { game, state }) {
  const calls = game?.calls ?? [];
  const fresh = known ? calls.filter((call) => !known.has(call.id) && !call.rewritten) : [];
  if (!game || store.caughtUp !== state) return { calls, fresh };
  // After a gap one summary is said in place of all that was missed.
  const text = game.question?.text ?? game.confirm ?? game.summary;
  /** @type {Call} */
  const summary = {
    id: `summary ${state}`,
    kind: "notice",
    text,
    brief: text,
    rewritten: false,
    banner: null,
  };
  return { calls: [...calls, summary], fresh: summarised === state ? fresh : [summary] };
}

/** A bank that was called when the dice were passed on is not called again when the next throw proves it. */
function withoutRepeats(/** @type {Call[]} */ fresh) {
  const news = fresh.filter((call) => !(["bank", "open"].includes(call.kind) && call.brief === foretold));
  if (fresh.some((call) => ["throw", "bank"].includes(call.kind))) foretold = null;
  return news;
}

function listen() {
  if (!store.snapshot) return;
  const { calls, fresh } = callsNow(store.snapshot);
  summarised = store.caughtUp;
  known = new Set(calls.map((call) => call.id));
  const holds = (/** @type {Call} */ call) => speaksHere() && known.has(call.id);
  playSound(fresh.filter(holds));
  waiting = waiting.filter(holds);
  const toSay = fresh.filter(holds).filter(wordsOf);
  if (callsInFull()) waiting.push(...toSay);
  else queueBriefly(withoutRepeats(toSay));
  const mayFinish = (/** @type {Call} */ call) =>
    holds(call) || (speaksHere() && OVERTAKEN.includes(call.kind));
  if (speaking && !speaking.calls.every(mayFinish)) cutShort();
  else speakNext();
}

function unlock() {
  voice.speak(new SpeechSynthesisUtterance(""));
  unlocked = true;
  update({});
}

export function startCaller() {
  if (!canSpeak) return;
  voices(); // some browsers begin to load them only when asked
  subscribe(listen);
  addEventListener("click", unlock, { once: true });
  for (const kind of ["click", "keydown"]) addEventListener(kind, () => speaksHere() && wakeSounds());
}
