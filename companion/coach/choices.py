"""What the current player can do now, ranked, and everyone's chances of winning."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from companion.coach.duel import Duel, leaves_out_adding
from companion.coach.endgame import reaches
from companion.coach.odds import Odds
from companion.coach.plan import Basis, Plan, against_all, followers, index_of, is_last_turn, make_plan
from companion.coach.throws import UNIT
from companion.rules import Bank, Game, Keep, LegalKeep, play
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
    dice: int
    worth: float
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
    """Works from the one-turn odds alone if there is no duel. Reading the duel may raise `DamagedDuel`."""

    def __init__(self, odds: Odds, duel: Duel | None = None, plans: int = 8) -> None:
        self.odds, self.duel = odds, duel
        self._plans: dict[object, Plan] = {}
        self._most_plans = plans

    def plan(self, game: Game) -> Plan:
        """Made once for each turn."""
        totals = tuple((player.total, player.open) for player in game.players)
        order = game.seats, rest_of_round(game), game.last_round, game.turns, placings(game)[0]
        key = game.rules, totals, order, bust_penalty(game)
        if (plan := self._plans.get(key)) is None:
            if len(self._plans) >= self._most_plans:
                self._plans.clear()
            plan = self._plans[key] = make_plan(self.odds, self.duel, game)
        return plan

    def choices(self, game: Game) -> list[Choice]:
        """The best first."""
        plan = self.plan(game)
        if game.thrown:
            found = [choice for keep in game.keeps for choice in self._with_keep(plan, game, keep)]
        elif offer := game.roll_on:
            found = [self._throw(plan, game, None, "roll_on", offer.points, offer.dice, offer.odd)]
            if offer.dice != game.dice_to_roll:
                found.append(self._throw(plan, game, None, "fresh", 0, game.dice_to_roll, game.odd_free))
        else:
            found = self._throw_or_bank(plan, game, None)
        return sorted(found, key=lambda c: (not c.wins, c.doomed, -round(c.worth, _DIGITS), -c.mean))

    def assess(self, game: Game) -> Assessment:
        choices, going_down = self.choices(game), None
        short = least_to_bank(game) - choices[0].points
        if short > 0 and not game.players[game.player].open and finish_of(game.rules) != "exact":
            going_down = float(self.odds.reach(short // UNIT, choices[0].hand))
        return Assessment(choices, self.plan(game).basis, leaves_out_adding(game.rules), going_down)

    def chances(self, game: Game) -> list[float] | None:
        """Each player's chance of winning, if there is a model of that."""
        if self.plan(game).basis == "turn":
            return None
        mine = min(1.0, self.choices(game)[0].worth)
        shares = _last_round_shares(self.odds, game) if is_last_turn(game) else self._shares(game)
        before = shares.pop(game.player)
        rest = sum(shares.values())
        # Chances worked out pair by pair do not quite add up to 1, so all are scaled until they do.
        others = (1 - mine) * (rest / (1 - before) if len(shares) > 1 and rest > 0 and before < 1 else 1)
        wins = [0.0] * len(game.players)
        wins[game.player] = mine / (mine + others)
        for seat, share in shares.items():
            wins[seat] = (1 - wins[game.player]) * (share / rest if rest else 1 / len(shares))
        return wins

    def _shares(self, game: Game) -> dict[int, float]:
        """Each player's chance as the turn began, from their duels with all the others."""
        assert self.duel
        order = [game.player, *followers(game)]
        indexes = [index_of(self.duel, game, seat) for seat in order]
        first = self.duel.fresh[game.pairs_step % len(self.duel.fresh)][np.ix_(indexes, indexes)]
        duels = np.triu(first, 1) + np.tril(1 - first.T, -1) + np.eye(len(order))
        return dict(zip(order, against_all(list(duels.T)).tolist(), strict=True))

    def _with_keep(self, plan: Plan, game: Game, keep: LegalKeep) -> list[Choice]:
        after, points = play(game, Keep(keep.dice, keep.odd)), game.turn_points + keep.points
        hand = self.odds.hand(game.rules.dice, game.rules.odd_die, game.pairs_step)
        if overshoots(game, keep.points):
            return [Choice(keep, None, points, hand, 0, float(plan.overshot[hand]), 0)]
        if after.winner is not None:
            return [Choice(keep, None, points, hand, 0, plan.won, points, wins=True)]
        return self._throw_or_bank(plan, after, keep)

    def _throw_or_bank(self, plan: Plan, game: Game, keep: LegalKeep | None) -> list[Choice]:
        points, dice = game.turn_points, game.dice_to_roll
        throw = self._throw(plan, game, keep, "throw", points, dice, game.odd_free)
        if not game.can_bank:
            return [throw]
        at = plan.row(points), throw.hand
        # Alone in fixed rounds any last bank ends the game, but the aim is the score.
        wins = play(game, Bank()).winner == game.player and (len(game.seats) > 1 or not game.turns)
        worth = plan.won if wins else float(plan.banked[at])
        doomed = bool(plan.survival[at] < _NO_CHANCE)
        return [
            throw,
            Choice(keep, "bank", points, throw.hand, dice, worth, points, throw.bust, wins, doomed),
        ]

    def _throw(
        self, plan: Plan, game: Game, keep: LegalKeep | None, do: NextMove, points: int, dice: int, odd: bool
    ) -> Choice:
        hand = self.odds.hand(dice, odd, game.pairs_step, game.alike)
        worth = float(plan.thrown[plan.row(points), hand])
        mean = UNIT * self.odds.means.of_throwing(points // UNIT, hand, game.players[game.player].open)
        return Choice(keep, do, points, hand, dice, worth, mean, float(self.odds.throws.bust[hand]))


def _last_round_shares(odds: Odds, game: Game) -> dict[int, float]:
    """Who wins if the current player does not: the last to pass the leader, or else the leader."""
    leader = next(seat for seat in placings(game) if seat != game.player)
    shares, nobody = {game.player: 0.0}, 1.0
    for seat in reversed(followers(game)):
        gain = (game.players[leader].total - game.players[seat].total) // UNIT + 1
        reached = reaches(odds, np.array([[gain]]), game.players[seat].open, offered=False)
        passes = 0.0 if seat == leader else float(reached[0, 0, 0])
        shares[seat], nobody = nobody * passes, nobody * (1 - passes)
    return shares | {leader: shares.get(leader, 0) + nobody}
