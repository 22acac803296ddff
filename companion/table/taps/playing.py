"""Taps that play on from the end of the sheet. Each enters just the moves that its button stood for."""

from typing import Literal

from pydantic import JsonValue

from companion.records import Label, Refused
from companion.referee import Way, bank_refusal, banks, games_ahead, turn_end, ways_ahead
from companion.rules import Adjust, Game, Leave, Reseat, Roll, Score, Skip
from companion.rules.internal import (
    check_seated,
    checked_dice,
    checked_score,
    in_turn,
    name_of,
    rolled_on,
    turn_of,
)
from companion.table.draft import Draft
from companion.table.taps.base import Count, Face, Statement
from companion.table.taps.story import Story
from companion.text import listed
from companion.words import say


def typed_throw(dice: object, odd: int | None, game: Game) -> tuple[int, ...]:
    faces = checked_dice(dice)
    if not faces:
        raise Refused(say("refused.no_dice"))
    if odd is not None and (odd not in faces or not game.rules.odd_die):
        raise Refused(say("refused.odd_die_not_thrown"))
    return faces


class TypeThrow(Statement):
    """With no story, it is the one that the page offers first for so many dice."""

    type: Literal["throw"]
    dice: JsonValue
    odd: Face | None = None
    story: Story | None = None

    def edit(self, draft: Draft) -> Label:
        faces = typed_throw(self.dice, self.odd, draft.persons_turn())
        way = self._way(draft, len(faces))
        _drop_early_throw(draft)
        draft.add_moves_as_shown(way.moves)
        draft.game = way.game  # after a typed score, this throw is what says which dice were left
        draft.add_throw(Roll(faces, self.odd))
        return Label("throw", {"dice": faces})

    def _way(self, draft: Draft, count: int) -> Way:
        ways = _ways_for_people(draft, count)
        if not ways:
            counts = [
                count for count in range(1, draft.game.rules.dice + 1) if _ways_for_people(draft, count)
            ]
            code = "refused.count" if counts else "refused.nothing_to_throw"
            raise Refused(say(code, typed=count, due=listed(counts, "or")))
        told = [way for way in ways if self.story in (None, Story.of(way.moves, way.game))]
        if not told:
            raise Refused(say("refused.no_such_story"))
        for way in told:
            if way.has_odd == (self.odd is not None):
                return way
        raise Refused(say("refused.odd_die_is_thrown" if self.odd is None else "ask.odd_die_kept"))


def _ways_for_people(draft: Draft, count: int) -> list[Way]:
    return [way for way in ways_ahead(draft.ruling, count) if way.game.player not in draft.computers]


class BankNow(Statement):
    type: Literal["bank"]

    def edit(self, draft: Draft) -> Label:
        game = draft.persons_turn()
        return Label("bank", {"name": name_of(game), "points": _bank(draft)})


class RollOn(Statement):
    """The next player takes the dice that are left, after a bank if there has been none.

    After a typed score, it also says how many dice those are.
    """

    type: Literal["roll_on"]
    dice: Count | None = None
    odd_left: bool = False

    def edit(self, draft: Draft) -> Label:
        if self.dice is not None:
            wanted = self.dice, self.odd_left
            offering = (
                g
                for g in games_ahead(draft.ruling)
                if g.roll_on and (g.roll_on.dice, g.roll_on.odd) == wanted
            )
            draft.game = next(offering, draft.game)
        if not draft.persons_turn().roll_on:
            _bank(draft)
        game = draft.game
        if not game.roll_on or game.player in draft.computers:
            raise Refused(say("refused.cannot_roll_on", name=name_of(game)))
        if not draft.sheet.rolling_on:
            draft.add_roll_on()
        return Label("roll_on", {"name": name_of(game)})


class TypeScore(Statement):
    """`points` are the whole turn's, with any that were rolled on."""

    type: Literal["score"]
    points: JsonValue
    left: Count | None = None
    rolled_on: bool = False
    odd_left: bool | None = None

    def edit(self, draft: Draft) -> Label:
        game, points = draft.persons_turn(), checked_score(self.points)
        takes_offer = self.rolled_on or draft.sheet.rolling_on
        start = rolled_on(game, takes_offer)
        if 0 < points <= start:
            raise Refused(say("refused.less_than_rolled_on", points=start))
        own_points = points - start if points else 0
        _drop_early_throw(draft)
        draft.add_move(Score(own_points, self.left or 0, takes_offer or start > 0, odd_left=self.odd_left))
        return Label("score", {"name": name_of(game), "points": points})


class EndTurn(Statement):
    """With a bank if the rules allow one, else with nothing."""

    type: Literal["end_turn"]

    def edit(self, draft: Draft) -> Label:
        game = draft.game_in_play()
        if not in_turn(game):
            raise Refused(say("refused.not_thrown_yet", name=name_of(game)))
        _end_turn(draft)
        return Label("end_turn", {"name": name_of(game)})


class SkipTurn(Statement):
    type: Literal["skip"]

    def edit(self, draft: Draft) -> Label:
        game = draft.game_in_play()
        draft.add_move(Skip())
        return Label("skip", {"name": name_of(game)})


class TurnTo(Statement):
    type: Literal["turn_to"]
    player: int

    def edit(self, draft: Draft) -> Label:
        game = draft.game_in_play()
        check_seated(game, self.player)
        label = Label("turn_to", {"name": name_of(game, self.player)})
        if self.player == game.player:
            return label
        if not any(turn.thrown for turn in draft.sheet.turns()):
            draft.add_move(Reseat(game.seats, player=self.player))  # who starts; nobody is skipped
            return label
        _end_turn(draft)
        if draft.game.winner is None:
            turn_of(draft.game, self.player)  # refuses one who has had their last turn
        while draft.game.player != self.player and draft.game.winner is None:
            draft.add_move(Skip())
        return label


class LeaveGame(Statement):
    type: Literal["leave"]
    player: int

    def edit(self, draft: Draft) -> Label:
        return Label("leave", {"name": name_of(draft.add_move(Leave(self.player)), self.player)})


class AdjustTotal(Statement):
    type: Literal["adjust"]
    player: int
    points: int

    def edit(self, draft: Draft) -> Label:
        game = draft.add_move(Adjust(self.player, self.points))
        return Label("adjust", {"name": name_of(game, self.player), "points": self.points})


def _bank(draft: Draft) -> int:
    """Returns the points."""
    best = next(banks(draft.game), None)
    if best is None:
        raise Refused(bank_refusal(draft.game))
    _drop_early_throw(draft)
    draft.add_moves_as_shown(best.moves)
    return best.points


def _end_turn(draft: Draft) -> None:
    _drop_early_throw(draft)
    draft.add_moves_as_shown(turn_end(draft.game).moves)


def _drop_early_throw(draft: Draft) -> None:
    """Dice that were left out because a computer plays next need no more asking about."""
    game = draft.sheet.game
    for last in draft.sheet.lines[-1:]:
        if (
            last.fault == "misfit"
            and len(last.dice) == game.rules.dice
            and game.next_player in draft.computers
        ):
            draft.state_no_throw(last.piece)
