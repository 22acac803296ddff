"""Follows a filmed game with nobody tapping, and compares its turns with those that were played."""

import contextlib
import json
import math
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from companion.rules import Roll, replay
from companion.rules.internal import opened, played
from companion.table import Table

THROWS_TO_ASK = 3  # a question within so many throws after a turn counts as being about it


class Turn(NamedTuple):
    player: int
    throws: tuple[tuple[int, ...], ...]
    points: int


class Verdict(NamedTuple):
    turn: Turn
    began_at: float
    is_right: bool
    is_silent: bool  # it is wrong, and nothing was asked


def turns(game_file):
    """The finished ones."""
    before, moves = opened(game_file)
    found = []
    throws = []
    for move, after in played(before, moves):
        player = getattr(move, "player", None)
        if player is None:
            player = before.player
        if isinstance(move, Roll):
            throws.append(tuple(sorted(move.dice)))
        if after.player != player or after.phase == "over":
            found.append(
                Turn(player, tuple(throws), after.players[player].total - before.players[player].total)
            )
            throws = []
        before = after
    return found


def follow(game_file, observations):
    """The game file that the table arrives at, and each question as (seconds, text)."""
    start = replay(json.dumps(json.loads(game_file) | {"moves": []}))
    asked = {}
    with contextlib.closing(Table(Path(":memory:"))) as table:
        names = [player.name for player in start.players]
        table.tap({"type": "start", "players": names, "rules": start.rules.to_dict()}, 0)
        for observation in observations:
            table.see(observation)
            if question := table.snapshot()["game"]["question"]:
                asked.setdefault(question["id"], (observation.at, question["text"]))
        return table.files.export_json(), list(asked.values())


def verdicts(true_file, followed_file, rolls, questions):
    """The last turn is left out, since no throw follows to show how it ended."""
    true_turns = turns(true_file)[:-1]
    blocks = SequenceMatcher(None, true_turns, turns(followed_file), autojunk=False).get_matching_blocks()
    right = {block.a + offset for block in blocks for offset in range(block.size)}
    times = [roll.thrown_s for roll in rolls] + [math.inf] * (THROWS_TO_ASK + 1)
    found = []
    first = 0
    for number, turn in enumerate(true_turns):
        after = first + len(turn.throws)
        was_asked = any(times[first] <= at < times[after + THROWS_TO_ASK] for at, _ in questions)
        found.append(Verdict(turn, times[first], number in right, number not in right and not was_asked))
        first = after
    return found
