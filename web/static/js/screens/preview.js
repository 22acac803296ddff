// The camera's live preview, on which the tray and a place for kept dice can be outlined.
import { Preview } from "../parts/live-picture.js";
import { html, useState } from "../preact.js";
import { t } from "../words.js";

const KEY_STEP = 0.02;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
const AREAS = {
  tray: { words: t`the tray`, start: box(0.1, 0.1, 0.7, 0.9) },
  kept: { words: t`a place for kept dice`, start: box(0.74, 0.1, 0.94, 0.9) },
};

const inside = (share) => Math.min(1, Math.max(0, share));

function Corner({ point: [x, y], label, onMove }) {
  const drag = (event) => {
    if (!event.target.hasPointerCapture(event.pointerId)) return;
    const bounds = event.target.parentNode.getBoundingClientRect();
    onMove([
      inside((event.clientX - bounds.left) / bounds.width),
      inside((event.clientY - bounds.top) / bounds.height),
    ]);
  };
  const nudge = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    onMove([x, y].map((share, axis) => inside(share + KEY_STEP * ARROWS[event.key][axis])));
  };
  return html`
    <button class="corner" aria-label=${label} style=${{ left: `${100 * x}%`, top: `${100 * y}%` }} onKeyDown=${nudge}
      onpointerdown=${(event) => event.target.setPointerCapture(event.pointerId)} onpointermove=${drag} />`;
}

export function OutlinedPreview(/** @type {Props} */ { cameraSetup, onOutline }) {
  const [draft, setDraft] = useState(null); // {area, corners}
  /** @type {Sent<"/_/camera/outline">} */
  const outlines = {
    tray: cameraSetup.tray,
    kept: cameraSetup.kept,
    ...(draft && { [draft.area]: draft.corners }),
  };
  const save = async (corners) => {
    if (await onOutline({ ...outlines, [draft.area]: corners })) setDraft(null);
  };
  const move = (index, point) =>
    setDraft((now) => ({ ...now, corners: now.corners.map((old, at) => (at === index ? point : old)) }));
  const editing = () => html`
    <p>${t`Drag the corners round ${AREAS[draft.area].words}, or move them with the arrow keys.`}</p>
    <div class="row">
      <button class="primary" onClick=${() => save(draft.corners)}>${t`Save outline`}</button>
      <button onClick=${() => save(null)}>${t`No outline`}</button>
      <button onClick=${() => setDraft(null)}>${t`Cancel`}</button>
    </div>`;
  const offering = () => html`
    <div class="row">
      ${Object.entries(AREAS).map(
        ([area, { words, start }]) =>
          html`<button onClick=${() => setDraft({ area, corners: outlines[area] ?? start })}>${t`Outline ${words}`}</button>`,
      )}
    </div>
    <p class="soft">${t`Outlines are optional: with none, the whole picture counts.`}</p>`;
  return html`
    <div class="preview">
      <${Preview} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        ${Object.entries(outlines).map(([area, corners]) => corners && html`<polygon class="${area}-area" points=${corners.join(" ")} />`)}
      </svg>
      ${draft?.corners.map((point, index) => html`<${Corner} point=${point} label=${t`Corner ${index + 1}`} onMove=${(to) => move(index, to)} />`)}
    </div>
    ${draft ? editing() : offering()}`;
}
