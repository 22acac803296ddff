"""A slow, plain solver for two players. It knows no rule: it learns each move's result from `play`."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import numpy as np

from companion.rules import Bank, Keep, Roll, legal_keeps, new_game, play
from companion.rules.internal import alike_after, keeps_of


@cache
def throws(rules, count, odd_free, step, alike=()):
    """(throw, chance, its keeps by kind). One stands for all that the rules treat alike."""
    samples, chances = {}, Counter()
    for plain in combinations_with_replacement(range(1, 7), count - odd_free):
        ways = factorial(len(plain)) // prod(map(factorial, Counter(plain).values()))
        for odd in range(1, 7) if odd_free else [None]:
            dice = (*plain, odd) if odd else plain
            shape = sorted(Counter((*dice, odd) if odd else dice).values())
            wins = rules.winning_kind and shape[-1] >= rules.winning_kind
            rises = rules.three_pairs_rise and len(shape) >= 3 and shape[-3] >= 2
            keeps = {
                (wins, rises, len(k.dice), bool(k.odd), k.points, alike_after(rules, alike, k.dice)): Keep(
                    k.dice, k.odd
                )
                for k in keeps_of(rules, dice, odd, step, alike)
            } or {(wins, rises): None}
            samples.setdefault(frozenset(keeps), (Roll(dice, odd), keeps))
            chances[frozenset(keeps)] += ways / 6**count
    return [(roll, chances[kinds], keeps) for kinds, (roll, keeps) in samples.items()]


def best_mean(rules, most_points):
    """An open player's best mean turn, if a turn were worth `most_points` at most."""

    @cache
    def choices(count, odd_free):
        rolls = throws(rules, count, odd_free, 0)
        return [(chance, legal_keeps(rules, roll.dice, roll.odd)) for roll, chance, _ in rolls]

    @cache
    def throwing(points, count, odd_free):
        return sum(
            chance * max((kept(points, count, odd_free, keep) for keep in keeps), default=0)
            for chance, keeps in choices(count, odd_free)
        )

    def kept(points, count, odd_free, keep):
        points, left = points + keep.points, count - len(keep.dice)
        if points >= most_points:
            return most_points
        if not left:
            on = throwing(points, rules.dice, rules.odd_die)
        else:
            on = throwing(points, left, odd_free and not keep.odd)
        may_bank = points >= rules.turn_minimum and (left or not rules.hot_dice_must_roll)
        return max(on, points if may_bank else 0)

    return throwing(0, rules.dice, rules.odd_die)


class Reference:
    """Every state that a game can reach before a throw, and player 0's chance in each by value iteration.

    A state and its mirror image, with the players swapped, are solved as one. Their numbers differ in the
    last bit, which is the player to move.
    """

    def __init__(self, rules, most_points=None):
        self.most_points = most_points or max(rules.target, rules.opening, rules.turn_minimum)
        self.games, self._numbers = [], {}  # 0 and 1: player 0 has lost, or won
        self._start = self._number(new_game(["A", "B"], rules))
        moves = []  # for each state, its moves; for each move, (chance, the states to choose from)
        while len(moves) < len(self.games):
            moves.append(self._moves(self.games[len(moves)]))
        self._chances = self._iterate(moves)

    @property
    def first_player_wins(self):
        return self._chances[self._start]

    def chance(self, game):
        return self._chances[self._number(game)]

    def _number(self, game):
        if game.winner is not None:
            return int(game.winner == 0)
        points, offer = min(game.turn_points, self.most_points), game.roll_on
        players = tuple((p.total, p.open, p.busts if game.rules.three_busts else 0) for p in game.players)
        turn = points, game.dice_to_roll, game.odd_free, game.pairs_step, game.can_bank, game.alike
        key = players[game.player], players[1 - game.player], turn, offer, len(game.last_round or ())
        if key not in self._numbers:
            self._numbers[key] = 2 + 2 * len(self.games)
            self.games.append(replace(game, turn_points=points))
        return self._numbers[key] + game.player

    def _moves(self, game):
        """As if player 0 were to move."""
        hands = {game.dice_to_roll: game.odd_free}
        if offer := game.roll_on:
            hands[offer.dice] = offer.odd
        moves = [self._throw(game, count, odd_free) for count, odd_free in hands.items()]
        return [*moves, [(1, [self._number(play(game, Bank())) ^ game.player])]] if game.can_bank else moves

    def _throw(self, game, count, odd_free):
        """Keeps of one kind lead to one state, so only the first of them is played."""
        results, seen = [], {}
        for roll, chance, keeps in throws(game.rules, count, odd_free, game.pairs_step, game.alike):
            if new := [kind for kind in keeps if kind not in seen]:
                after = play(game, roll)
                for kind in new:
                    seen[kind] = self._number(play(after, keeps[kind]) if after.thrown else after)
            results.append((chance, list({seen[kind] ^ game.player for kind in keeps})))
        return results

    def _iterate(self, moves):
        def starts(lists):
            return np.cumsum([0, *map(len, lists)])[:-1]

        flat = [move for state in moves for move in state]
        results = [result for move in flat for result in move]
        throw_chances = np.array([chance for chance, _ in results])
        choices = [states for _, states in results]
        targets = np.concatenate(choices)
        by_state, by_move, by_result = starts(moves), starts(flat), starts(choices)
        chances = np.r_[0, 1, np.full(2 * len(moves), 0.5)]
        while True:
            best = np.maximum.reduceat(chances[targets], by_result)
            new = np.maximum.reduceat(np.add.reduceat(best * throw_chances, by_move), by_state)
            change = np.abs(new - chances[2::2]).max()
            chances[2::2], chances[3::2] = new, 1 - new
            if change < 1e-10:
                return chances
