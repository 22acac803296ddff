"""Best play for the turn in progress, from whichever model is at hand."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np

from companion.coach.duel import Duel, why_inexact
from companion.coach.endgame import reaches, restrict, rows_needed, target_of
from companion.coach.odds import Odds, least_bank
from companion.coach.throws import UNIT, Floats, Ints
from companion.coach.turn import Stakes, solve_turn
from companion.rules import Game

Basis = Literal["turn", "duel", "estimate"]

_MOST_ROWS = 1024  # of a huge target, one turn's plan sees 51,200 points

# Without the duel a turn is played for its mean score, but for these, all in units.
_STILL_PLAYING = 60  # what it is worth that nobody wins before one's next turn, and again to win
_GOING_DOWN = 100_000  # so much that a player who is not open plays for nothing else


@dataclass(frozen=True)
class Plan:
    """Worths are chances of winning, except on the basis "turn", where they only rank choices."""

    basis: Basis
    thrown: Floats  # [row, hand]
    banked: Floats  # [row, hand left]
    survival: Floats  # [row, hand left]: the chance that nobody else wins in their turn after that bank
    overshot: Floats  # [hand]
    won: float

    def row(self, points: int) -> int:
        return min(points // UNIT, len(self.thrown) - 1)


def make_plan(odds: Odds, duel: Duel | None, game: Game) -> Plan:
    """Holds for the whole of the current player's turn."""
    rules, me = game.rules, game.players[game.player]
    need, least = target_of(rules) - me.total // UNIT, points_needed(game) // UNIT
    rows = min(rows_needed(rules, need, least), _MOST_ROWS)
    totals = me.total // UNIT + np.arange(rows)[:, None]
    survival = _survival(odds, game, totals)
    no_dice = np.zeros(len(odds.throws.hands))
    if game.last_round is not None:
        basis: Basis = "duel" if len(game.seats) == 2 else "estimate"
        bank, bust, overshot, won = survival.copy(), no_dice, no_dice, 1.0
    elif duel and len(game.seats) > 1:
        basis = "duel" if len(game.seats) == 2 and not why_inexact(rules) else "estimate"
        bank = _after_bank(duel, game, survival)
        bust, overshot = _after_nothing(duel, game, penalty(game)), _after_nothing(duel, game, 0)
        won = 1.0
    else:
        basis = "turn"
        bank, bust, overshot, won = _in_points(game, survival, need)
    bank, lost = bank[..., None], overshot[:, None]
    ends_at = restrict(odds, bank, np.array([need]), np.array([min(least, rows - 1)]), lost)
    thrown = solve_turn(odds.throws, Stakes(bank, bust[:, None], won, ends_at))
    return Plan(basis, thrown[..., 0], bank[..., 0], survival, overshot, won)


def points_needed(game: Game) -> int:
    """The least that the current player may bank."""
    me = game.players[game.player]
    to_lead = 0 if game.to_beat is None else game.to_beat + UNIT - me.total
    return max(least_bank(game.rules, me.open) * UNIT, to_lead)


def followers(game: Game) -> list[int]:
    """The other players who have a turn to come, in that order."""
    at = game.seats.index(game.player)
    return [
        seat for seat in game.seats[at + 1 :] + game.seats[:at] if seat in (game.last_round or game.seats)
    ]


def against_all(chances: list[Floats]) -> Floats:
    """The chance of beating everyone, from that of beating each alone: the odds against add up."""
    return reduce(lambda a, b: a * b / np.maximum(a + b - a * b, np.finfo(float).tiny), chances)


def standing(duel: Duel, game: Game, seat: int, lost: int = 0) -> int:
    return duel.standing(game.players[seat].total // UNIT - lost, game.players[seat].open)


def penalty(game: Game) -> int:
    """The units that a bust would now take off the total."""
    me = game.players[game.player]
    return min(me.total, game.rules.three_busts) // UNIT if me.busts == 2 else 0


def _survival(odds: Odds, game: Game, totals: Ints) -> Floats:
    """[row, hand left]: the chance that after that bank nobody else settles the game in their next turn."""
    finish, target = game.rules.finish, target_of(game.rules)
    survival = np.ones((len(totals), len(odds.throws.hands)))
    if finish == "exact":
        return survival
    goal = totals + 1 if finish == "race" else np.full(totals.shape, target)
    for seat in followers(game):
        other = game.players[seat]
        survival *= (
            1 - reaches(odds, goal - other.total // UNIT, other.open, seat == game.next_player)[..., 0]
        )
    survival[(totals[:, 0] >= target) != (finish == "race")] = 1
    return survival


def _after_bank(duel: Duel, game: Game, survival: Floats) -> Floats:
    mine, rows = np.array([standing(duel, game, game.player)]), len(survival)
    bank = against_all(
        [
            duel.after_bank(mine, np.array([standing(duel, game, seat)]), rows, seat == game.next_player)
            for seat in followers(game)
        ]
    )[..., 0]
    finished = max(0, duel.target - game.players[game.player].total // UNIT)
    bank[finished:] = survival[finished:]
    return bank


def _after_nothing(duel: Duel, game: Game, lost: int) -> Floats:
    mine = standing(duel, game, game.player, lost)
    chances = [1 - duel.fresh[:, standing(duel, game, seat), mine] for seat in followers(game)]
    return against_all(chances)[duel.odds.throws.steps]


def _in_points(game: Game, survival: Floats, need: int) -> tuple[Floats, Floats, Floats, float]:
    """The worth of a bank, a bust, an overshoot and a win."""
    stake = _STILL_PLAYING + (0 if game.players[game.player].open else _GOING_DOWN)
    won, points = stake + need + _STILL_PLAYING, np.arange(len(survival))[:, None]
    bank = np.where(points >= need, won, stake + points) * survival
    nothing = np.full(survival.shape[1], survival[0].max())  # the most: a bust offers no roll-on
    return bank, (_STILL_PLAYING - penalty(game)) * nothing, _STILL_PLAYING * nothing, won
