import assert from "node:assert/strict";
import { test } from "node:test";
import { classes, figure, ordinal, percent, placeOf, range } from "../../web/static/js/format.js";

test("points are grouped, with a true minus sign", () => {
  assert.deepEqual([0, 1050, -200].map(figure), ["0", "1,050", "−200"]);
});

test("places are told as people say them", () => {
  assert.deepEqual([1, 2, 3, 4, 11, 12].map(ordinal), ["1st", "2nd", "3rd", "4th", "11th", "12th"]);
});

test("equal totals share a place, but the winner stands alone", () => {
  const players = [900, 500, 900, 500, 0].map((total, id) => ({ id, total }));
  const game = { players, results: { placings: [2, 0, 1, 3, 4] } };
  assert.deepEqual(
    players.map((player) => placeOf(game, player)),
    [2, 3, 1, 3, 5],
  );
});

test("a chance is a whole percentage", () => assert.equal(percent(204 / 1296), "16%"));

test("a range counts from its first", () => assert.deepEqual(range(3, 1), [1, 2, 3]));

test("what is false is no class", () => assert.equal(classes("die", false, undefined, "odd"), "die odd"));
