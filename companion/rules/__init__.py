"""The rules of 10,000, with any house rules. Pure and immutable: no clock, file or chance.

>>> game = new_game(["A", "B"], Rules(opening=0))
>>> game = play(game, Roll([1, 5, 6, 6, 3, 4]))
>>> [(keep.dice, keep.points) for keep in game.keeps]
[((1, 5), 150), ((1,), 100), ((5,), 50)]
>>> game = play(play(game, Keep([1, 5])), Bank())
>>> game.players[0].total, game.roll_on
(150, Offer(points=150, dice=4, odd=False))
"""

from companion.rules._checks import RulesError
from companion.rules._file import GameFileError, replay
from companion.rules._game import Game, IllegalMove, Offer, Player, new_game
from companion.rules._house import PRESETS, Rules
from companion.rules._moves import (
    Adjust,
    Bank,
    End,
    Join,
    Keep,
    Leave,
    Move,
    Open,
    Rename,
    Reseat,
    ReseatNextRound,
    Roll,
    Score,
    Skip,
)
from companion.rules._play import play
from companion.rules._scoring import LegalKeep, legal_keeps

__all__ = [
    "PRESETS",
    "Adjust",
    "Bank",
    "End",
    "Game",
    "GameFileError",
    "IllegalMove",
    "Join",
    "Keep",
    "Leave",
    "LegalKeep",
    "Move",
    "Offer",
    "Open",
    "Player",
    "Rename",
    "Reseat",
    "ReseatNextRound",
    "Roll",
    "Rules",
    "RulesError",
    "Score",
    "Skip",
    "legal_keeps",
    "new_game",
    "play",
    "replay",
]
