// Everything that the page knows beyond one component. Any change redraws the page.
export const store = {
  /** @type {Snapshot} */
  snapshot: null,
  lost: false, // the server cannot be reached
  notice: null, // one line, shown for a few seconds
  dialog: null, // (snapshot) => the open dialog
  preview: null, // what a correction would do to other turns, and a function that takes the players' choice
  dialogState: null, // the state that the player saw on opening it
  caughtUp: null, // the state at which this screen came back from a gap, until it is confirmed
};

export const watchOnly = "watchOnly" in document.getElementById("app").dataset;

const NOTICE_MS = 6000;
const listeners = [];
let noticeTimer;

export function subscribe(listener) {
  listeners.push(listener);
}

export function update(changes) {
  Object.assign(store, changes);
  for (const listener of listeners) listener();
}

/** A tap's answer and the stream race each other: only the newer one counts. */
export function accept(/** @type {Snapshot} */ snapshot) {
  if (!store.snapshot || snapshot.serial > store.snapshot.serial) update({ snapshot });
}

export function notify(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: null }), NOTICE_MS);
  update({ notice });
}

/** @param {(snapshot: Snapshot) => unknown} dialog */
export const openDialog = (dialog) => update({ dialog, dialogState: store.snapshot.state, notice: null });
export const closeDialog = () => update({ dialog: null });

export function go(route) {
  closeDialog();
  location.hash = `#/${route}`;
}
