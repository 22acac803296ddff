"""Best play for the turn in progress.

A plan is one solved turn. What differs is the worth that is put on each way in which the turn can end:

- in a last turn, the chance that the player's total then stays the highest;
- else, with a solved duel, the chance of winning that the duel gives against each rival;
- else the points themselves, with something extra for going down and for keeping the game alive.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, NamedTuple

import numpy as np

from companion.coach.banking import apply_bank_rules, chance_to_gain, rows_needed
from companion.coach.duel import Duel, leaves_out_adding, why_inexact
from companion.coach.hands import UNIT, Floats, Ints, target_units
from companion.coach.turn import Stakes, solve_turn
from companion.coach.turn_model import TurnModel
from companion.rules import Game
from companion.rules.internal import (
    bust_penalty,
    finish_of,
    least_to_bank,
    placings,
    rest_of_round,
    seats_from,
    still_to_play,
)

# What worths are: scores of this "turn", exact chances of winning as in a "duel", or an "estimate" of those.
Basis = Literal["turn", "duel", "estimate"]

_MOST_ROWS = 1024  # however far the target is, a plan tells turns apart only up to 51,200 points
_NO_TARGET = 250  # in fixed rounds a turn is planned as if the target were so many units away

# What is added to a turn's points on the basis "turn", in units.
_STILL_PLAYING = 60  # if nobody wins before the player's next turn; a win has it twice
_GOING_DOWN = 100_000  # so much that a player who is not open plays for nothing else


@dataclass(frozen=True)
class Plan:
    """Worths are chances of winning, except on the basis "turn", where they only rank choices."""

    basis: Basis
    throwing: Floats  # [row, hand]
    banking: Floats  # [row, hand left]
    survival: Floats  # [row, hand left]: the chance that nobody else wins in their turn after that bank
    overshoot: Floats  # [hand]
    win: float

    def row(self, points: int) -> int:
        return min(points // UNIT, len(self.throwing) - 1)


class _Worths(NamedTuple):
    """Of each way in which the turn can end."""

    basis: Basis
    bank: Floats  # [row, hand left]
    bust: Floats  # [hand thrown]
    overshoot: Floats  # [hand thrown]
    win: float = 1.0


def make_plan(model: TurnModel, duel: Duel | None, game: Game) -> Plan:
    """It holds for the whole of the current player's turn."""
    rules = game.rules
    total = game.players[game.player].total // UNIT
    need = _NO_TARGET if rules.rounds else target_units(rules) - total
    least = least_to_bank(game) // UNIT
    last_turn = is_last_turn(game)

    goal = points_to_lead(game) // UNIT if last_turn and not _target_wins_at_once(game) else need
    rows = min(rows_needed(rules, goal, least), _MOST_ROWS)
    totals = total + np.arange(rows)[:, None]  # after a bank of each row

    penalties = np.full(len(model.throws.hands), bust_penalty(game) // UNIT)  # by the hand that busts
    penalties[model.throws.full_hands] = bust_penalty(game, all_dice=True) // UNIT

    survival = _holds_lead(model, game, totals) if last_turn else _survival(model, game, totals)
    if last_turn:
        worths = _in_a_last_turn(model, game, survival, penalties)
    elif duel and len(game.seats) > 1:
        worths = _by_the_duel(duel, game, survival, penalties)
    else:
        worths = _in_points(game, survival, rows if rules.rounds else need, penalties)

    # The solver takes many positions at once, on a last axis. Here there is one.
    bank = worths.bank[..., None]
    least_row = min(least, rows - 1)
    ends_at = apply_bank_rules(
        model, bank, np.array([need]), np.array([least_row]), worths.overshoot[:, None]
    )
    throwing = solve_turn(model.throws, Stakes(bank, worths.bust[:, None], worths.win, ends_at))
    return Plan(worths.basis, throwing[..., 0], bank[..., 0], survival, worths.overshoot, worths.win)


def is_last_turn(game: Game) -> bool:
    """Whether the player has rivals, and nobody has more than one turn to come."""
    if len(game.seats) == 1:
        return False
    if game.last_round is not None:
        return True
    return bool(game.turns) and min(game.turns[who] for who in game.seats) == game.rules.rounds - 1


def points_to_lead(game: Game) -> int:
    """The least that a bank must add to put the player ahead of everyone; 0 or less if they are."""
    total = game.players[game.player].total
    rivals = (game.players[who].total for who in game.seats if who != game.player)
    return max(rivals, default=total) + UNIT - total


def followers(game: Game) -> list[int]:
    """The other players who have a turn to come, in that order."""
    waiting = still_to_play(game)
    return [who for who in seats_from(game.seats, game.player)[1:] if who in waiting]


def against_all(chances: list[Floats]) -> Floats:
    """An estimate of the chance of beating everyone, from that of beating each alone.

    The odds against are added up. An even chance against each of two rivals is 1 to 1 twice, which makes
    2 to 1 against, or a chance of a third.
    """
    return reduce(lambda a, b: a * b / np.maximum(a + b - a * b, np.finfo(float).tiny), chances)


def index_of(duel: Duel, game: Game, who: int, penalty: int = 0) -> int:
    """The nearest that the duel has: it knows no total below 0, and no head start before going down."""
    player = game.players[who]
    total = max(0, player.total // UNIT - penalty)
    return duel.index_of(total, is_open=player.open or total > 0)


def _target_wins_at_once(game: Game) -> bool:
    return finish_of(game.rules) in ("first", "exact")


def _survival(model: TurnModel, game: Game, totals: Ints) -> Floats:
    """[row, hand left]: the chance that after that bank nobody else settles the game in their next turn."""
    finish = finish_of(game.rules)
    target = target_units(game.rules)
    certain = np.ones((len(totals), len(model.throws.hands)))
    if finish == "first":
        nobody_gets_there = _all_miss(model, game, np.full(totals.shape, target), followers(game))
        return np.where(totals >= target, certain, nobody_gets_there)
    if finish in ("race", "round"):
        rivals = followers(game) if finish == "race" else rest_of_round(game)[1:]
        return np.where(totals >= target, _all_miss(model, game, totals + 1, rivals), certain)
    return certain


def _all_miss(
    model: TurnModel, game: Game, goals: Ints, rivals: Sequence[int], offered: bool = True
) -> Floats:
    """[row, hand left]: the chance that no rival brings their total to that row's goal in a turn."""
    all_miss = np.ones((len(goals), len(model.throws.hands)))
    for who in rivals:
        rival = game.players[who]
        has_offer = offered and who == game.next_player
        all_miss *= 1 - chance_to_gain(model, goals - rival.total // UNIT, rival.open, has_offer)[..., 0]
    return all_miss


# In a last turn.


def _in_a_last_turn(model: TurnModel, game: Game, holds_lead: Floats, penalties: Ints) -> _Worths:
    return _Worths(
        basis="estimate" if followers(game) or leaves_out_adding(game.rules) else "duel",
        bank=holds_lead.copy(),
        bust=_holds_lead_with_no_score(model, game, penalties),
        overshoot=_holds_lead_with_no_score(model, game, np.zeros_like(penalties)),
    )


def _holds_lead(model: TurnModel, game: Game, totals: Ints) -> Floats:
    """[row, hand left]: the chance of winning after that bank."""
    leads = np.arange(len(totals))[:, None] * UNIT >= points_to_lead(game)
    chance = np.where(leads, _all_miss(model, game, totals + 1, followers(game)), 0.0)
    if _target_wins_at_once(game):
        return np.where(totals >= target_units(game.rules), 1.0, chance)
    return chance


def _holds_lead_with_no_score(model: TurnModel, game: Game, penalties: Ints) -> Floats:
    """[hand thrown]: the chance of winning if the turn scores nothing and costs that hand's penalty."""
    leads_now = placings(game)[0] == game.player  # perhaps only by having reached an equal total first
    leads = np.where(penalties > 0, -penalties * UNIT >= points_to_lead(game), leads_now)
    goals = game.players[game.player].total // UNIT - penalties[:, None] + 1
    # There is a goal for each hand, so only the diagonal of [goal, hand] is wanted.
    return np.where(leads, _all_miss(model, game, goals, followers(game), offered=False).diagonal(), 0.0)


# By the duel.


def _by_the_duel(duel: Duel, game: Game, survival: Floats, penalties: Ints) -> _Worths:
    return _Worths(
        basis="duel" if _duel_is_exact(game) else "estimate",
        bank=_after_bank(duel, game, survival),
        bust=_after_no_score(duel, game, penalties),
        overshoot=_after_no_score(duel, game, np.zeros_like(penalties)),
    )


def _duel_is_exact(game: Game) -> bool:
    players = [game.players[who] for who in game.seats]
    in_the_duel = all(player.total == 0 or (player.open and player.total > 0) for player in players)
    return len(players) == 2 and in_the_duel and not why_inexact(game.rules)


def _after_bank(duel: Duel, game: Game, survival: Floats) -> Floats:
    """[row, hand left]"""
    mine = np.array([index_of(duel, game, game.player)])
    against_each = []
    for who in followers(game):
        theirs = np.array([index_of(duel, game, who)])
        against_each.append(duel.after_bank(mine, theirs, len(survival), offered=who == game.next_player))
    chance = against_all(against_each)[..., 0]
    # A bank that reaches the target wins unless someone passes it, and that needs no duel.
    to_target = max(0, duel.target - game.players[game.player].total // UNIT)
    chance[to_target:] = survival[to_target:]
    return chance


def _after_no_score(duel: Duel, game: Game, penalties: Ints) -> Floats:
    """[hand thrown]"""
    mine = [index_of(duel, game, game.player, penalty) for penalty in penalties.tolist()]
    steps = duel.model.throws.steps
    return against_all(
        [1 - duel.fresh_start[steps, index_of(duel, game, who), mine] for who in followers(game)]
    )


# With no chance of winning to go by.


def _in_points(game: Game, survival: Floats, need: int, penalties: Ints) -> _Worths:
    extra = _STILL_PLAYING if game.players[game.player].open else _STILL_PLAYING + _GOING_DOWN
    win = need + extra + _STILL_PLAYING
    units = np.arange(len(survival))[:, None]
    # A turn with no score offers no roll-on, so it is as safe as the safest hand to leave.
    safest = np.full(survival.shape[1], survival[0].max())
    return _Worths(
        basis="turn",
        bank=np.where(units >= need, win, units + extra) * survival,
        bust=(_STILL_PLAYING - penalties) * safest,
        overshoot=_STILL_PLAYING * safest,
        win=win,
    )
