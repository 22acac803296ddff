import { html, useLayoutEffect, useRef, useState } from "../preact.js";
import { tap } from "../server.js";
import { closeDialog, store } from "../store.js";
import { t } from "../words.js";
import { IconButton } from "./icon.js";

/** The latest refusal or tip. A modal dialog hides the page's, so each has its own. */
export const Notice = () =>
  html`<div class="notice" role="alert">${store.notice && html`<p>${store.notice}</p>`}</div>`;

/** For `data-focus`, whose field takes the keys at once. On a touch screen the keyboard would cover the buttons. */
export const focusIf = (typing) => (typing || matchMedia("(pointer: fine)").matches ? "" : null);

export function Dialog({ title, wide, onClose = closeDialog, onKeyDown, children }) {
  const element = useRef();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    const field = dialog.querySelector("[data-focus] input");
    (field ?? dialog.querySelector(".inside")).focus();
    field?.setSelectionRange(field.value.length, field.value.length);
    return () => dialog.close(); // gives the focus back to what opened it
  }, []);
  const cancel = (event) => {
    if (event.target !== element.current) return;
    event.preventDefault();
    onClose();
  };
  return html`
    <dialog ref=${element} class=${wide ? "wide" : ""} aria-label=${title} onCancel=${cancel} onClick=${cancel} onKeyDown=${onKeyDown}>
      <div class="title"><h2>${title}</h2><${IconButton} icon="close" label=${t`Close`} onClick=${onClose} /></div>
      <div class="inside stack" tabindex="0">${children}</div>
      <${Notice} />
    </dialog>`;
}

/** Send a dialog's action. A refusal leaves the dialog open, with what was entered. */
export async function tapAndClose(/** @type {Action} */ action) {
  const { dialog } = store;
  if ((await tap(action)) && store.dialog === dialog) closeDialog();
}

/** A button for what undo cannot bring back. Its spot turns into Cancel, and the yes comes below it. */
export function AskFirst(/** @type {Props} */ { label, question, onYes }) {
  const [asking, setAsking] = useState(false);
  const yes = () => {
    setAsking(false);
    onYes();
  };
  return html`
    <span class="ask-first">
      <button type="button" onClick=${() => setAsking(!asking)}>${asking ? t`Cancel` : label}</button>
      ${asking && html`<button type="button" class="danger" onClick=${yes}>${question}</button>`}
    </span>`;
}
