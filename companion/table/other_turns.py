"""A correction may change turns that it was not about. Players see that first, and may keep those turns."""

from dataclasses import replace
from typing import Literal

from companion.records import Refused
from companion.referee import (
    Follower,
    Ruling,
    Sheet,
    Turn,
    TurnChange,
    corrected,
    other_turns_changed,
    points_of,
)
from companion.rules import Score, Skip
from companion.rules.internal import name_of
from companion.table.draft import Draft
from companion.words import say

OtherTurns = Literal["ask", "change", "keep"]

_MOST_LISTED = 6


class WouldChange(Refused):
    """The correction has not been made. It is to be sent again, saying what to do with the other turns."""

    def __init__(self, changes: list[str], can_keep: bool) -> None:
        super().__init__(say("preview.title"))
        self.changes = changes
        self.can_keep = can_keep


def ruling_after(before: Ruling, draft: Draft, follower: Follower, other_turns: OtherTurns) -> Ruling:
    """The ruling on a corrected draft. Raises `WouldChange` if it is to ask, and there is something to
    ask."""
    ruling = corrected(before, draft.evidence, follower)
    changes = [] if other_turns == "change" else other_turns_changed(before, ruling)
    if not changes:
        return ruling
    if other_turns == "keep":
        return _keeping(before, ruling, draft, follower)
    can_keep = any(_can_be_kept(change, ruling.sheet) for change in changes)
    raise WouldChange(_described(changes, draft.sheet, ruling.sheet), can_keep)


def _keeping(before: Ruling, ruling: Ruling, draft: Draft, follower: Follower) -> Ruling:
    """Once the first changed turn is stated, the later ones mostly fall back into place by themselves."""
    stated: set[int] = set()
    while True:
        changes = other_turns_changed(before, ruling)
        turns = [
            each.old for each in changes if _can_be_kept(each, ruling.sheet) and each.old.id not in stated
        ]
        if not turns:
            return ruling
        for turn in turns[: len(stated) + 1]:
            _state_as_it_was(draft, turn)
            stated.add(turn.id)
        ruling = corrected(before, draft.evidence, follower)


def _can_be_kept(change: TurnChange, new_sheet: Sheet) -> bool:
    """Play after a win does not count, and the points of a turn under way follow what it rolled on."""
    if change.new is None:
        return new_sheet.game.winner is None
    return bool(change.old.ending) or change.old.player != change.new.player or change.old.id != change.new.id


def _state_as_it_was(draft: Draft, turn: Turn) -> None:
    lines = draft.sheet.lines[turn.start : turn.stop]
    throws = [line.piece for line in lines if line.dice and not line.inferred and line.fault != "misfit"]
    for throw in throws:
        draft.put(replace(draft.sighting(throw), by=turn.player, begins_turn=throw == throws[0]))
    if turn.ending == "bank":
        # It must stand whatever the correction does to the minimums that it met.
        draft.state_ending(turn, Score(turn.points, turn.left, stands=True))
    elif turn.ending == "bust":
        draft.state_ending(turn, Score(0))
    elif turn.ending:
        draft.state_ending(turn, Skip())


def _described(changes: list[TurnChange], old: Sheet, new: Sheet) -> list[str]:
    """`old` has today's names."""
    lines: list[str] = [_one_change(change, old, new) for change in changes[:_MOST_LISTED]]
    if len(changes) > _MOST_LISTED:
        lines.append(say("preview.more", count=len(changes) - _MOST_LISTED))
    for was, now in zip(old.game.players, new.game.players, strict=False):
        if was.total != now.total:
            lines.append(say("preview.total", name=was.name, was=was.total, total=now.total))
    return lines


def _one_change(change: TurnChange, old: Sheet, new: Sheet) -> str:
    turn = change.old
    code = "preview.turn" if turn.ending else "preview.turn_under_way"
    was = say(code, name=name_of(old.game, turn.player), points=points_of(old, turn))
    if change.new is None:
        return say("preview.uncounted", turn=was)
    points = points_of(new, change.new)
    if change.new.player != turn.player:
        return say("preview.moved", turn=was, name=name_of(old.game, change.new.player), points=points)
    if turn.ending and not change.new.ending:
        return say("preview.reopened", turn=was, points=points)
    return say("preview.points", turn=was, points=points)
