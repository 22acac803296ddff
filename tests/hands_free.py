"""Players who know what a film really shows, and touch the table only to answer it or put it right.

The film runs through the real server as fast as it can be read, and stops just before each throw while the
players hear the caller out, so the result does not depend on the machine's speed.
"""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from companion.rules import Bank, Keep, Roll
from companion.rules._file import opened, played, standing
from tests.serving import Server, until

STOPPING_PLAYBACK = """
from pathlib import Path
from companion.vision.capture import sources as _sources

def frames(self, stop):
    stops = list(enumerate({stops}))
    for frame, at in _sources.video_frames(Path({video!r})) if self.playing else ():
        while stops and at >= stops[0][1]:
            number = stops.pop(0)[0]
            print(f"stopped {{number}}.", flush=True)
            while not Path({gates!r}, str(number)).exists() and not stop.wait(0.01):
                pass
        yield frame, at
    if self.playing:
        print("stopped {last}.", flush=True)

_sources.VideoFile.frames = frames
"""


@dataclass
class Outcome:
    throws: int
    taps: int = 0
    questions: int = 0
    corrections: int = 0  # that the players made of their own accord
    unannounced: int = 0  # of those, for something wrong that the caller had not said
    totals: list = field(default_factory=list)
    true_totals: list = field(default_factory=list)
    notes: list = field(default_factory=list)


def play_film(folder, label, scratch):
    """`label` is a line of the film renderer's output, whose video and game file lie in `folder`."""
    start, moves = opened(Path(folder, label["game"]).read_bytes())
    steps = [(None, start), *played(start, moves)]
    video, rolls = str(Path(folder, label["video"]).resolve()), label["rolls"]
    stops = [roll["thrown_s"] for roll in rolls[1:]]
    prelude = STOPPING_PLAYBACK.format(stops=stops, video=video, gates=str(scratch), last=len(stops))
    throws = [n for n, (move, _) in enumerate(steps) if isinstance(move, Roll)][: len(rolls)]
    with Server(scratch / "data", camera=video, prelude=prelude) as server:
        players = Players(server, Outcome(len(throws)))
        server.tap("start", players=[player.name for player in start.players], rules=start.rules.to_dict())
        for number, step in enumerate(throws):
            until(lambda: f"stopped {number}." in server.output, "the film")  # noqa: B023
            for _ in range(2):  # the frame being read and the one that waits
                server.post("/_/camera/pause", {"paused": False})
            keeps = [move for move, _ in steps[throws[number - 1] : step] if isinstance(move, Keep)]
            players.see_to(number, steps[step][0], steps[step - 1][1].player, keeps, steps[step][1])
            (scratch / str(number)).touch()
        last = steps[throws[-1] : throws[-1] + 3]
        if isinstance(last[-1][0], Bank):  # no throw follows to show it
            players.tap(1, "the last bank", "bank")
        players.outcome.true_totals = standing(last[-1 if isinstance(last[-1][0], Bank) else 0][1])["totals"]
        players.outcome.totals = server.get("/api/standing").json["totals"]
        return players.outcome


def labels(folder):
    lines = Path(folder, "labels.jsonl").read_text().splitlines()
    return [label for label in map(json.loads, lines) if "game" in label]


def faces_of(throw):
    return sorted(die["value"] for die in throw["dice"])


