// Saving a file on this device. A page that was opened from an iPad's or iPhone's Home Screen icon cannot
// download: it uses the share sheet where it has one, which takes HTTPS, and otherwise hands over to Safari.
import { Dialog } from "./parts/dialog.js";
import { html, useState } from "./preact.js";
import { useView } from "./server.js";
import { closeDialog, notify, openDialog } from "./store.js";
import { t } from "./words.js";

const KEEP_MS = 600000; // a browser may still be asking where to put the file

const fromHomeScreen = () => Reflect.get(navigator, "standalone") === true;

/** The share sheet opens only straight after a tap, and making the file may have taken too long for that. */
function ShareSheet({ file }) {
  const share = () => navigator.share({ files: [file] }).then(closeDialog, () => null); // it was dismissed
  return html`
    <${Dialog} title=${file.name}>
      <button class="primary" onClick=${share}>${t`Save or share`}</button>
    <//>`;
}

const PictureToHold = ({ name, address }) => html`
  <${Dialog} title=${name}>
    <p>${t`Touch and hold the picture to save or share it.`}</p>
    <img src=${address} alt=${name} width="100%" />
  <//>`;

/** Safari is paired apart from the icon, so the link carries the pairing. `path` is the file's, if it has one. */
function InSafari({ path }) {
  const links = useView("/_/links");
  if (!links) return null;
  const paired = new URL(links.table);
  const target = new URL(path ?? "/", location.origin);
  target.searchParams.set("token", paired.searchParams.get("token"));
  return html`
    <${Dialog} title=${t`Save it in Safari`}>
      <p>${t`A page that was opened from the Home Screen cannot save files, but Safari can.`}</p>
      <a class="button primary" href="x-safari-${target.href}">${t`Open in Safari`}</a>
      <p class="soft">${t`If nothing opens, go to <b>${location.host}</b> in Safari, type the code <b>${links.code.replace(" ", "\u00a0")}</b>, and save it there.`}</p>
    <//>`;
}

/** Save what the page has made, such as a picture. */
export function saveFile(/** @type {Blob} */ blob, /** @type {string} */ name) {
  const file = new File([blob], name, { type: blob.type });
  const address = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(address), KEEP_MS);
  if (!fromHomeScreen()) {
    Object.assign(document.createElement("a"), { href: address, download: name }).click();
  } else if (navigator.canShare?.({ files: [file] })) {
    openDialog(() => html`<${ShareSheet} file=${file} />`);
  } else if (file.type.startsWith("image/")) {
    openDialog(() => html`<${PictureToHold} name=${name} address=${address} />`);
  } else {
    openDialog(() => html`<${InSafari} />`);
  }
}

/** Save the file that a GET route gives, under the name that the server gives it. A refusal becomes a notice. */
export async function saveFrom(/** @type {string} */ path) {
  if (fromHomeScreen() && !navigator.canShare) return openDialog(() => html`<${InSafari} path=${path} />`);
  try {
    const response = await fetch(path, { cache: "no-store" });
    if (!response.ok) return notify(/** @type {Refusal} */ (await response.json()).error);
    const [, name] = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
    saveFile(await response.blob(), name);
  } catch {
    notify(t`The file did not arrive. Try again.`);
  }
}

/** Saves from `path`. While the server makes the file it shows `busy`, and cannot be pressed again. */
export function SaveButton({ path, children, busy = t`Making the file…`, class: look = "" }) {
  const [saving, setSaving] = useState(false);
  const save = async () => {
    setSaving(true);
    await saveFrom(path);
    setSaving(false);
  };
  return html`<button class=${look} disabled=${saving} onClick=${save}>${saving ? busy : children}</button>`;
}
