"""Players and a tracker, simulated: a true game, and what the table would see of it."""

from dataclasses import dataclass

from companion.rules import Bank, Game, Keep, Roll, new_game, play
from companion.rules.internal import dice_left, ending, overshoots
from companion.vision.observations import Observation
from tests.kit.tabletop import WHITE, kept, observation, observed

RED = (45.0, 60.0, 40.0)
_ENOUGH = {1: 100, 2: 200, 3: 300, 4: 700}  # to bank, by the dice left
_WORTH_ROLLING_ON = {1: 800, 2: 500, 3: 400, 4: 300}


@dataclass(frozen=True)
class TrueThrow:
    before: tuple  # the moves since the throw before
    roll: Roll
    player: int
    game: Game  # after it
    seen: Observation


def true_throws(rng, rules, players="ABC", most=400, arms=True):
    """Each player has a seat, a nerve, and a habit of leaving kept dice in view or lifting them out."""
    game, aside, last = new_game(list(players), rules), (), None
    nerve = [rng.uniform(0.7, 1.5) for _ in players]
    in_view = [rng.random() < 0.6 for _ in players]
    for _ in range(most):
        keeper, before, left = game.player, [], ()
        if game.thrown:
            game, before = _keep_and_decide(rng, game, nerve[keeper])
            aside += tuple(before[0].dice)
            left = _grabs(last, before[0])
        if game.winner is not None:
            return
        offer = game.roll_on
        if offer and offer.dice < rules.dice and offer.points < _WORTH_ROLLING_ON.get(offer.dice, 250):
            offer = None
        count, has_odd = (offer.dice, offer.odd) if offer else (game.dice_to_roll, game.odd_free)
        aside = () if count == rules.dice else aside
        faces = [rng.randint(1, 6) for _ in range(count)]
        roll, player = Roll(tuple(faces), faces[0] if has_odd else None), game.player
        last = [observed(face, colour=RED if has_odd and not n else WHITE) for n, face in enumerate(faces)]
        side = (360 * player / len(players) + rng.gauss(0, 12)) % 360 if arms else None
        seen = observation([*last, *kept(aside if in_view[keeper] else ())], side, grabs=left)
        game = play(game, roll)
        yield TrueThrow(tuple(before), roll, player, game, seen)
        if game.winner is not None:
            return


def _keep_and_decide(rng, game, nerve):
    keeps = [keep for keep in game.keeps if not overshoots(game, keep.points)]
    best = play(game, Keep(keeps[0].dice, keeps[0].odd))
    enough = nerve * _ENOUGH.get(dice_left(game, keeps[0]), 2500)
    wins = game.players[game.player].total + best.turn_points >= game.rules.target
    if best.can_bank and (best.turn_points >= enough or wins or not game.players[game.player].open):
        return play(best, Bank()), [Keep(keeps[0].dice, keeps[0].odd), Bank()]
    keep = keeps[0] if ending(best) or rng.random() < 0.7 else rng.choice(keeps)
    return play(game, Keep(keep.dice, keep.odd)), [Keep(keep.dice, keep.odd)]


def _grabs(dice, keep):
    """The kept dice go first."""
    others, first = list(dice), []
    for face in keep.dice:
        first.append(others.pop(max(n for n, die in enumerate(others) if die.face == face)))
    return tuple(tuple(die.track for die in grab) for grab in (first, others) if grab)
