"""Taps that throw dice on the screen."""

from functools import partial
from typing import Literal

from companion.records import COMPUTERS_MOVE, Label
from companion.referee import best_keep, keep_move
from companion.rules.internal import ending
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.screen_dice import ScreenTurn, next_throw
from companion.table.taps.base import Action


class ComputerPlays(Action):
    """A computer's next move, or the rest of its turn.

    The page sets the pace, since only it knows when the caller has finished. Every screen sends this, so
    one that comes late is no fault, and does nothing.
    """

    type: Literal["computer_plays"]
    seen: int  # the state that the screen showed
    whole_turn: bool = False

    def oldest_state(self, live: Live) -> int | None:
        return None

    def carry_out(self, live: Live) -> None:
        match = live.playing()
        game = match.ruling.sheet.game
        if self.seen == live.settings.state and game.winner is None and game.player in match.computers:
            live.edit(match, partial(self._edit, live))

    def _edit(self, live: Live, draft: Draft) -> Label:
        turn = ScreenTurn(draft, live.playing())
        strength = live.playing().computers[turn.game.player]
        turn.add(live.choose(turn.game, strength))
        while self.whole_turn and not ending(turn.game):
            turn.add(live.choose(turn.game, strength))
        return Label(COMPUTERS_MOVE)


class ThrowOnScreen(Action):
    """A person throws what their keep leaves: the best keep, unless they chose another."""

    type: Literal["throw_on_screen"]

    def carry_out(self, live: Live) -> None:
        live.edit(live.playing(), partial(self._edit, live))

    def _edit(self, live: Live, draft: Draft) -> Label:
        game, turn = draft.persons_turn(), ScreenTurn(draft, live.playing())
        if keep := best_keep(game):
            turn.add(keep_move(keep))
            if ending(turn.game):  # it lands on an exact finish
                return Label("keep", {"dice": keep.dice})
        turn.add(next_throw(draft.sheet))
        return Label("throw", {"dice": turn.faces})
