"""Taps that state the truth about a throw or a turn, in any game. The referee then searches again."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel

from companion.records import Label, Refused
from companion.referee import NOT_THROWN, SeenDie, Sheet, Tap, Turn, TurnScore
from companion.rules import Bank, Keep, Score, play
from companion.rules.internal import MAX_DICE, check_seated, checked_dice, checked_score, turn_of
from companion.table.draft import Draft
from companion.table.taps.base import Count, Face, Repair
from companion.words import say


class _AboutThrow(Repair):
    throw: int


class _AboutDie(_AboutThrow):
    die: int


class SetFace(_AboutDie):
    type: Literal["set_face"]
    value: Face

    def edit(self, draft: Draft) -> Label:
        die, index = draft.die(self.throw, self.die), draft.sheet.line_of(self.throw)
        shown = [] if index is None else draft.sheet.lines[index].dice
        was = next((other.face for other in shown if other.key == die.key), die.shows)
        draft.state_die(self.throw, replace(die, stated=self.value))
        return Label("face" if was != self.value else "same_face", {"was": was, "face": self.value})


class RemoveDie(_AboutDie):
    type: Literal["remove_die"]

    def edit(self, draft: Draft) -> Label:
        die, index = draft.die(self.throw, self.die), draft.sheet.line_of(self.throw)
        draft.state_die(self.throw, replace(die, stated=NOT_THROWN))
        if index is not None and all(other.key in (None, die.key) for other in draft.sheet.lines[index].dice):
            draft.state_throw(self.throw, is_throw=False)
        return Label("remove_die", {"face": die.shows})


class AddDie(_AboutThrow):
    type: Literal["add_die"]
    value: Face

    def edit(self, draft: Draft) -> Label:
        dice = draft.sighting(self.throw).dice
        if sum(die.key < 0 and die.stated != NOT_THROWN for die in dice) >= MAX_DICE:
            raise Refused(say("refused.too_many_dice"))
        key = min([0, *(die.key for die in dice)]) - 1
        draft.state_die(self.throw, SeenDie(key, self.value, stated=self.value))
        return Label("add_die", {"face": self.value})


class SetOdd(_AboutThrow):
    """With no die, the odd one is not in this throw."""

    type: Literal["set_odd"]
    die: int | None

    def edit(self, draft: Draft) -> Label:
        if not draft.sheet.game.rules.odd_die:
            raise Refused(say("refused.no_odd_die"))
        key = None if self.die is None else draft.die(self.throw, self.die).key
        dice = tuple(replace(die, odd=die.key == key) for die in draft.sighting(self.throw).dice)
        draft.state_throw(self.throw, dice=dice, odd_is_stated=True)
        return Label("odd_die")


class WasThrown(_AboutThrow):
    type: Literal["was_thrown", "no_throw"]

    def edit(self, draft: Draft) -> Label:
        faces = _faces(draft, self.throw)
        draft.state_throw(self.throw, is_throw=self.type == "was_thrown")
        return Label(self.type, {"dice": faces})


class ThrownAgain(_AboutThrow):
    """A throw of one die takes the place of a cocked die in the throw before."""

    type: Literal["thrown_again"]
    before: int
    die: int

    def edit(self, draft: Draft) -> Label:
        faces = _faces(draft, self.throw)
        if len(faces) != 1:
            raise Refused(say("refused.not_one_die"))
        draft.state_die(self.before, replace(draft.die(self.before, self.die), stated=faces[0], cocked=True))
        draft.state_throw(self.throw, is_throw=False)
        return Label("thrown_again")


class ChooseKeep(_AboutThrow):
    """With no dice, the keep is left to the referee again."""

    type: Literal["keep"]
    dice: Any
    odd: Face | None = None

    def edit(self, draft: Draft) -> Label:
        kept = tuple(sorted(checked_dice(self.dice)))
        _state_keep(draft, self.throw, Keep(kept, self.odd) if kept else None)
        return Label("keep", {"dice": kept}) if kept else Label("no_keep")


class KeptDice(BaseModel):
    dice: list[Face]
    odd: Face | None = None


class Thrower(_AboutThrow):
    """Whose throw it was and, if players chose a whole story, how it came to them."""

    type: Literal["thrower"]
    player: int
    begins_turn: bool | None = None
    kept_before: KeptDice | None = None

    def edit(self, draft: Draft) -> Label:
        sheet, index = draft.sheet, draft.sheet.line_of(self.throw)
        game = sheet.game if index is None else sheet.games[index]
        check_seated(game, self.player)
        earlier = next((n for n in sheet.throws(before=index) if sheet.lines[n].move), None)
        if earlier is not None and self.kept_before:
            _state_keep(
                draft, sheet.lines[earlier].piece, Keep(tuple(self.kept_before.dice), self.kept_before.odd)
            )
        if earlier is not None and sheet.before(earlier).player == self.player and not self.begins_turn:
            self._take_back_bank(draft, sheet.lines[earlier].piece)
        draft.state_throw(self.throw, by=self.player, begins_turn=self.begins_turn)
        return Label("thrower", {"dice": _faces(draft, self.throw), "name": game.players[self.player].name})

    def _take_back_bank(self, draft: Draft, earlier: int) -> None:
        """If the player who tapped Bank then threw, the bank was a mistap."""
        between = draft.evidence[draft.index(earlier) : draft.index(self.throw)]
        taps = [piece for piece in between if isinstance(piece, Tap) and not isinstance(piece.move, Keep)]
        if len(draft.sheet.game.seats) > 1 and all(tap.move in (None, Bank()) for tap in taps):
            for tap in taps:
                draft.remove(tap)


class EditScore(Repair):
    type: Literal["edit_score"]
    turn: int
    points: Any
    left: Count | None = None
    odd_left: bool | None = None

    def edit(self, draft: Draft) -> Label:
        turn, points = _turn(draft.sheet, self.turn), checked_score(self.points)
        left = turn.left if self.left is None else self.left
        score = Score(points, left, odd_left=self.odd_left, player=turn.player)
        play(turn_of(draft.sheet.games[turn.stop - 1], None), score)  # a mistap is refused, not asked about
        rolled_on = turn.rolled_on if points > turn.rolled_on else 0
        _give_score(draft, turn, TurnScore(turn.pieces[-1], score, "typed", rolled_on))
        return Label("edit_score", {"points": points})


class Settle(Repair):
    """A turn that no longer fits keeps its score, or has none."""

    type: Literal["settle"]
    turn: int
    stands: bool

    def edit(self, draft: Draft) -> Label:
        turn = _turn(draft.sheet, self.turn)
        score = Score(max(0, turn.points) * self.stands, turn.left, player=turn.player)
        _give_score(draft, turn, TurnScore(turn.pieces[-1], score, "agreed"))
        return Label("stand" if self.stands else "void")


class Accept(Repair):
    """The referee's guess is right, or nobody knows better."""

    type: Literal["accept"]
    piece: int

    def edit(self, draft: Draft) -> Label:
        draft.put(replace(draft.evidence[draft.index(self.piece)], accepted=True))
        return Label("answer")


