"""Plays the coach and the computer players against each other and two plain players, through the rules.

python -m benchmarks.coach_games CACHE --player best --against sensible --games 2000
"""

import math
import random
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import click

from companion.coach import Throw, cache_files
from companion.coach.choices import Adviser
from companion.coach.computer import best_play, rule_of_thumb
from companion.coach.duel import duel_rules
from companion.coach.hands import UNIT
from companion.coach.turn_model import TurnModel
from companion.rules import Bank, Keep, Roll, Rules, new_game, play

PLAYERS = ("best", "sensible", "easy", "mean", "300")

# A player is given a game, and returns a Keep, a Bank or a Throw.


def best_mean(model):
    """Plays each turn for its mean score, rolling on included. It takes a win and avoids an overshoot."""

    def throwing(game, points, dice, odd):
        hand = model.hand(dice, odd, game.pairs_step)
        return UNIT * model.means.of_throwing(points // UNIT, hand, game.players[game.player].open)

    def worth(game):
        return max(game.turn_points * game.can_bank, throwing(game, *in_hand(game)))

    def decide(game):
        if game.thrown:
            return best_keep(game, worth)
        if offer := game.roll_on:
            rolls_on = throwing(game, offer.points, offer.dice, offer.odd) > throwing(game, *in_hand(game))
            return Throw(offer.dice, offer.odd) if rolls_on else throw(game)
        banks = game.can_bank and (finishes(game) or game.turn_points >= throwing(game, *in_hand(game)))
        return Bank() if banks else throw(game)

    return decide


def bank_at_300(game):
    """Keeps the most points, banks 300 or a win as soon as it may, and never rolls on."""
    if game.thrown:
        return best_keep(game, lambda after: after.turn_points)
    return Bank() if game.can_bank and (game.turn_points >= 300 or finishes(game)) else throw(game)


def throw(game):
    return Throw(game.dice_to_roll, game.odd_free)


def in_hand(game):
    return game.turn_points, game.dice_to_roll, game.odd_free


def finishes(game):
    return game.can_bank and game.players[game.player].total + game.turn_points >= game.rules.target


def best_keep(game, worth):
    def rank(keep):
        after = play(game, keep)
        if after.winner is not None or not after.turn_points:
            return (2, 0) if after.winner == game.player else (-1, 0)
        return finishes(after), worth(after)

    return max((Keep(keep.dice, keep.odd) for keep in game.keeps), key=rank)


def played(rules, players, chance, at_turn):
    """The winner's seat."""
    game = new_game([f"P{seat}" for seat in range(len(players))], rules)
    while game.winner is None:
        if not game.thrown and not game.turn_points:
            at_turn(game)
        move = players[game.player](game)
        if isinstance(move, Throw):
            dice = chance.choices(range(1, 7), k=move.dice)
            move = Roll(dice, dice[0] if move.odd else None)
        game = play(game, move)
    return game.winner


def timed(player, times):
    def decide(game):
        start = time.thread_time()
        move = player(game)
        times.append(time.thread_time() - start)
        return move

    return decide


def interval(wins, games):
    share = wins / games
    return f"{share:.1%} ± {1.96 * math.sqrt(share * (1 - share) / games):.1%} of {games:,}"


@click.command()
@click.argument("cache", type=click.Path(path_type=Path))
@click.option("--preset", default="classic")
@click.option("--three-busts", default=0)
@click.option("--players", default=2)
@click.option("--player", type=click.Choice(PLAYERS), default="best")
@click.option("--against", type=click.Choice(PLAYERS), default="mean")
@click.option("--no-duel", is_flag=True, help="Play as while the duel is still being solved.")
@click.option("--games", default=2000)
@click.option("--seed", default=1)
def main(cache, preset, three_busts, players, player, against, no_duel, games, seed):
    """Seats rotate, except against itself, where the first player is counted. Intervals are 95%."""
    rules, chance = Rules.from_dict({"preset": preset, "three_busts": three_busts}), random.Random(seed)
    model = TurnModel(duel_rules(rules))
    duel = None
    if not (no_duel or rules.rounds) and "best" in (player, against):
        if not cache_files.load(cache, model):
            cache_files.solve(cache, model, lambda done: None)
        duel = cache_files.load(cache, model)
    adviser = Adviser(model, duel, most_plans=50_000 if players == 2 else 8)
    kinds = {"best": partial(best_play, adviser), "mean": best_mean(model), "300": bank_at_300}
    kinds |= {strength: partial(rule_of_thumb, strength=strength) for strength in ("easy", "sensible")}
    wins, times, forecasts, bins = 0, [], [], defaultdict(list)
    forecast = duel and player == against and players > 2
    for number in range(games):
        seat = 0 if against == player else number % players
        table = [timed(kinds[player], times) if at == seat else kinds[against] for at in range(players)]
        winner = played(
            rules, table, chance, lambda game: forecast and forecasts.append(adviser.chances(game))
        )
        wins += winner == seat
        # One moment of each game, so that the forecasts are nearly independent.
        for who, said in enumerate(chance.choice(forecasts) if forecasts else []):
            bins[min(4, int(said * 5))].append((said, who == winner))
        forecasts.clear()
    print(f"{preset}, {players} players, against {against}: {player} wins {interval(wins, games)}")
    print(f"Its slowest of {len(times):,} moves took {max(times) * 1000:.0f} ms of CPU")
    if duel and against == player and players == 2:
        print(f"The duel says {adviser.duel.first_player_wins:.4%}")
    for _, pairs in sorted(bins.items()):
        said, won = map(sum, zip(*pairs, strict=True))
        print(f"Shown {said / len(pairs):.1%}: won {interval(won, len(pairs))}")


if __name__ == "__main__":
    main()
