"""Random house rules and random legal play, for property tests and benchmarks."""

from hypothesis import strategies as st

from companion.rules import Bank, Keep, Roll, Rules, new_game, play
from companion.rules.internal import OPTIONS

CHANCE = st.randoms(use_true_random=True)  # for the dice of a whole game, which are too many to shrink
EVERY_GROUP = Rules(
    dice=10,
    odd_die=True,
    high_straight=1250,
    low_straight=750,
    full_house=250,
    of_a_kind=(2, 4, 8),
    three_pairs=800,
    four_and_pair=1500,
    two_triples=2500,
)


def house_rules(**fixed):
    """A Hypothesis strategy: any mix of what the setup page offers. A fixed rule is a value or a strategy."""
    # Each rule keeps its default about half of the time, or hardly any game would be an ordinary one.
    rules = {
        option.key: st.just(getattr(Rules, option.key)) | st.sampled_from(option.choices or (False, True))
        for option in OPTIONS
    }
    given = {
        key: each if isinstance(each, st.SearchStrategy) else st.just(each) for key, each in fixed.items()
    }
    return st.builds(Rules, **rules | given)


def random_move(rng, game):
    if game.thrown:
        keep = game.keeps[0] if rng.random() < 0.6 else rng.choice(game.keeps)
        return Keep(keep.dice, keep.odd)
    if game.can_bank and rng.random() < 0.5:
        return Bank()
    offer = game.roll_on if rng.random() < 0.5 else None
    if game.roll_on and game.roll_on.dice == game.rules.dice:
        offer = game.roll_on
    count, odd = (offer.dice, offer.odd) if offer else (game.dice_to_roll, game.odd_free)
    return random_roll(rng, count, odd)


def random_roll(rng, count, odd):
    dice = tuple(rng.randint(1, 6) for _ in range(count))
    return Roll(dice, dice[0] if odd else None)


def random_game(rng, rules, players=("A", "B", "C"), most_moves=3000):
    """Yields (game before, move, game after)."""
    game = new_game(players, rules)
    for _ in range(most_moves):
        move = random_move(rng, game)
        before, game = game, play(game, move)
        yield before, move, game
        if game.winner is not None:
            return
