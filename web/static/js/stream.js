// Keeps the snapshot live. After sleep a stream can look open and be dead, so a silent one is replaced.
// plain.js imports it, so it keeps to the syntax of Chromium 79.
import { store, update } from "./store.js";

const SILENCE_MS = 12000; // several missed heartbeats
const GLANCE_MS = 30000; // a look at another app, with nothing played meanwhile, is no gap
const RETRY_MS = 1000;
const LOST_AFTER_FAILURES = 2; // the server ends each stream after a minute: one failure is routine

let source = null;
let timer;
let failures = 0;
let awaySince = null;

function close() {
  clearTimeout(timer);
  if (source) source.close();
  source = null;
}

function heard() {
  failures = 0;
  clearTimeout(timer);
  timer = setTimeout(failed, SILENCE_MS);
}

/** A stream does not tell why it was refused. If pairing was reset, reloading brings the pairing page. */
async function checkPairing() {
  const response = await fetch("/_/snapshot", { cache: "no-store" }).catch(() => null);
  if (response && [401, 403].includes(response.status)) location.reload();
}

function failed() {
  close();
  failures += 1;
  if (failures >= LOST_AFTER_FAILURES) {
    awaySince = awaySince || Date.now();
    update({ lost: true });
    checkPairing();
  }
  timer = setTimeout(connect, failures === 1 ? 0 : RETRY_MS);
}

function received(event) {
  heard();
  /** @type {Snapshot} */
  const snapshot = JSON.parse(event.data);
  const known = store.snapshot;
  const wasAway = known && awaySince;
  // After a gap the stream is trusted, whatever serial a restarted server begins with.
  if (known && !wasAway && snapshot.serial <= known.serial) return;
  const missed = wasAway && (snapshot.state !== known.state || Date.now() - awaySince > GLANCE_MS);
  awaySince = null;
  update({ snapshot, caughtUp: missed ? snapshot.state : store.caughtUp, lost: false });
}

function connect() {
  close();
  if (document.hidden) {
    // A browser allows six connections to a host, so a hidden tab keeps none open.
    awaySince = awaySince || Date.now();
    return;
  }
  source = new EventSource("/_/events");
  source.addEventListener("snapshot", received);
  source.addEventListener("heartbeat", heard);
  source.addEventListener("error", failed);
  timer = setTimeout(failed, SILENCE_MS);
}

export function follow() {
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  connect();
}
