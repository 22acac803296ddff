"""Taps that take no turn: changing seats, starting down, and ending the game early."""

from typing import Literal

from companion.records import Label, Refused
from companion.rules import End, Open, ReseatNextRound
from companion.rules.internal import last_round_was_called, name_of
from companion.table.draft import Draft
from companion.table.taps.base import Statement
from companion.words import say


class ChangeSeats(Statement):
    """The new order begins with the next round, so that nobody loses a turn."""

    type: Literal["seats"]
    order: list[int]

    def edit(self, draft: Draft) -> Label:
        draft.add_move(ReseatNextRound(tuple(self.order)))
        return Label("seats")


class StartDown(Statement):
    """A player is excused the opening."""

    type: Literal["open"]
    player: int

    def edit(self, draft: Draft) -> Label:
        before = draft.game_in_play()
        name = name_of(draft.add_move(Open(self.player)), self.player)
        if before.players[self.player].open:
            raise Refused(say("refused.already_down", name=name))
        return Label("open", {"name": name})


class EndGame(Statement):
    """The highest total wins: now, or when the round has been played out."""

    type: Literal["end_game"]
    when: Literal["now", "round"]

    def edit(self, draft: Draft) -> Label:
        if self.when == "round" and last_round_was_called(draft.game_in_play()):
            raise Refused(say("refused.already_last_round"))
        draft.add_move(End(self.when))
        return Label(f"end_{self.when}")
