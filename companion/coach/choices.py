"""What the current player can do now, ranked, and everyone's chances of winning."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.coach.banking import chance_to_gain
from companion.coach.duel import Duel, leaves_out_adding
from companion.coach.hands import UNIT
from companion.coach.plan import Basis, Plan, against_all, followers, index_of, is_last_turn, make_plan
from companion.coach.turn_model import TurnModel
from companion.rules import Bank, Game, Keep, LegalKeep, Offer, play
from companion.rules.internal import (
    bust_penalty,
    finish_of,
    least_to_bank,
    overshoots,
    placings,
    rest_of_round,
)

NextMove = Literal["throw", "bank", "roll_on", "fresh"]

_NO_CHANCE = 1e-12
_DIGITS = 10  # worths that agree so far are a tie, which goes to the better mean


@dataclass(frozen=True)
class Choice:
    keep: LegalKeep | None
    do: NextMove | None  # None where the keep itself ends the turn
    points: int  # in hand, after the keep
    hand: int  # thrown, or left by a bank
    dice: int  # how many that hand has
    worth: float  # on the plan's basis
    mean: float  # of the turn's score in points, if it is played for that from here on
    bust: float | None = None  # the chance of it, with these dice
    wins: bool = False
    doomed: bool = False  # a bank after which another player is sure to win


@dataclass(frozen=True)
class Assessment:
    choices: list[Choice]  # the best first
    basis: Basis
    rough: bool  # even the chances of a bust are estimates
    going_down: float | None  # the best chance of it after the best choice, if that has too few points


class Adviser:
    """With no duel it works from the model of one turn alone. Reading the duel may raise `DamagedDuel`."""

    def __init__(self, model: TurnModel, duel: Duel | None = None, most_plans: int = 8) -> None:
        self.model = model
        self.duel = duel
        self._plans: dict[object, Plan] = {}
        self._most_plans = most_plans

    def plan(self, game: Game) -> Plan:
        """It is made once for each turn."""
        key = _what_a_plan_depends_on(game)
        if (plan := self._plans.get(key)) is None:
            if len(self._plans) >= self._most_plans:
                self._plans.clear()
            plan = make_plan(self.model, self.duel, game)
            self._plans[key] = plan
        return plan

    def choices(self, game: Game) -> list[Choice]:
        """The best first."""
        plan = self.plan(game)
        if game.thrown:
            found = [choice for keep in game.keeps for choice in self._with_keep(plan, game, keep)]
        elif offer := game.roll_on:
            found = [self._throw(plan, game, "roll_on", offer)]
            if offer.dice != game.dice_to_roll:
                found.append(self._throw(plan, game, "fresh", _in_hand(game)))
        else:
            found = self._throw_or_bank(plan, game)
        return sorted(found, key=_rank)

    def assess(self, game: Game) -> Assessment:
        choices = self.choices(game)
        going_down = None
        short = least_to_bank(game) - choices[0].points
        if short > 0 and not game.players[game.player].open and finish_of(game.rules) != "exact":
            going_down = float(self.model.reach(short // UNIT, choices[0].hand))
        return Assessment(choices, self.plan(game).basis, leaves_out_adding(game.rules), going_down)

    def chances(self, game: Game) -> list[float] | None:
        """Each player's chance of winning, if that is known.

        The current player's is the worth of their best choice. The rivals divide the rest by their shares.
        """
        if self.plan(game).basis == "turn":
            return None
        if is_last_turn(game):
            shares = _last_round_shares(self.model, game)
        else:
            assert self.duel
            shares = _duel_shares(self.duel, game)
        my_share = shares.pop(game.player)
        their_shares = sum(shares.values())

        mine = min(1.0, self.choices(game)[0].worth)
        theirs = 1 - mine
        if len(shares) > 1 and their_shares > 0 and my_share < 1:
            # Shares that are worked out pair by pair do not quite add up to 1. This corrects for that.
            theirs *= their_shares / (1 - my_share)

        wins = [0.0] * len(game.players)
        wins[game.player] = mine / (mine + theirs)
        for who, share in shares.items():
            part = share / their_shares if their_shares else 1 / len(shares)
            wins[who] = (1 - wins[game.player]) * part
        return wins

    def _with_keep(self, plan: Plan, game: Game, keep: LegalKeep) -> list[Choice]:
        points = game.turn_points + keep.points
        hand = self.model.hand(game.rules.dice, game.rules.odd_die, game.pairs_step)
        if overshoots(game, keep.points):
            return [Choice(keep, None, points, hand, dice=0, worth=float(plan.overshoot[hand]), mean=0)]
        after = play(game, Keep(keep.dice, keep.odd))
        if after.winner is not None:
            return [Choice(keep, None, points, hand, dice=0, worth=plan.win, mean=points, wins=True)]
        return [replace(choice, keep=keep) for choice in self._throw_or_bank(plan, after)]

    def _throw_or_bank(self, plan: Plan, game: Game) -> list[Choice]:
        throw = self._throw(plan, game, "throw", _in_hand(game))
        if not game.can_bank:
            return [throw]
        cell = plan.row(game.turn_points), throw.hand
        wins = _bank_wins(game)
        bank = replace(
            throw,
            do="bank",
            worth=plan.win if wins else float(plan.banking[cell]),
            mean=game.turn_points,
            wins=wins,
            doomed=bool(plan.survival[cell] < _NO_CHANCE),
        )
        return [throw, bank]

    def _throw(self, plan: Plan, game: Game, do: NextMove, held: Offer) -> Choice:
        """The choice of throwing the dice that are held, with their points at stake."""
        hand = self.model.hand(held.dice, held.odd, game.pairs_step, game.alike)
        is_open = game.players[game.player].open
        return Choice(
            keep=None,
            do=do,
            points=held.points,
            hand=hand,
            dice=held.dice,
            worth=float(plan.throwing[plan.row(held.points), hand]),
            mean=UNIT * self.model.means.of_throwing(held.points // UNIT, hand, is_open),
            bust=float(self.model.throws.bust[hand]),
        )


def _in_hand(game: Game) -> Offer:
    """The player's own points and dice, in the form of a roll-on's."""
    return Offer(game.turn_points, game.dice_to_roll, game.odd_free)


def _rank(choice: Choice) -> tuple[bool, bool, float, float]:
    """The lowest is the best."""
    return not choice.wins, choice.doomed, -round(choice.worth, _DIGITS), -choice.mean


def _bank_wins(game: Game) -> bool:
    after = play(game, Bank())
    # For a player alone any bank ends a game that has run out of turns, but the aim is then the score.
    if len(game.seats) == 1 and (game.turns or after.ended_early):
        return False
    return after.winner == game.player


def _what_a_plan_depends_on(game: Game) -> object:
    totals = tuple((player.total, player.open) for player in game.players)
    order = game.seats, game.next_player, rest_of_round(game), game.last_round, game.turns
    return game.rules, totals, order, placings(game)[0], bust_penalty(game), least_to_bank(game)


def _duel_shares(duel: Duel, game: Game) -> dict[int, float]:
    """Each player's chance as the turn began, from their duels with all the others."""
    order = [game.player, *followers(game)]
    indexes = [index_of(duel, game, who) for who in order]
    step = game.pairs_step % len(duel.fresh_start)
    if_first = duel.fresh_start[step][np.ix_(indexes, indexes)]  # [a, b]: that a beats b, if a throws first
    # Of each two, the earlier in the order throws first. A 1 against oneself leaves a chance as it is.
    beats = np.triu(if_first, 1) + np.tril(1 - if_first.T, -1) + np.eye(len(order))
    return dict(zip(order, against_all(list(beats.T)).tolist(), strict=True))


def _last_round_shares(model: TurnModel, game: Game) -> dict[int, float]:
    """Who wins if the current player does not: the last to pass the leader, or else the leader."""
    leader = next(who for who in placings(game) if who != game.player)
    shares = {game.player: 0.0}
    nobody_passes = 1.0  # of those who play later
    for who in reversed(followers(game)):
        if who != leader:
            gain = (game.players[leader].total - game.players[who].total) // UNIT + 1
            passes = float(chance_to_gain(model, np.array([[gain]]), game.players[who].open, False)[0, 0, 0])
            shares[who] = nobody_passes * passes
            nobody_passes *= 1 - passes
    shares[leader] = nobody_passes
    return shares
