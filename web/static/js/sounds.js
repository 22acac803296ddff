// Short tunes for the game's moments. They are made here, so there is nothing to load.
import { update } from "./store.js";
import { t } from "./words.js";

// For each kind of call: the wave, the seconds between notes, and the notes in semitones from middle C.
const TUNES = {
  bank: ["sine", 0.07, [19, 24]],
  open: ["triangle", 0.1, [0, 4, 7, 12]],
  hot: ["triangle", 0.05, [7, 12, 16, 19, 24, 28]],
  chain: ["triangle", 0.08, [7, 9, 11, 12, 14]],
  lead: ["triangle", 0.11, [7, 7, 12, 16]],
  last_round: ["sine", 0.22, [19, 19, 19]],
  bust: ["triangle", 0.17, [-2, -3, -4, -9]],
  win: ["triangle", 0.13, [0, 4, 7, 12, 7, 12, 16, 19, 24]],
};
const MIDDLE_C = 261.6;
const LOUDNESS = 0.2;
const FADE_SECONDS = 0.35;

/** @type {AudioContext} */
let audio = null;

// Safari cannot tell whether Silent Mode is on, and sound that ignored it would stop the family's music.
export const hasSilentMode = navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 0;
export const SILENT_MODE = t`No tunes? Switch off Silent Mode on this device.`;

export const soundsAreOn = () => !localStorage.noSounds;

export function setSounds(on) {
  localStorage.noSounds = on ? "" : "yes";
  update({});
}

/** Call it inside a tap: browsers allow no sound before one, and Safari none after sleep. */
export function wakeSounds() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** The tune of the last of these calls that has one. */
export function playSound(/** @type {Call[]} */ calls) {
  const tune = calls
    .map((call) => TUNES[call.kind])
    .filter(Boolean)
    .pop();
  if (!tune || !audio || !soundsAreOn()) return;
  const [type, step, notes] = tune;
  notes.forEach((note, index) => {
    const at = audio.currentTime + index * step;
    const tone = new OscillatorNode(audio, { type, frequency: MIDDLE_C * 2 ** (note / 12) });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(LOUDNESS, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + FADE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + FADE_SECONDS);
  });
}
