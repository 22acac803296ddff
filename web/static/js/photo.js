// Sends a photo of a throw. A phone's 48 megapixels are slow to send, so it goes as a modest JPEG.
import { upload } from "./server.js";
import { notify, store, update } from "./store.js";
import { isWholePicture } from "./whole-picture.js";
import { t } from "./words.js";

const LONGEST_SIDE = 1600;
const QUALITY = 0.92;
const READING = t`Reading the photo…`;

async function toJpeg(file) {
  if (!isWholePicture(new Uint8Array(await file.arrayBuffer()))) return file; // the server reads it, or says why not
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } finally {
    URL.revokeObjectURL(image.src);
  }
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(image.naturalWidth * scale);
  canvas.height = Math.round(image.naturalHeight * scale);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "white"; // JPEG has no transparency
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

export async function sendPhoto(file) {
  notify(READING);
  // What this browser cannot read goes as it is: the server reads it, or names its format.
  await upload("/_/camera/photo", await toJpeg(file).catch(() => file));
  if (store.notice === READING) update({ notice: null });
}
