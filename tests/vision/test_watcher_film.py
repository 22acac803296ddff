"""The watcher on a rendered film of a short game."""

import json
from pathlib import Path

from benchmarks.watcher_films import faces, judge_side, reports, slow
from companion.vision.capture.sources import video_frames

FILMS = Path(__file__).parents[1] / "films"


def test_a_film_at_eight_frames_a_second_gives_every_throw_its_side_and_the_dice_kept_in_view():
    label = json.loads((FILMS / "labels.jsonl").read_text(encoding="utf-8"))
    throws = [throw for throw, _ in reports(slow(video_frames(FILMS / label["video"])))]
    assert [faces(throw) for throw in throws] == [roll["values"] for roll in label["rolls"]]
    sides = []
    for throw, roll in zip(throws, label["rolls"], strict=True):
        seat = label["seats"][roll["player"]]
        sides.append(judge_side(throw, seat["side"])[0])
        assert throw.lying == roll["lying"]
    assert "side wrong" not in sides
    assert sides.count("side right") >= 0.75 * len(sides)