class Players:
    def __init__(self, server, outcome):
        self.server, self.outcome = server, outcome
        self._settled = 0  # the id of the last throw that they were content with
        self._number = 0

    def tap(self, taps, why, type, **fields):
        self.outcome.taps += taps
        self.outcome.notes.append(f"throw {self._number}: {why} -> {type} {fields}")
        self.server.tap(type, **fields)

    def see_to(self, number, roll, thrower, keeps, game):
        """Tap until the table has this throw, its thrower, and the keep before it."""
        self._number, dice = number, sorted(roll.dice)
        for _ in range(12):
            view = self.server.snapshot()["game"]
            new = self._new_throws(view)
            if question := view["question"]:
                self.outcome.questions += 1
                self._answer(question, dice, thrower, keeps, any(faces_of(throw) == dice for throw in new))
            elif not self._correct(view, new, dice, thrower, keeps):
                self._settled = new[0]["id"]
                assert self.server.get("/api/standing").json == standing(game), self.outcome.notes
                return
        raise AssertionError(f"throw {number} could not be put right: {self.outcome.notes[-12:]}")

    def _new_throws(self, view):
        if view["throw"] and view["throw"]["id"] == self._settled + 1:
            return [view["throw"]]
        turns = self.server.get("/_/sheet").json["turns"]
        return [throw for turn in turns for throw in turn["throws"] if throw["id"] > self._settled]

    def _answer(self, question, dice, thrower, keeps, already_there):
        throw, why = question["throw"], question["text"]
        if len(dice) > 1 and any(
            answer["action"]["type"] == "thrown_again" for answer in question["answers"]
        ):
            return self.tap(1, why, "thrown_again", throw=throw["id"])
        if faces_of(throw) != dice and (already_there or question["queued"]):
            return self.tap(1, why, "no_throw", throw=throw["id"])
        if faces_of(throw) != dice:
            return self._fix_a_die(throw, dice, why, faces_offered=question["add_die"])
        kept = "".join(" ".join(map(str, sorted(keep.dice))) + "/" for keep in keeps)
        for action in (answer["action"] for answer in question["answers"]):
            if (
                action["type"] in ("was_thrown", "set_face")
                or action.get("key", "").endswith(f":{thrower}:{kept}")
                or (
                    action["type"] == "thrower"
                    and (action["throw"], action["player"]) == (throw["id"], thrower)
                )
            ):
                return self.tap(1, why, **action)
        return self.tap(2, why, "thrower", throw=throw["id"], player=thrower)

    def _correct(self, view, new, dice, thrower, keeps):
        """Make one correction, if one is needed."""
        said, taps = " ".join(call["text"] for call in view["calls"]), self.outcome.taps
        throw = next((throw for throw in new if faces_of(throw) != dice), new[-1] if new else None)
        heard = throw and f"threw {' '.join(map(str, faces_of(throw)))}."
        if throw is None:
            self.tap(len(dice) + 2, "missed", "throw", dice=dice)
        elif len(new) > 1 and any("cocked" in other["label"] for other in view["inference"]["alternatives"]):
            self.tap(1, "a cocked die", "thrown_again", throw=new[-1]["id"])
        elif len(new) > 1:
            self.tap(1, f"no throw, {faces_of(throw)}", "no_throw", throw=throw["id"])
        elif faces_of(throw) != dice:
            self._fix_a_die(throw, dice, f"misread as {faces_of(throw)}")
        elif throw["player"] != thrower:
            self.tap(1, "wrong thrower", "thrower", throw=throw["id"], player=thrower)
        elif keeps and (kept := self._kept_before()) != sorted(keeps[0].dice):
            heard = f"kept {' '.join(map(str, kept))}"
            self.tap(1, "wrong keep", "keep", throw=self._settled, dice=keeps[0].dice)
        corrected = self.outcome.taps > taps
        self.outcome.corrections += corrected
        self.outcome.unannounced += corrected and not (heard and heard in said)
        return corrected

    def _kept_before(self):
        turns = self.server.get("/_/sheet").json["turns"]
        (throw,) = (throw for turn in turns[-3:] for throw in turn["throws"] if throw["id"] == self._settled)
        return sorted(die["value"] for die in throw["dice"] if die["kept"])

    def _fix_a_die(self, throw, dice, why, faces_offered=False):
        missing = list((Counter(dice) - Counter(faces_of(throw))).elements())
        extra = Counter(faces_of(throw)) - Counter(dice)
        places = [
            n
            for n, die in sorted(enumerate(throw["dice"]), key=lambda d: d[1]["sure"])
            if die["value"] in extra
        ]
        if missing and places:
            self.tap(2, why, "set_face", throw=throw["id"], die=places[0], value=missing[0])
        elif missing:
            self.tap(1 if faces_offered else 2, why, "add_die", throw=throw["id"], value=missing[0])
        else:
            self.tap(2, why, "remove_die", throw=throw["id"], die=places[0])
