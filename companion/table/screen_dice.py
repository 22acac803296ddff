"""Dice that are thrown on the screen, by a computer or by people who have none."""

import random

from companion.coach import Throw
from companion.records import Match, typed_dice
from companion.referee import Sheet, Sighting, best_keep, keep_move
from companion.rules import Bank, Game, Keep, Roll, play
from companion.rules.internal import in_turn
from companion.table.draft import Draft


def next_throw(sheet: Sheet) -> Throw:
    """What a person throws next: a roll-on that they took, or what their keep, else the best one, leaves."""
    game, keep = sheet.game, best_keep(sheet.game)
    if game.roll_on and sheet.rolling_on:
        return Throw(game.roll_on.dice, game.roll_on.odd)
    game = play(game, keep_move(keep)) if keep else game
    return Throw(game.dice_to_roll, game.odd_free)


class ScreenTurn:
    """Adds the moves of the turn under way to a draft, each with nothing left for the referee to infer.

    The dice follow from the match, the player, and how many turns and throws they have had. So they
    are fair, and neither Undo nor a restart gives anyone new ones.
    """

    def __init__(self, draft: Draft, match: Match) -> None:
        self._draft, sheet = draft, draft.sheet
        self.game: Game = draft.game_in_play()
        latest = sheet.latest_throw()
        self._throw = None if latest is None else sheet.lines[latest].piece
        turns = sum(turn.player == self.game.player and bool(turn.ending) for turn in sheet.turns())
        self._seed = f"{match.number}/{match.started}/{self.game.player}/{turns}"
        self._throws = _throws_this_turn(sheet)
        self.faces: tuple[int, ...] = ()  # of the latest throw that was added

    def add(self, move: Keep | Bank | Throw) -> None:
        if isinstance(move, Throw):
            self.game = play(self.game, self._thrown(move))
            return
        if isinstance(move, Keep) and self._throw is not None:
            self._draft.state_keep(self._throw, move)
        else:
            self._draft.add_tap(move, self.game.turn_points)
        self.game = play(self.game, move)

    def _thrown(self, wanted: Throw) -> Roll:
        chance = random.Random(f"{self._seed}/{self._throws}")
        self.faces = tuple(chance.choices(range(1, 7), k=wanted.dice))
        odd = self.faces[0] if wanted.odd else None
        self._throw, self._throws = self._draft.new_throw_id(), self._throws + 1
        self._draft.evidence.append(
            Sighting(
                id=self._throw,
                dice=typed_dice(self.faces, odd),
                is_throw=True,
                by=self.game.player,
                begins_turn=not in_turn(self.game),
                odd_is_stated=True,
                on_screen=True,
            )
        )
        return Roll(self.faces, odd)


def _throws_this_turn(sheet: Sheet) -> int:
    return sum(isinstance(line.move, Roll) for line in sheet.lines[sheet.turn_start(len(sheet.lines)) :])
