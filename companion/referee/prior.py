"""What the old sheet says about the search after a correction: keeping a line is free, and changing it
costs."""

from collections.abc import Iterable, Iterator, Sequence

from companion.referee import costs
from companion.referee.account import Account, Step
from companion.referee.evidence import NOT_THROWN, Piece, Sighting
from companion.referee.past_turns import Revision
from companion.referee.sheet import Line
from companion.rules import Bank

# With one of these the referee has made up dice or set some aside. A correction is no reason to do either
# to throws that fitted before.
_MADE_TO_FIT = ("unseen_die", "missed_throw", "extra_die", "misfit", "no_bank")


class OldSheet:
    def __init__(self, revision: Revision) -> None:
        self._revision = revision

    def allowed(self, account: Account, piece: Piece, steps: Iterable[Step]) -> Iterator[Step]:
        """Of an account's steps for a piece, those that a correction may take, with the cost of any
        change."""
        old_lines = self._revision.old_lines(piece.id)
        follows_a_change = account.last is not None and account.last.piece in self._revision.touched
        is_free = follows_a_change or piece.id in self._revision.touched or _has_fault(old_lines)
        for step in steps:
            if self._is_made_to_fit(piece, step, old_lines) or self._banks_untapped(account, piece, step):
                continue
            if is_free or _plays(step.lines) == _plays(old_lines):
                yield step
            else:
                yield step._replace(cost=step.cost + costs.CHANGE)

    def _is_made_to_fit(self, piece: Piece, step: Step, old_lines: Sequence[Line]) -> bool:
        faults = _making_fit(step.lines)
        old_faults = _making_fit(old_lines)
        if not faults or not isinstance(piece, Sighting):
            return False
        old = self._revision.before.pieces.get(piece.id)
        is_recounted = not isinstance(old, Sighting) or _dice_in_play(old) != _dice_in_play(piece)
        if "misfit" in faults and piece.is_throw and piece.id in self._revision.changed:
            # Players have just said that these dice count. They stay left out only while being put right.
            return not (is_recounted and "misfit" in old_faults)
        if faults <= old_faults:
            return False
        if piece.source == "typed" or "no_bank" in faults:
            return True
        was_counted = any(line.move and line.dice for line in old_lines)
        was_no_throw = not old_lines and piece.id not in self._revision.changed
        return was_no_throw or (was_counted and not old_faults and not is_recounted)

    def _banks_untapped(self, account: Account, piece: Piece, step: Step) -> bool:
        """Between two things that were tapped or typed, nobody banked unless they said so."""
        if not _infers_bank(step.lines) or _infers_bank(self._revision.old_lines(piece.id)):
            return False
        last = self._revision.pieces[account.last.piece] if account.last else None
        is_restated = self._revision.is_restated(self._revision.pieces[piece.id])
        return _is_entered(last) and _is_entered(piece) and not is_restated


def _making_fit(lines: Sequence[Line]) -> set[str]:
    return {line.fault for line in lines if line.fault and line.fault in _MADE_TO_FIT}


def _dice_in_play(sighting: Sighting) -> object:
    """Which dice it has, whatever their faces."""
    return [die.key for die in sighting.dice if die.stated != NOT_THROWN], sighting.thrown_keys


def _is_entered(piece: Piece | None) -> bool:
    return not isinstance(piece, Sighting) or piece.source == "typed"


def _infers_bank(lines: Sequence[Line]) -> bool:
    return any(line.inferred and isinstance(line.move, Bank) for line in lines)


def _has_fault(lines: Sequence[Line]) -> bool:
    return any(line.fault for line in lines)


def _plays(lines: Sequence[Line]) -> list[object]:
    """What was done, whoever did it. Turns that only move on by a seat are not changed in this sense."""
    return [line.dice or line.move for line in lines]
