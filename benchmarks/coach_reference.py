"""The duel against a plain solver that learns every move from the rules engine, on small targets.

python -m benchmarks.coach_reference
"""

import io
import random

import click

from companion.coach.duel import duel_rules, why_inexact
from companion.coach.sweep import solve_duel
from companion.coach.turn_model import TurnModel
from companion.rules import Rules
from tests.kit.plain_solver import Reference


def random_rules(chance):
    """Groups are worth little, so that they matter short of a small target."""
    dice = chance.choice([5, 5, 6, 6, 6, 10])
    return Rules(
        dice=dice,
        odd_die=dice < 10 and chance.random() < 0.4,  # with ten dice the plain solver needs gigabytes
        target=chance.choice([350, 450, 600]) if dice < 10 else 250,
        opening=chance.choice([0, 150, 250, 500]),
        turn_minimum=chance.choice([0, 0, 150, 350]),
        roll_on=chance.random() < 0.8,
        hot_dice_must_roll=chance.random() < 0.5,
        straight=chance.choice([0, 200, 1000]),
        high_straight=chance.choice([0, 200]),
        low_straight=chance.choice([0, 150]),
        full_house=chance.choice([0, 50]),
        of_a_kind_add=chance.choice([0, 50]),
        add_to_alike=dice < 10 and chance.random() < 0.4,
        blank_throw=chance.choice([0, 0, 100]),
        three_ones=chance.choice([0, 300, 1000]),
        of_a_kind=chance.choice([(), (2, 4, 8)]),
        of_a_kind_flat=chance.choice([(), (150, 250, 300)]),
        three_pairs=chance.choice([0, 50, 100]),
        three_pairs_rise=chance.random() < 0.5,
        four_and_pair=chance.choice([0, 200]),
        two_triples=chance.choice([0, 2500]),
        winning_kind=chance.choice([0, 5, 6]),
        finish=chance.choice(["first", "first", "exact"]),
    )


@click.command()
@click.option("--count", default=24, help="How many random sets of rules.")
@click.option("--seed", default=1)
def main(count, seed):
    chance, worst = random.Random(seed), 0
    for _ in range(count):
        rules = random_rules(chance)
        assert not why_inexact(rules)
        ours = solve_duel(TurnModel(duel_rules(rules)), io.BytesIO()).first_player_wins
        theirs = Reference(rules).first_player_wins
        worst = max(worst, abs(ours - theirs))
        changes = {key: value for key, value in vars(rules).items() if value != getattr(Rules, key)}
        print(f"{ours:.7f} {theirs:.7f} {ours - theirs:+.1e} {changes}", flush=True)
    print(f"Largest difference: {worst:.1e}")


if __name__ == "__main__":
    main()
