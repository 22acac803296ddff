"""Where a game stands, as `companion replay --json` prints it and the server gives it."""

from typing import NotRequired, TypedDict

from companion.rules._game import Game, Phase
from companion.rules._scoring import LegalKeep


class _StandingKeep(TypedDict):
    dice: list[int]
    points: int
    odd: NotRequired[int]


class _StandingOffer(TypedDict):
    points: int
    dice: int


class Standing(TypedDict):
    phase: Phase
    player: int
    totals: list[int]
    open: list[bool]
    turn_points: int
    dice_to_roll: int
    can_bank: bool
    roll_on: _StandingOffer | None
    keeps: list[_StandingKeep]
    winner: int | None


def standing(game: Game) -> Standing:
    offer = game.roll_on
    return {
        "phase": game.phase,
        "player": game.player,
        "totals": [player.total for player in game.players],
        "open": [player.open for player in game.players],
        "turn_points": game.turn_points,
        "dice_to_roll": game.dice_to_roll,
        "can_bank": game.can_bank,
        "roll_on": {"points": offer.points, "dice": offer.dice} if offer else None,
        "keeps": [_standing_keep(keep) for keep in game.keeps],
        "winner": game.winner,
    }


def _standing_keep(keep: LegalKeep) -> _StandingKeep:
    written: _StandingKeep = {"dice": list(keep.dice), "points": keep.points}
    if keep.odd is not None:
        written["odd"] = keep.odd
    return written
