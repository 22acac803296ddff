"""Dice that are thrown on the screen, by a computer or by people who have none."""

import random

from companion.coach import Throw
from companion.records import Match
from companion.referee import Sheet, best_keep, keep_move
from companion.rules import Roll, play
from companion.table.draft import Draft


def next_throw(sheet: Sheet) -> Throw:
    """What a person throws next: a roll-on that they took, or what their keep, else the best one, leaves."""
    game = sheet.game
    if game.roll_on and sheet.rolling_on:
        return Throw(game.roll_on.dice, game.roll_on.odd)
    if keep := best_keep(game):
        game = play(game, keep_move(keep))
    return Throw(game.dice_to_roll, game.odd_free)


class ScreenDice:
    """The dice of the turn under way.

    They follow from the match, the player, and how many turns and throws that player has had. So they
    are fair, and neither Undo nor a restart gives anyone new ones.
    """

    def __init__(self, draft: Draft, match: Match) -> None:
        self._draft = draft
        sheet, player = draft.sheet, draft.game_in_play().player
        turns = sum(turn.player == player and bool(turn.ending) for turn in sheet.turns())
        self._seed = f"{match.number}/{match.started}/{player}/{turns}"
        this_turn = sheet.lines[sheet.turn_start(len(sheet.lines)) :]
        self._throws = sum(isinstance(line.move, Roll) for line in this_turn)

    def throw(self, wanted: Throw) -> tuple[int, ...]:
        """Adds the throw to the draft, and returns its faces."""
        chance = random.Random(f"{self._seed}/{self._throws}")
        self._throws += 1
        faces = tuple(chance.choices(range(1, 7), k=wanted.dice))
        self._draft.add_throw(Roll(faces, faces[0] if wanted.odd else None), on_screen=True)
        return faces
