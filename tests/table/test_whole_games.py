"""Seeded storms of throws, taps, corrections, undo and restarts, under random house rules."""

import random
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings

from companion.rules import Roll, replay
from companion.table import Refused
from tests.kit.random_games import CHANCE, house_rules, random_game, random_rules
from tests.kit.tabletop import WHITE, Tabletop, kept, observed


def durable(top):
    """All that must be the same after a restart, or after undoing one step."""
    view = top.view
    question = view["question"] and view["question"]["text"]
    return top.table.archive.export_json(view["id"]), view["throw"], question, view["roll_on"]


def random_throw(rng, top):
    count, odd = top.table.free_dice()
    count = rng.choice([count] * 8 + [top.view["rules"]["dice"]] * 3 + [rng.randint(1, 7)])
    first = observed(
        rng.randint(1, 6),
        thrown=rng.choice([0.99] * 5 + [0.5]),
        rival=rng.randint(1, 6) if rng.random() < 0.1 else None,
        colour=(45.0, 60.0, 40.0) if odd else WHITE,
        cocked=rng.random() < 0.05,
    )
    dice = [first, *rng.choices("123456", k=count - 1), *kept(rng.choice(["", "", "1", "15"]))]
    top.see(dice, side=rng.choice([None, top.view["player"] * 90.0]), photo=rng.random() < 0.1)


def random_tap(rng, top):
    view, turns = top.view, top.table.archive.sheet()["turns"]
    throw = rng.choice(
        [throw for turn in turns[-rng.choice([1, 2, 9]) :] for throw in turn["throws"]] or [None]
    )
    player, points = rng.choice(view["players"])["id"], rng.choice([0, 50, 400, 1000, 2500])
    taps = [
        *[{"type": kind} for kind in ("bank", "bank", "bank", "roll_on", "skip", "end_turn")],
        {"type": "score", "points": points, "left": rng.randint(0, 4), "rolled_on": rng.random() < 0.3},
        {"type": "edit_score", "turn": rng.choice(turns)["id"] if turns else 0, "points": points},
        {"type": rng.choice(["turn_to", "leave"]), "player": player},
        {"type": "join", "name": rng.choice("ABCDE")},
        {"type": "seats", "order": rng.sample([p["id"] for p in view["players"]], len(view["players"]))},
    ]
    if throw:
        at, face = {"game": view["id"], "throw": throw["id"]}, rng.randint(1, 6)
        die = rng.choice(throw["dice"])["key"]
        keep = rng.choice([*throw["keeps"], {"dice": [], "odd": None}])
        taps += [{"type": "set_face", "die": die, "value": face} | at] * 3
        taps += [{"type": "keep", "dice": keep["dice"], "odd": keep["odd"]} | at] * 2
        taps += [{"type": rng.choice(["remove_die", "set_odd"]), "die": die} | at, {"type": "no_throw"} | at]
        taps += [{"type": "add_die", "value": face} | at, {"type": "thrower", "player": player} | at]
        taps += [
            {
                "type": "throw",
                "dice": "".join(rng.choices("123456", k=face)),
                rng.choice(["before", "after"]): throw["id"],
            }
        ]
    taps += [other["action"] for other in (view["inference"] or {}).get("alternatives", [])[:2]]
    with suppress(Refused):
        top.press({"action": rng.choice(taps)})


@pytest.mark.parametrize("seed", range(5))
def test_the_live_game_is_always_a_replay_of_its_log(top, seed):
    rng = random.Random(seed)
    top.start(**random_rules(rng, target=5000).to_dict())
    past = [durable(top)]
    for _ in range(70):
        state, dice, question = top.table.snapshot()["state"], rng.random(), top.view["question"]
        if dice < 0.04:
            top.restart()
        elif dice < 0.12 and len(past) > 1:
            top.tap("undo")
            undone = past.pop()
            assert durable(top) == past[-1]
            if rng.random() < 0.5:
                top.tap("redo")
                past.append(undone)
        else:
            if question and dice < 0.8:
                top.press(rng.choice(question["answers"]))  # every answer offered must be accepted
            else:
                (random_throw if dice < 0.6 else random_tap)(rng, top)
            if top.table.snapshot()["state"] != state:
                past.append(durable(top))
        assert durable(top) == past[-1]
        assert replay(past[-1][0]) == top.table.game


@settings(max_examples=5, phases=[Phase.generate])
@given(house_rules(target=3000), CHANCE)
def test_a_legal_game_entered_by_taps_ends_as_the_rules_say(rules, rng):
    top = Tabletop()
    top.start(**rules.to_dict())
    for _, move, game in random_game(rng, rules, most_moves=150):
        if isinstance(move, Roll):
            top.tap("throw", dice=list(move.dice), odd=move.odd)
        elif hasattr(move, "dice"):
            top.tap("keep", throw=top.view["throw"]["id"], dice=list(move.dice), odd=move.odd)
        else:
            top.tap("bank")
        assert top.table.game == game
