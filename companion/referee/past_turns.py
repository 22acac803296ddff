"""Corrected evidence, cut into the turns that it made on the sheet before the correction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.referee.evidence import Piece, Sighting, Tap
from companion.referee.ruling import Ruling
from companion.referee.sheet import Line, Turn


@dataclass
class PastTurn:
    """A run of evidence that was one player's turn, with any sightings after it that did not count.

    A throw that had no place on the old sheet, and lies between two turns, is a run of its own.
    """

    player: int | None  # None if neither the old sheet nor a statement says
    old: Turn | None  # the turn of the old sheet that ended, or was under way, with this run
    was_on_sheet: bool
    pieces: list[Piece] = field(default_factory=list)
    own: set[int] = field(default_factory=set)  # the ids of its throws and of the taps that play it


class Revision:
    """How corrected evidence differs from the evidence that a ruling was made on."""

    def __init__(self, before: Ruling, evidence: Sequence[Piece]) -> None:
        self.before = before
        self.evidence = tuple(evidence)
        self.pieces = {piece.id: piece for piece in evidence}
        self.changed = {piece.id for piece in evidence if _differs(before.pieces.get(piece.id), piece)}
        # What followed a tap that has been taken back must be looked at again too.
        self.touched = self.changed | self._beside_removed_pieces()
        self.old_spans: dict[int, range] = {}  # by piece: where its lines are on the old sheet
        for index, line in enumerate(before.sheet.lines):
            span = self.old_spans.get(line.piece)
            self.old_spans[line.piece] = range(span.start if span else index, index + 1)

    def old_lines(self, piece: int) -> tuple[Line, ...]:
        span = self.old_spans.get(piece, range(0))
        return self.before.sheet.lines[span.start : span.stop]

    def is_restated(self, piece: Piece) -> bool:
        """Whether the correction is new evidence of whose turn this piece belongs to."""
        old = self.before.pieces.get(piece.id)
        return old is None or (old.by, old.begins_turn) != (piece.by, piece.begins_turn)

    def past_turns(self, first_line: int, first_piece: int) -> list[PastTurn]:
        """From a turn that begins at this line of the old sheet, and at this piece of the evidence."""
        old_turns = self._old_turns(first_line)
        evidence = self.evidence[first_piece:]
        last_places = {old_turns[p.id].start: place for place, p in enumerate(evidence) if p.id in old_turns}
        turns: list[PastTurn] = []
        for place, piece in enumerate(evidence):
            current = turns[-1] if turns else None
            old = old_turns.get(piece.id)
            if not self._is_played(piece, old):
                begins = current is None
            elif current is None or not current.own:
                begins = True
            elif old:
                begins = self._leaves_its_turn(current, piece, old)
            else:
                is_within = current.old is not None and last_places[current.old.start] > place
                begins = _begins_a_run(current, piece, is_within)
            if begins:
                current = self._begin(current, piece, old)
                turns.append(current)
            assert current
            current.pieces.append(piece)
            if self._is_played(piece, old):
                current.own.add(piece.id)
                current.old = old or current.old
        for index, turn in enumerate(turns):
            follows_new_throw = index > 0 and bool(turns[index - 1].own) and not turns[index - 1].was_on_sheet
            if turn.was_on_sheet:
                self._state_what_was_tapped(turn, follows_new_throw)
        return turns

    def _beside_removed_pieces(self) -> set[int]:
        beside: set[int] = set()
        previous: int | None = None
        follows_removed = False
        for piece in self.before.evidence:
            if piece.id not in self.pieces:
                follows_removed = True
                beside.update([] if previous is None else [previous])
                continue
            if follows_removed:
                beside.add(piece.id)
            previous, follows_removed = piece.id, False
        return beside

    def _old_turns(self, first_line: int) -> dict[int, Turn]:
        """By piece, for the pieces that counted in a turn."""
        sheet, turns = self.before.sheet, {}
        for turn in sheet.turns(first_line):
            for line in sheet.lines[turn.start : turn.stop]:
                if not (line.inferred or line.takes_no_turn or line.fault == "misfit"):
                    turns[line.piece] = turn
        return turns

    def _is_played(self, piece: Piece, old: Turn | None) -> bool:
        """Whether it is part of someone's turn, unlike a change of seats or dice that were only moved."""
        if isinstance(piece, Tap):
            had_lapsed = piece.id not in self.old_spans and piece.id not in self.changed
            return not piece.takes_no_turn and not (piece.move is None and had_lapsed)
        if piece.is_throw is False:
            return False
        was_after_the_end = any(line.fault == "after_the_end" for line in self.old_lines(piece.id))
        return old is not None or piece.id in self.changed or was_after_the_end

    def _leaves_its_turn(self, current: PastTurn, piece: Piece, old: Turn) -> bool:
        if self.is_restated(piece) and piece.by is not None:
            if piece.by != current.player or piece.begins_turn:
                return True
            if piece.begins_turn is False:
                return False
        return old != current.old

    def _begin(self, current: PastTurn | None, piece: Piece, old: Turn | None) -> PastTurn:
        if current and old and current.old == old:
            current.old = None  # the turn is cut in two, and its ending goes with the second part
        if old is None:
            return PastTurn(piece.by if self._is_played(piece, old) else None, None, was_on_sheet=False)
        is_given_away = self.is_restated(piece) and piece.by is not None
        return PastTurn(piece.by if is_given_away else old.player, old, was_on_sheet=True)

    def _state_what_was_tapped(self, turn: PastTurn, follows_new_throw: bool) -> None:
        """A tap states all that its screen showed, so up to its last tap a turn is no longer a guess.

        Each throw up to there counts, is this player's, and is in this one turn, and no other dice count.
        """
        tapped = [place for place, piece in enumerate(turn.pieces) if self._is_tapped(turn, piece)]
        has_thrown = False
        for place, piece in enumerate(turn.pieces[: max(tapped, default=-1) + 1]):
            begins_turn: bool | None = not has_thrown
            if follows_new_throw and not has_thrown:
                begins_turn = None  # the new throw may be the first of this turn
            if piece.id in turn.own:
                piece = replace(piece, by=turn.player, begins_turn=begins_turn)
            if isinstance(piece, Sighting) and piece.id in turn.own:
                piece = replace(piece, is_throw=True)
                has_thrown = True
            elif isinstance(piece, Sighting) and piece.id not in self.old_spans:
                piece = replace(piece, is_throw=False)
            turn.pieces[place] = piece

    def _is_tapped(self, turn: PastTurn, piece: Piece) -> bool:
        if piece.id not in turn.own:
            return False
        if isinstance(piece, Tap) or piece.by is not None:
            return True
        return piece.source == "typed" and piece.id in self.old_spans


def _differs(old: Piece | None, new: Piece) -> bool:
    return old is not new and old != new


def _begins_a_run(current: PastTurn, piece: Piece, is_within: bool) -> bool:
    """For a throw or tap that was in no turn of the old sheet. `is_within` says that more of `current`
    follows."""
    if piece.by is not None and piece.begins_turn is not None:
        follows_roll_on = all(isinstance(own, Tap) and own.move is None for own in current.pieces)
        if piece.begins_turn and not follows_roll_on:
            return True
        return current.player not in (None, piece.by)
    if isinstance(piece, Tap):
        return False
    return not is_within or piece.by not in (None, current.player)
