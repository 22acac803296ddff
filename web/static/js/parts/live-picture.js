// The camera's live picture, with the reader's marks, and with a cause of trouble marked on it.
import { html, useEffect, useRef, useState } from "../preact.js";
import { t } from "../words.js";

const BETWEEN_FRAMES_MS = 200;
const AFTER_NO_FRAME_MS = 1500;
const ALL_BORDERS = ["top", "right", "bottom", "left"];
const LABELS = {
  dark: t`Too dark`,
  small: t`Too far away`,
  blurred: t`Blurred`,
  low: t`Too low`,
  crowded: t`Too many dice`,
  edge: t`Dice go out here`,
};

/** One frame at a time, since Safari freezes and leaks connections on a motion-JPEG stream. */
export function Preview() {
  const [count, setCount] = useState(Date.now());
  const [missing, setMissing] = useState(false);
  const timer = useRef();
  useEffect(() => () => clearTimeout(timer.current), []);
  const next = (failed) => {
    setMissing(failed);
    timer.current = setTimeout(() => setCount(Date.now()), failed ? AFTER_NO_FRAME_MS : BETWEEN_FRAMES_MS);
  };
  return html`
    <img src="/_/camera/preview.jpg?${count}" alt=${missing ? t`No picture yet` : t`The tray, with each die’s reading marked`}
      onLoad=${() => next(false)} onError=${() => next(true)} />`;
}

/** `borders` are those of the picture at which dice were lost. With none known, all four are marked. */
export function LivePicture({ cause = null, borders = [] }) {
  const marked = borders.length > 0 ? borders : ALL_BORDERS;
  return html`
    <div class="live-picture">
      <${Preview} />
      ${cause === "edge" && marked.map((border) => html`<i class="border ${border}" />`)}
      ${cause in LABELS && html`<b class="cause">${LABELS[cause]}</b>`}
    </div>`;
}
