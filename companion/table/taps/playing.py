"""Taps that play on from the end of the sheet."""

from typing import Any, Literal

from companion.records import Label, Refused, typed_dice
from companion.referee import Sighting, bank_refusal, banks, turn_end
from companion.rules import Adjust, Bank, Game, Leave, Reseat, Score, Skip, play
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
from companion.table.live import Live
from companion.table.taps.base import Count, Face, Statement
from companion.words import say


class TypeThrow(Statement):
    """The next throw or, with `before` or `after` another, one that was missed."""

    type: Literal["throw"]
    dice: Any
    odd: Face | None = None
    before: int | None = None
    after: int | None = None

    def oldest_state(self, live: Live) -> int | None:
        return live.settings.state if self.before is None and self.after is None else live.last_tapped

    def edit(self, draft: Draft) -> Label:
        faces = checked_dice(self.dice)
        if not faces:
            raise Refused(say("refused.no_dice"))
        if self.odd is not None and (self.odd not in faces or not draft.sheet.game.rules.odd_die):
            raise Refused(say("refused.odd_die_not_thrown"))
        dice = typed_dice(faces, self.odd)
        sighting = Sighting(id=draft.new_throw_id(), dice=dice, is_throw=True, not_by=draft.computers)
        draft.evidence.insert(self._place(draft), sighting)
        return Label("throw", {"dice": faces})

    def _place(self, draft: Draft) -> int:
        if self.before is not None:
            draft.state_throw(self.before)
            return draft.index(self.before)
        if self.after is not None:
            draft.state_throw(self.after)
            return draft.index((draft.tapped_keep(self.after) or draft.sighting(self.after)).id) + 1
        draft.persons_turn()
        return len(draft.evidence)


class BankNow(Statement):
    type: Literal["bank"]

    def edit(self, draft: Draft) -> Label:
        game = draft.persons_turn()
        return Label("bank", {"name": name_of(game), "points": _bank(draft, game)[0]})


class RollOn(Statement):
    """The next player takes the dice that are left, after a bank if there has been none."""

    type: Literal["roll_on"]

    def edit(self, draft: Draft) -> Label:
        game = draft.persons_turn()
        game = game if game.roll_on else _bank(draft, game)[1]
        if not game.roll_on or game.player in draft.computers:
            raise Refused(say("refused.cannot_roll_on", name=name_of(game)))
        if not draft.sheet.rolling_on:
            draft.add_tap(None)
        return Label("roll_on", {"name": name_of(game)})


class TypeScore(Statement):
    """`points` are the whole turn's, with any that were rolled on."""

    type: Literal["score"]
    points: Any
    left: Count | None = None
    rolled_on: bool = False
    odd_left: bool | None = None

    def edit(self, draft: Draft) -> Label:
        game, points = draft.persons_turn(), checked_score(self.points)
        taken = self.rolled_on or draft.sheet.rolling_on
        start = rolled_on(game, taken)
        if 0 < points <= start:
            raise Refused(say("refused.less_than_rolled_on", points=start))
        own, left = points and points - start, self.left or 0
        draft.add_move(Score(own, left, taken or start > 0, odd_left=self.odd_left, player=game.player))
        return Label("score", {"name": name_of(game), "points": points})


class EndTurn(Statement):
    """With a bank if the rules allow one, else with nothing."""

    type: Literal["end_turn"]

    def edit(self, draft: Draft) -> Label:
        game = draft.game_in_play()
        if not in_turn(game):
            raise Refused(say("refused.not_thrown_yet", name=name_of(game)))
        _end_turn(draft, game)
        return Label("end_turn", {"name": name_of(game)})


class SkipTurn(Statement):
    type: Literal["skip"]

    def edit(self, draft: Draft) -> Label:
        game = draft.game_in_play()
        draft.add_move(Skip(player=game.player))
        return Label("skip", {"name": name_of(game)})


class TurnTo(Statement):
    type: Literal["turn_to"]
    player: int

    def edit(self, draft: Draft) -> Label:
        game = draft.game_in_play()
        check_seated(game, self.player)
        if self.player != game.player and not any(turn.thrown for turn in draft.sheet.turns()):
            game = draft.add_move(Reseat(game.seats, player=self.player))  # who starts; nobody is skipped
        elif self.player != game.player:
            game = _end_turn(draft, game)
            if game.winner is None:
                turn_of(game, self.player)  # refuses one who has had their last turn
        while game.player != self.player and game.winner is None:
            draft.add_tap(Skip(player=game.player))
            game = play(game, Skip())
        return Label("turn_to", {"name": name_of(game, self.player)})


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


def _bank(draft: Draft, game: Game) -> tuple[int, Game]:
    best = next(banks(game), None)
    if best is None:
        raise Refused(bank_refusal(game))
    _drop_early_throw(draft, game)
    draft.add_tap(Bank(), best.points)
    return best.points, best.game


def _end_turn(draft: Draft, game: Game) -> Game:
    end = turn_end(game)
    if end.moves:
        _drop_early_throw(draft, game)
        draft.add_tap(Bank() if end.points else Skip(player=game.player))
    return end.game


def _drop_early_throw(draft: Draft, game: Game) -> None:
    """Dice that were left out because a computer plays next need no more asking about."""
    last = draft.sheet.lines[-1]
    if last.fault == "misfit" and len(last.dice) == game.rules.dice and game.next_player in draft.computers:
        draft.state_throw(last.piece, is_throw=False)
