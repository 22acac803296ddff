// The tray as it lay at a throw, with the camera's readings drawn on.
import { classes } from "../format.js";
import { html, useState } from "../preact.js";
import { get, useAsking } from "../server.js";
import { store, watchOnly } from "../store.js";
import { t } from "../words.js";

const MARGIN = 2; // die edges that are shown around the dice, when the picture is cut down to them

/** The part of the picture that has the dice, in the picture's own proportions. */
function aroundTheDice(/** @type {Server.PictureView} */ picture) {
  const { dice, edge, frame_width: width, frame_height: height } = picture;
  const across = dice.map((die) => die.x);
  const down = dice.map((die) => die.y);
  const span = (places) => Math.max(...places) - Math.min(...places) + 2 * MARGIN * edge;
  const share = Math.min(1, Math.max(0.25, span(across) / width, span(down) / height));
  const start = (places, whole) => {
    const middle = (Math.max(...places) + Math.min(...places)) / 2;
    return Math.min(Math.max(0, middle - (share * whole) / 2), (1 - share) * whole);
  };
  return [start(across, width), start(down, height), share * width, share * height];
}

/** `mark` is the key of a die to point out. With `whole`, the picture is not cut down to its dice. */
export function MarkedPicture(/** @type {Props} */ { picture, mark, whole }) {
  const { image, frame_width: width, frame_height: height, edge, dice } = picture;
  const box = whole || dice.length === 0 ? [0, 0, width, height] : aroundTheDice(picture);
  const size = Math.max(0.75 * edge, box[2] / 20);
  const thrown = dice.filter((die) => die.thrown).map((die) => die.value);
  const reading = (/** @type {Server.PicturedDie} */ { key, value, sure, thrown, x, y }) => {
    const radius = (key === mark ? 1.1 : 0.75) * edge;
    const fitsAbove = y - radius - size > box[1];
    return html`
      <g class=${classes(!sure && "unsure", !thrown && "lying", key === mark && "pointed")} transform="translate(${x} ${y})">
        <circle r=${radius} />
        <text y=${fitsAbove ? -radius - size / 8 : radius + size} font-size=${size}>${value}${sure ? "" : "?"}</text>
      </g>`;
  };
  return html`
    <svg class="tray-picture" viewBox=${box.join(" ")} role="img" aria-label=${t`The tray as it lay, read as ${thrown.sort().join(" ")}`}>
      <image href=${image} width=${width} height=${height} preserveAspectRatio="none" />
      ${dice.map(reading)}
    </svg>`;
}

/** The picture of a throw, or null if there is none or this screen only watches. */
export function useTrayPicture(/** @type {{ id: number }} */ game, /** @type {number} */ throwId) {
  /** @type {[{ of: string, picture: Server.PictureView }, Function]} */
  const [found, setFound] = useState(null);
  const wanted = `${game.id} ${throwId}`;
  const ask = () =>
    watchOnly || !throwId ? null : get("/_/camera/picture", { game: game.id, throw: throwId });
  // A second look at the throw changes the state, and its picture.
  useAsking(ask, (answer) => setFound({ of: wanted, picture: answer?.picture }), [
    wanted,
    store.snapshot.state,
  ]);
  return found?.of === wanted ? found.picture : null;
}

/** `children` are drawn where there is no picture, as for a typed throw. */
export function TrayPicture(/** @type {Props} */ { game, throwId, mark, children }) {
  const picture = useTrayPicture(game, throwId);
  return picture ? html`<${MarkedPicture} picture=${picture} mark=${mark} />` : children;
}
