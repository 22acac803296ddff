"""Print the file of a random legal game, to be filmed: `python -m models.training.film_games --help`."""

import argparse
import random

from companion.rules import Bank, Game, Keep, LegalKeep, Move, Roll, Rules, new_game, play
from companion.rules.internal import written

WORTH_BANKING = {1: 200, 2: 250, 3: 400, 4: 900, 5: 2000}  # points, by the dice that are left


def _keep(game: Game, rng: random.Random) -> LegalKeep:
    """The best keep, or now and then the best of a smaller size from a player who will throw on."""
    best = game.keeps[0]
    assert game.thrown
    if len(best.dice) == len(game.thrown.dice) or _banks(play(game, Keep(best.dice))) or rng.random() < 0.7:
        return best
    size = len(rng.choice(game.keeps).dice)
    return next(keep for keep in game.keeps if len(keep.dice) == size)


def _banks(game: Game) -> bool:
    wins = game.players[game.player].total + game.turn_points >= game.rules.target
    return game.can_bank and (wins or game.turn_points >= WORTH_BANKING.get(game.dice_to_roll, 5000))


def invent(game: Game, rng: random.Random, throws: int, repeats: float) -> list[Move]:
    """Play to the winner, or to the end of the turn in which so many throws have been made."""
    moves: list[Move] = []
    dice: list[int] = []
    while game.winner is None and (throws > 0 or game.turn_points):
        offer = None if game.turn_points else game.roll_on
        takes = offer and rng.random() < 0.25 * offer.dice
        count = offer.dice if offer and takes else game.dice_to_roll
        if count != len(dice) or rng.random() >= repeats:
            dice = [rng.randint(1, 6) for _ in range(count)]
        moves.append(Roll(dice, player=None if game.turn_points else game.player))
        game, throws = play(game, moves[-1]), throws - 1
        if game.keeps:
            keep, best = _keep(game, rng), game.keeps[0]
            moves.append(Keep(keep.dice))
            game = play(game, moves[-1])
            if keep == best and _banks(game):
                moves.append(Bank())
                game = play(game, moves[-1])
    return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--opening", type=int, default=1000)
    parser.add_argument("--throws", type=int, default=10_000, help="stop after about this many")
    parser.add_argument("--repeats", type=float, default=0.1, help="chance of the same values twice")
    args = parser.parse_args()
    game = new_game(list("ABCDEFGHIJKL"[: args.players]), Rules(opening=args.opening))
    print(written(game, invent(game, random.Random(args.seed), args.throws, args.repeats)), end="")


if __name__ == "__main__":
    main()
