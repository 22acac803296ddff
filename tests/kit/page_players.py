"""Players who press at random what the page offers them, and a camera that sometimes sees wrongly."""

from dataclasses import replace

from companion.rules import PRESETS, Bank, Keep, Roll, Rules, Score, Skip, play
from companion.rules.internal import in_turn, least_to_bank
from tests.kit.simulated_table import true_throws
from tests.kit.tabletop import observation, observed


def any_preset(rng):
    """With a low target now and then, so that games also end."""
    target = rng.choice([1500, 4000, 100_000])
    opening = rng.choice([{}, {"opening": 0}])
    return Rules.from_dict({"preset": rng.choice(sorted(PRESETS)), "target": target} | opening)


def press_a_button(rng, top, game):
    """One tap of typed play. Returns the game that the rules give for what its button said."""
    view = top.view
    buttons = [_throw] * 6 + [_skip]
    if view["bank"]["allowed"]:
        buttons += [_bank] * 4
    if view["throw"] and view["throw"]["live"] and game.thrown:
        buttons += [_keep] * 2
    if view["roll_on"] and view["roll_on"]["action"]:
        buttons += [_roll_on] * 2
    if not in_turn(game) and view["at_stake"] == 0:
        buttons.append(_score)
    return rng.choice(buttons)(rng, top, view, game)


def _with_best_keep(view, game):
    if not game.thrown:
        return game
    keep = next(keep for keep in view["throw"]["keeps"] if keep["best"])
    return play(game, Keep(keep["dice"], keep["odd"]))


def _banked(view, game):
    """The game after a bank of the points on the button."""
    points = view["bank"]["points"] - game.turn_points
    options = [play(game, Keep(keep.dice, keep.odd)) for keep in game.keeps if keep.points == points] or [
        game
    ]
    kept = next(each for each in options if each.can_bank or not in_turn(each))
    return play(kept, Bank()) if in_turn(kept) else kept


def _throw(rng, top, view, game):
    """ "Throw N dice", and then so many faces."""
    kept = _with_best_keep(view, game)
    if kept.winner is not None:
        return _bank(rng, top, view, game)  # the keep lands on an exact finish, so the page offers no throw
    faces = [rng.choice([1, 1, 2, 3, 4, 5, 5, 6]) for _ in range(view["next_throw"])]
    takes_offer = kept.roll_on and kept.roll_on.dice == len(faces)
    odd = faces[0] if (kept.roll_on.odd if takes_offer else kept.odd_free) else None
    offered = (
        each for each in view["next_throws"] if (each["dice"], each["has_odd"]) == (len(faces), bool(odd))
    )
    top.tap("throw", dice=faces, odd=odd, story=next(offered)["story"])
    return play(kept, Roll(tuple(faces), odd))


def _bank(rng, top, view, game):
    top.tap("bank")
    return _banked(view, game)


def _roll_on(rng, top, view, game):
    top.press(view["roll_on"])
    return _banked(view, game) if in_turn(game) else game


def _keep(rng, top, view, game):
    keep = rng.choice(view["throw"]["keeps"])
    top.tap("keep", throw=view["throw"]["id"], dice=keep["dice"], odd=keep["odd"])
    return play(game, Keep(keep["dice"], keep["odd"]))


def _score(rng, top, view, game):
    points = rng.choice([0, max(50, least_to_bank(game)) + 50 * rng.randrange(10)])
    top.tap("score", points=points)
    return play(game, Score(points))


def _skip(rng, top, view, game):
    top.tap("skip")
    return play(game, Skip())


def type_a_game(rng, top, taps):
    for _ in range(taps):
        if top.table.game.winner is None:
            press_a_button(rng, top, top.table.game)


def spoilt_observations(rng, rules, throws, faults=0.15):
    """A true game, in which some throws are misread, doubtful, short of a die, unseen or invented."""
    for throw in true_throws(rng, rules, most=throws, arms=rng.random() < 0.7):
        seen, (first, *others) = throw.seen, throw.seen.dice
        face = rng.randint(1, 6)
        spoilt = [
            [
                replace(
                    seen, dice=(replace(first, face_probabilities=observed(face).face_probabilities), *others)
                )
            ],
            [
                replace(
                    seen,
                    dice=(
                        replace(
                            first,
                            face_probabilities=observed(
                                first.face, rival=first.face % 6 + 1
                            ).face_probabilities,
                        ),
                        *others,
                    ),
                )
            ],
            [replace(seen, dice=(replace(first, thrown=0.4), *others))],
            [replace(seen, dice=(replace(first, cocked=0.9), *others))],
            [replace(seen, dice=(*seen.dice, observed(face)))],
            [replace(seen, dice=tuple(others))],
            [replace(seen, missed=0.9)],
            [seen, observation([observed(face, thrown=rng.choice([0.1, 0.5, 0.99]))])],
            [],
        ]
        yield from rng.choice(spoilt) if rng.random() < faults else [seen]


def any_correction(rng, top):
    """A tap that the sheet offers for one of its turns, and that turn; None if the sheet is empty."""
    sheet = top.table.archive.sheet()
    if not sheet["turns"]:
        return None
    turn = rng.choice(sheet["turns"])
    taps = []
    if turn["outcome"] != "playing":
        taps.append({"type": "edit_score", "turn": turn["id"], "points": rng.choice([0, 1000, 1500])})
    throws = [throw for throw in turn["throws"] if not throw["missed"]]
    if throws:
        taps += _corrections_of(rng, rng.choice(throws), sheet)
    return (rng.choice(taps), turn) if taps else None


def _corrections_of(rng, throw, sheet):
    face = rng.randint(1, 6)
    die = rng.choice([die["key"] for die in throw["dice"] if die["key"] is not None])
    missed = [rng.randint(1, 6) for _ in range(rng.randint(1, sheet["rules"]["dice"]))]
    about_it = [
        *[{"type": "set_face", "die": die, "value": face}] * 5,
        {"type": "remove_die", "die": die},
        {"type": "add_die", "value": face},
        {"type": "no_throw"},
        {"type": "thrower", "player": rng.choice(sheet["players"])["id"]},
        *({"type": "keep", "dice": keep["dice"], "odd": keep["odd"]} for keep in throw["keeps"][-1:]),
    ]
    place = {rng.choice(["before", "after"]): throw["id"]}
    return [
        *(tap | {"throw": throw["id"]} for tap in about_it),
        {"type": "missed_throw", "dice": missed} | place,
    ]
