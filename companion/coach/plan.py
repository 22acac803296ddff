"""Best play for the turn in progress, from whichever model is at hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np

from companion.coach.duel import Duel, leaves_out_adding, why_inexact
from companion.coach.endgame import reaches, restrict, rows_needed, target_of
from companion.coach.odds import Odds
from companion.coach.throws import UNIT, Floats, Ints
from companion.coach.turn import Stakes, solve_turn
from companion.rules import Game
from companion.rules.internal import (
    bust_penalty,
    finish_of,
    least_to_bank,
    placings,
    rest_of_round,
    still_to_play,
)

Basis = Literal["turn", "duel", "estimate"]

_MOST_ROWS = 1024  # of a huge target, one turn's plan sees 51,200 points
_NO_TARGET = 250  # in fixed rounds a turn is planned as if the target were so many units away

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
    rules, me, last = game.rules, game.players[game.player], is_last_turn(game)
    need = _NO_TARGET if rules.rounds else target_of(rules) - me.total // UNIT
    least = least_to_bank(game) // UNIT
    rows = min(rows_needed(rules, points_to_lead(game) // UNIT if last else need, least), _MOST_ROWS)
    totals = me.total // UNIT + np.arange(rows)[:, None]
    survival = _holds_lead(odds, game, totals) if last else _survival(odds, game, totals)
    # What a bust takes off the total, by the hand that was thrown.
    lost = np.full(len(odds.throws.hands), bust_penalty(game) // UNIT)
    lost[odds.throws.fresh] = bust_penalty(game, all_dice=True) // UNIT
    if last:
        basis: Basis = "estimate" if followers(game) or leaves_out_adding(rules) else "duel"
        bank, bust = survival.copy(), _lead_after_bust(odds, game, lost)
        overshot, won = bust, 1.0
    elif duel and len(game.seats) > 1:
        basis = "duel" if _duel_is_exact(game) else "estimate"
        bank = _after_bank(duel, game, survival)
        bust, overshot = _after_nothing(duel, game, lost), _after_nothing(duel, game, 0 * lost)
        won = 1.0
    else:
        basis = "turn"
        bank, bust, overshot, won = _in_points(game, survival, rows if rules.rounds else need, lost)
    bank = bank[..., None]
    ends_at = restrict(odds, bank, np.array([need]), np.array([min(least, rows - 1)]), overshot[:, None])
    thrown = solve_turn(odds.throws, Stakes(bank, bust[:, None], won, ends_at))
    return Plan(basis, thrown[..., 0], bank[..., 0], survival, overshot, won)


def is_last_turn(game: Game) -> bool:
    """Whether the player has rivals, and nobody has more than one turn left."""
    if game.turns:
        return len(game.seats) > 1 and min(game.turns[seat] for seat in game.seats) == game.rules.rounds - 1
    return len(game.seats) > 1 and game.last_round is not None


def points_to_lead(game: Game) -> int:
    """The least that a bank must add to put the player ahead of everyone; 0 or less if they are."""
    me = game.players[game.player]
    rivals = (game.players[seat].total for seat in game.seats if seat != game.player)
    return max(rivals, default=me.total) + UNIT - me.total


def followers(game: Game) -> list[int]:
    """The other players who have a turn to come, in that order."""
    at, waiting = game.seats.index(game.player), still_to_play(game)
    return [seat for seat in game.seats[at + 1 :] + game.seats[:at] if seat in waiting]


def against_all(chances: list[Floats]) -> Floats:
    """The chance of beating everyone, from that of beating each alone: the odds against add up."""
    return reduce(lambda a, b: a * b / np.maximum(a + b - a * b, np.finfo(float).tiny), chances)


def index_of(duel: Duel, game: Game, seat: int, lost: int = 0) -> int:
    """The nearest that the duel has: it knows no total below 0, and no head start before going down."""
    total = max(0, game.players[seat].total // UNIT - lost)
    return duel.index_of(total, game.players[seat].open or total > 0)


def _duel_is_exact(game: Game) -> bool:
    players = [game.players[seat] for seat in game.seats]
    known = all(player.total == 0 or (player.open and player.total > 0) for player in players)
    return len(players) == 2 and known and not why_inexact(game.rules)


def _survival(odds: Odds, game: Game, totals: Ints) -> Floats:
    """[row, hand left]: the chance that after that bank nobody else settles the game in their next turn."""
    finish, target = finish_of(game.rules), target_of(game.rules)
    survival, there = np.ones((len(totals), len(odds.throws.hands))), totals >= target
    if finish == "first":
        return np.where(
            there, survival, _all_miss(odds, game, np.full(totals.shape, target), followers(game))
        )
    if finish in ("race", "round"):
        after = followers(game) if finish == "race" else rest_of_round(game)[1:]
        return np.where(there, _all_miss(odds, game, totals + 1, after), survival)
    return survival


def _all_miss(odds: Odds, game: Game, goal: Ints, seats: Sequence[int], offered: bool = True) -> Floats:
    """[row, hand left]: the chance that none of these players reaches that row's goal in one turn."""
    miss = np.ones((len(goal), len(odds.throws.hands)))
    for seat in seats:
        other, rolls_on = game.players[seat], offered and seat == game.next_player
        miss *= 1 - reaches(odds, goal - other.total // UNIT, other.open, rolls_on)[..., 0]
    return miss


def _holds_lead(odds: Odds, game: Game, totals: Ints) -> Floats:
    """[row, hand left]: the chance of winning after that bank in a last turn."""
    leads = np.arange(len(totals))[:, None] * UNIT >= points_to_lead(game)
    return _all_miss(odds, game, totals + 1, followers(game)) * leads


def _lead_after_bust(odds: Odds, game: Game, lost: Ints) -> Floats:
    """[hand thrown]: the chance of winning after a bust in a last turn."""
    leads = np.where(lost > 0, -lost * UNIT >= points_to_lead(game), placings(game)[0] == game.player)
    goal = game.players[game.player].total // UNIT - lost[:, None] + 1
    return _all_miss(odds, game, goal, followers(game), offered=False).diagonal() * leads


def _after_bank(duel: Duel, game: Game, survival: Floats) -> Floats:
    mine, rows = np.array([index_of(duel, game, game.player)]), len(survival)
    bank = against_all(
        [
            duel.after_bank(mine, np.array([index_of(duel, game, seat)]), rows, seat == game.next_player)
            for seat in followers(game)
        ]
    )[..., 0]
    finished = max(0, duel.target - game.players[game.player].total // UNIT)
    bank[finished:] = survival[finished:]
    return bank


def _after_nothing(duel: Duel, game: Game, lost: Ints) -> Floats:
    """[hand thrown], given what the total loses with each."""
    mine = [index_of(duel, game, game.player, units) for units in lost.tolist()]
    steps = duel.odds.throws.steps
    return against_all([1 - duel.fresh[steps, index_of(duel, game, seat), mine] for seat in followers(game)])


def _in_points(game: Game, survival: Floats, need: int, lost: Ints) -> tuple[Floats, Floats, Floats, float]:
    """The worth of a bank, a bust, an overshoot and a win."""
    stake = _STILL_PLAYING + (0 if game.players[game.player].open else _GOING_DOWN)
    won, points = stake + need + _STILL_PLAYING, np.arange(len(survival))[:, None]
    bank = np.where(points >= need, won, stake + points) * survival
    nothing = np.full(survival.shape[1], survival[0].max())  # the most: a bust offers no roll-on
    return bank, (_STILL_PLAYING - lost) * nothing, _STILL_PLAYING * nothing, won
