// Speaks the table's calls and plays their sounds, on the one screen that holds the voice.
import { tap } from "./server.js";
import { playSound, wakeSounds } from "./sounds.js";
import { store, subscribe, update } from "./store.js";

const voice = window.speechSynthesis;
const LONGEST_CALL_MS = 12000; // Safari sometimes never reports the end of a sentence

localStorage.screen ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
const screen = localStorage.screen;

let heard = null; // ids in the last snapshot; null until the first, whose calls are old news
let waiting = [];
let speaking = null;
let summarised = null;
let unlocked = false;

export const canSpeak = Boolean(voice);
export const speaksHere = () => store.snapshot?.caller === screen;
export const isSpeaking = () => unlocked && speaking !== null;
/** Browsers stay silent until a sentence has been spoken inside a tap. */
export const needsTap = () => speaksHere() && !unlocked;

export function setVoice(on) {
  localStorage.muted = on ? "" : "yes";
  if (on) wakeSounds();
  return tap({ type: "caller", screen: on ? screen : null });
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
  Object.assign(sentence, { lang: "en", onend: done, onerror: done });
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
  const stillTrue = (call) => speaksHere() && heard.has(call.id);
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
  subscribe(listen);
  addEventListener("click", unlock, { once: true });
  for (const kind of ["click", "keydown"]) addEventListener(kind, () => speaksHere() && wakeSounds());
}