def _faces(draft: Draft, throw: int) -> tuple[int, ...]:
    if (index := draft.sheet.line_of(throw)) is not None:
        return tuple(die.face for die in draft.sheet.lines[index].dice if die.key is not None)
    return tuple(die.shows for die in draft.sighting(throw).dice if die.thrown > 0.1)


def _state_keep(draft: Draft, throw: int, keep: Keep | None) -> None:
    index = draft.sheet.line_of(throw)
    if index is None or not draft.sheet.lines[index].move:
        raise Refused(say("refused.no_such_throw"))
    if keep:
        play(draft.sheet.games[index + 1], keep)
    draft.state_throw(throw)
    draft.state_keep(throw, keep)


def _turn(sheet: Sheet, piece: int) -> Turn:
    turn = next((turn for turn in sheet.turns() if turn.thrown and piece in turn.pieces), None)
    if turn is None:
        raise Refused(say("refused.no_such_turn"))
    return turn


def _give_score(draft: Draft, turn: Turn, given: TurnScore) -> None:
    """It takes the place of any score that was given for the same turn before."""
    first, last = draft.index(turn.pieces[0]), draft.index(given.until)
    for index, piece in enumerate(draft.evidence[: last + 1]):
        if piece.turn_score and draft.index(piece.turn_score.until) >= first:
            first = min(first, index)
            draft.put(replace(piece, turn_score=None))
    draft.put(replace(draft.evidence[first], turn_score=given))
