"""Taps that throw dice on the screen."""

from functools import partial
from typing import Literal

from companion.coach import Throw
from companion.records import COMPUTERS_MOVE, Label
from companion.referee import best_keep, keep_move
from companion.rules.internal import ending
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.screen_dice import ScreenDice, next_throw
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
        is_current = live.last_changed(None) <= self.seen <= live.settings.state
        if is_current and game.winner is None and game.player in match.computers:
            live.edit(match, partial(self._edit, live))

    def _edit(self, live: Live, draft: Draft) -> Label:
        dice = ScreenDice(draft, live.playing())
        strength = live.playing().computers[draft.game.player]
        while True:
            decision = live.choose(draft.game, strength)
            if isinstance(decision, Throw):
                dice.throw(decision)
            else:
                draft.add_move(decision)
            if not self.whole_turn or ending(draft.game):
                return Label(COMPUTERS_MOVE)


class ThrowOnScreen(Action):
    """A person throws what their keep leaves: the best keep, unless they chose another."""

    type: Literal["throw_on_screen"]

    def carry_out(self, live: Live) -> None:
        live.edit(live.playing(), partial(self._edit, live))

    def _edit(self, live: Live, draft: Draft) -> Label:
        keep = best_keep(draft.persons_turn())
        dice = ScreenDice(draft, live.playing())
        if keep and ending(draft.add_moves_as_shown([keep_move(keep)])):  # it lands on an exact finish
            return Label("keep", {"dice": keep.dice})
        return Label("throw", {"dice": dice.throw(next_throw(draft.sheet))})
