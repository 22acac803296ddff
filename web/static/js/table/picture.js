// The result of a game as a picture, to keep or to send to the family. It is loaded when it is asked for.
import { dateAndTime, figure, ordinal, placeOf, playerOf } from "../format.js";
import { standingsTitle } from "../parts/standings.js";
import { initial } from "../parts/token.js";
import { saveFile } from "../save.js";
import { t } from "../words.js";

// In pixels.
const WIDTH = 1080;
const MARGIN = 60;
const HEADING = 260;
const ROW = 120; // for each player
const FOOT_LINE = 56;

const FELT = "#195844";
const IVORY = "#fffaf0";
const GOLD = "#f6c651";
const INK = "#24201a";

/** The style sheet has the players' colours. */
function colourOf(/** @type {Props["player"]} */ player) {
  const seat = document.querySelector(`.scoreboard .colour-${player.colour}`);
  return getComputedStyle(seat).getPropertyValue("--colour");
}

/** Text that is too long for `width` is made smaller. */
function write(/** @type {CanvasRenderingContext2D} */ pen, text, { x, y, size, colour, width, align }) {
  const family = getComputedStyle(document.body).fontFamily;
  pen.font = `800 ${size}px ${family}`;
  const scale = Math.min(1, width / pen.measureText(text).width);
  pen.font = `800 ${size * scale}px ${family}`;
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
}

const writeCentred = (pen, text, y, size, colour) =>
  write(pen, text, { x: WIDTH / 2, y, size, colour, width: WIDTH - 2 * MARGIN, align: "center" });

/** A bar with round ends, which is a disc where `left` and `right` are the same. */
function bar(/** @type {CanvasRenderingContext2D} */ pen, { left, right, y, height, colour }) {
  pen.beginPath();
  pen.arc(left, y, height / 2, Math.PI / 2, -Math.PI / 2);
  pen.arc(right, y, height / 2, -Math.PI / 2, Math.PI / 2);
  pen.fillStyle = colour;
  pen.fill();
}

function drawPlayer(pen, /** @type {Props["player"]} */ player, place, y) {
  bar(pen, { left: 110, right: WIDTH - 110, y, height: 100, colour: place === 1 ? GOLD : IVORY });
  bar(pen, { left: 240, right: 240, y, height: 76, colour: colourOf(player) });
  const ink = { y, colour: INK };
  write(pen, ordinal(place), { ...ink, x: 135, size: 38, width: 100, align: "center" });
  write(pen, initial(player.name), { ...ink, x: 240, size: 40, width: 60, align: "center" });
  write(pen, player.name, { ...ink, x: 300, size: 52, width: 420, align: "left" });
  write(pen, figure(player.total), { ...ink, x: WIDTH - 100, size: 64, width: 240, align: "right" });
}

function footLines(/** @type {Game} */ game) {
  const { records, standings, ended } = game.results;
  const lines = records.map(({ title, name, points }) => `${title} · ${name} · ${figure(points)}`);
  if (standings) {
    const wins = standings.players.map(({ name, wins }) => `${name} ${wins}`);
    lines.push("", standingsTitle(standings), wins.join(" · "));
  }
  return [...lines, "", `${t`10,000`} · ${game.rules_name} · ${dateAndTime(ended)}`];
}

export function savePicture(/** @type {Game} */ game) {
  const placed = game.results.placings.map((id) => playerOf(game, id));
  const foot = footLines(game);
  const footTop = HEADING + MARGIN + placed.length * ROW + MARGIN;
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: WIDTH, height: footTop + foot.length * FOOT_LINE });
  const pen = canvas.getContext("2d");
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = colourOf(placed[0]);
  pen.fillRect(0, 0, WIDTH, HEADING);
  writeCentred(pen, game.headline, 110, 104, INK);
  writeCentred(pen, game.notes[0] ?? game.results.why, 200, 42, INK);
  for (const [index, player] of placed.entries()) {
    drawPlayer(pen, player, placeOf(game, player), HEADING + MARGIN + (index + 0.5) * ROW);
  }
  for (const [index, line] of foot.entries()) writeCentred(pen, line, footTop + index * FOOT_LINE, 36, IVORY);
  canvas.toBlob((picture) => saveFile(picture, `result-${game.id}.png`));
}
