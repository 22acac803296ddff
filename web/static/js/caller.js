// Speaks the table's calls and plays their sounds, on the one screen that holds the voice.
import { tap } from "./server.js";
import { playSound, wakeSounds } from "./sounds.js";
import { notify, store, subscribe, update } from "./store.js";
import { language, locale, t } from "./words.js";

const voice = window.speechSynthesis;
const LONGEST_CALL_MS = 12000; // Safari sometimes never reports the end of a sentence

localStorage.screen ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
const screen = localStorage.screen;

let heard = null; // ids in the last snapshot; null until the first, whose calls are old news
/** @type {Call[]} */
let waiting = [];
let speaking = null;
let summarised = null;
let unlocked = false;

/** A voice of this screen's language: one that needs no internet first, and then one of its region. */
function ownVoice() {
  const tag = (/** @type {SpeechSynthesisVoice} */ each) => each.lang.replace("_", "-"); // Android writes de_DE
  const rank = (/** @type {SpeechSynthesisVoice} */ each) =>
    4 * Number(each.localService) + 2 * Number(tag(each) === locale) + Number(each.default);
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
  if (on && lacksVoice()) notify(NO_VOICE);
  return answer;
}

/** The screen that starts a game calls it, unless it was muted. */
export async function claimVoice() {
  if (canSpeak && !localStorage.muted && !speaksHere()) await setVoice(true);
}

function speakNext() {
  if (speaking || !waiting.length) return;
  const call = waiting.shift();
  const sentence = new SpeechSynthesisUtterance(call.text);
  const done = () => {
    if (speaking?.sentence !== sentence) return;
    speaking = null;
    speakNext();
  };
  Object.assign(sentence, { lang: locale, onend: done, onerror: done });
  // The browser's own choice is best where its default voice fits: the first listed may be a novelty.
  if (!voices().some((each) => each.default && each.lang.startsWith(language)))
    sentence.voice = ownVoice() ?? null;
  speaking = { id: call.id, sentence };
  setTimeout(done, LONGEST_CALL_MS);
  voice.speak(sentence);
}

function listen() {
  if (!store.snapshot) return;
  const { game, state } = store.snapshot;
  const calls = [...(game?.calls ?? [])];
  let fresh = calls.filter((call) => heard && !heard.has(call.id));
  if (game && store.caughtUp === state) {
    const text = game.question?.text ?? game.confirm ?? game.summary;
    const summary = { id: `summary ${state}`, kind: "notice", text, banner: null };
    calls.push(summary);
    if (summarised !== state) fresh = [summary]; // in place of all that was missed
  }
  summarised = store.caughtUp;
  heard = new Set(calls.map((call) => call.id));
  const stillTrue = (/** @type {Call} */ call) => speaksHere() && heard.has(call.id);
  playSound(fresh.filter(stillTrue));
  waiting = [...waiting, ...fresh].filter(stillTrue);
  if (speaking && !stillTrue(speaking)) {
    speaking = null;
    voice.cancel();
  }
  speakNext();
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
