import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isWholePicture } from "../../web/static/js/whole-picture.js";

const jpeg = readFileSync(new URL("../../sample_images/straight.jpg", import.meta.url));

test("a JPEG is whole only with its last byte, whatever follows that", () => {
  const files = [
    jpeg,
    Buffer.concat([jpeg, Buffer.from("a video")]),
    jpeg.subarray(0, -1),
    jpeg.subarray(0, 30),
  ];
  assert.deepEqual(files.map(isWholePicture), [true, true, false, false]);
});

test("a thumbnail's end is not taken for the picture's", () => {
  const segment = Buffer.from([0xff, 0xe1, 0, 8, 0xff, 0xd8, 0xff, 0xda, 0xff, 0xd9]);
  const file = Buffer.concat([jpeg.subarray(0, 2), segment, jpeg.subarray(2)]);
  assert.deepEqual([file, file.subarray(0, 20000)].map(isWholePicture), [true, false]);
});
