"""Players who know what a film really shows, and touch the table only to answer it or put it right.

The film runs through the real server as fast as it can be read, and stops just before each throw while the
players hear the caller out, so the result does not depend on the machine's speed.
"""

import json
import math
import queue
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from companion.rules import Bank, Keep, Roll
from companion.rules.internal import opened, played, standing
from companion.vision.capture import video_frames
from tests.kit.serving import InProcess


class StoppingFilm:
    """A source that waits at each of `stops`, and at its start and its end, until it is told to go on."""

    name, live, frozen_after = "film", False, math.inf

    def __init__(self, video, stops):
        self._video, self._stops = video, [0, *stops]
        self._stopped, self._go = queue.SimpleQueue(), queue.SimpleQueue()

    def frames(self, stop):
        for frame, at in video_frames(self._video):
            while self._stops and at >= self._stops[0]:
                if self._stops.pop(0):
                    self._stopped.put(at)
                self._go.get()
            yield frame, at
        self._stopped.put(math.inf)

    def play_to_next_stop(self, server):
        self._go.put(None)
        self._stopped.get(timeout=300)
        for _ in range(2):  # the frame being read and the one that waits
            server.post("/_/camera/pause", {"paused": False})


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
    """`label` is a line of a film's labels, whose video and game file lie in `folder`."""
    start, moves = opened(Path(folder, label["game"]).read_bytes())
    steps, rolls = [(None, start), *played(start, moves)], label["rolls"]
    film = StoppingFilm(Path(folder, label["video"]), [roll["thrown_s"] for roll in rolls[1:]])
    throws = [n for n, (move, _) in enumerate(steps) if isinstance(move, Roll)][: len(rolls)]
    with InProcess(scratch / "data", film) as server:
        players = Players(server, Outcome(len(throws)))
        server.tap("start", players=[player.name for player in start.players], rules=start.rules.to_dict())
        for number, step in enumerate(throws):
            film.play_to_next_stop(server)
            keeps = [move for move, _ in steps[throws[number - 1] : step] if isinstance(move, Keep)]
            players.see_to(number, steps[step][0], steps[step - 1][1].player, keeps, steps[step][1])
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
    return sorted(die["value"] for die in throw["dice"] if die["key"] is not None)


class Players:
    def __init__(self, server, outcome):
        self.server, self.outcome = server, outcome
        self._settled = []  # the ids of the throws that they were content with
        self._number = 0

    def tap(self, taps, why, type, **fields):
        """A preview of what a correction does to other turns takes one tap more."""
        self.outcome.taps += taps
        self.outcome.notes.append(f"throw {self._number}: {why} -> {type} {fields}")
        sent = {"state": self.server.snapshot()["state"], "action": {"type": type, **fields}}
        reply = self.server.post("/_/tap", sent)
        if reply.status == 428:
            self.outcome.taps += 1
            self.server.tap(type, other_turns="change", **fields)
        else:
            assert reply.status == 200, reply.data

    def see_to(self, number, roll, thrower, keeps, game):
        """Tap until the table has this throw, its thrower and the keep before it, and asks nothing."""
        self._number, dice = number, sorted(roll.dice)
        for _ in range(12):
            view, throws = self.server.snapshot()["game"], self._throws()
            new = [throw for throw in throws.values() if throw["id"] not in self._settled]
            question, mistake = view["question"], self._mistake(view, throws, new, dice, thrower, keeps)
            if not (question or mistake):
                self._settled.append(new[0]["id"])
                assert self.server.get("/api/standing").json == standing(game), self.outcome.notes
                return
            taps, heard, action = mistake or (1, "", _that_is_right(question, throws))
            said = " ".join(call["text"] for call in view["calls"])
            self.outcome.questions += bool(question)
            self.outcome.corrections += not question
            self.outcome.unannounced += not question and not (heard and heard in said)
            self.tap(
                1 if _is_offered(question, action) else taps,
                question["text"] if question else heard,
                **action,
            )
        raise AssertionError(f"throw {number} could not be put right: {self.outcome.notes[-12:]}")

    def _throws(self):
        turns = self.server.get("/_/sheet").json["turns"]
        return {throw["id"]: throw for turn in turns for throw in turn["throws"] if not throw["missed"]}

    def _mistake(self, view, throws, new, dice, thrower, keeps):
        """How many taps its correction takes, what the caller would have said of it, and the correction."""
        if lost := [throw for throw in self._settled if throw not in throws]:
            return len(dice) + 2, "was no throw", {"type": "was_thrown", "throw": lost[0]}
        if not new:
            return len(dice) + 3, "", {"type": "throw", "dice": dice}
        throw = next((throw for throw in new if faces_of(throw) != dice), new[-1])
        heard = f"threw {' '.join(map(str, faces_of(throw)))}"
        if len(new) > 1:
            others = (view["inference"] or {}).get("alternatives", ())
            again = (other["action"] for other in others if other["action"]["type"] == "thrown_again")
            return 2, heard, next(again, {"type": "no_throw", "throw": throw["id"]})
        if faces_of(throw) != dice:
            return 2, heard, _die_fix(throw, dice)
        if throw["player"] != thrower:
            return 2, heard, {"type": "thrower", "throw": throw["id"], "player": thrower}
        kept = keeps and sorted(die["value"] for die in throws[self._settled[-1]]["dice"] if die["kept"])
        if keeps and kept != sorted(keeps[0].dice):
            action = {"type": "keep", "throw": self._settled[-1], "dice": list(keeps[0].dice)}
            return 2, f"kept {' '.join(map(str, kept))}", action
        return None


def _die_fix(throw, dice):
    missing = list((Counter(dice) - Counter(faces_of(throw))).elements())
    extra = Counter(faces_of(throw)) - Counter(dice)
    wrong = [die for die in throw["dice"] if die["value"] in extra and die["key"] is not None]
    if not wrong:
        return {"type": "add_die", "throw": throw["id"], "value": missing[0]}
    die = {"throw": throw["id"], "die": min(wrong, key=lambda die: die["sure"])["key"]}
    return {"type": "set_face", "value": missing[0], **die} if missing else {"type": "remove_die", **die}


def _that_is_right(question, throws):
    """The referee's own guess is always the first answer, unless it was that nothing was thrown."""
    counted = question["throw"] and question["throw"]["id"] in throws
    actions = [answer["action"] for answer in question["answers"]]
    agreeing = [action for action in actions if (action["type"] == "no_throw") != bool(counted)]
    return (agreeing or actions)[0]


def _is_offered(question, action):
    if not question:
        return False
    offered = any(action.items() <= answer["action"].items() for answer in question["answers"])
    return offered or (action["type"] == "add_die" and question["add_die"])
