// A browser draws a picture that was cut short as far as it goes, and does not say that the rest is missing.
const MARKER = 0xff;
const START_OF_IMAGE = 0xd8;
const START_OF_SCAN = 0xda;
const END_OF_IMAGE = 0xd9;
const PNG_END = [0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82]; // "IEND", and its checksum

function isWholeJpeg(bytes) {
  if (bytes[0] !== MARKER || bytes[1] !== START_OF_IMAGE) return false;
  // Each segment before the picture is skipped by its length, since one may hold a whole thumbnail.
  let at = 2;
  while (bytes[at] === MARKER && bytes[at + 1] !== START_OF_SCAN) {
    at += 2 + 256 * bytes[at + 2] + bytes[at + 3];
  }
  if (bytes[at] !== MARKER) return false;
  // The end need not be the file's: phones append a depth map or a short video.
  for (; at < bytes.length; at += 1) {
    if (bytes[at] === MARKER && bytes[at + 1] === END_OF_IMAGE) return true;
  }
  return false;
}

const isWholePng = (bytes) => PNG_END.every((byte, index) => bytes.at(index - PNG_END.length) === byte);

/** Whether these bytes are a JPEG or a PNG that runs to its end. Of any other file only the server can tell. */
export const isWholePicture = (/** @type {Uint8Array} */ bytes) => isWholeJpeg(bytes) || isWholePng(bytes);
