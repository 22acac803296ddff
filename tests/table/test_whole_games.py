"""Seeded storms of throws, taps, corrections, undo and restarts, under random house rules."""

from collections import namedtuple
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from companion.rules import Roll, replay
from companion.table import Refused
from tests.kit.random_games import CHANCE, house_rules, random_game
from tests.kit.tabletop import WHITE, Tabletop, kept, observed

# All that must be the same after a restart, or after undoing one step.
Durable = namedtuple("Durable", "export throw question roll_on")


def durable(top):
    view = top.view
    question = view["question"] and view["question"]["text"]
    return Durable(top.table.files.export_json(), view["throw"], question, view["roll_on"])


def random_answer(rng, top):
    top.press(rng.choice(top.view["question"]["answers"]))  # every answer offered must be accepted


def random_throw(rng, top):
    game, (count, odd) = top.table.game, top.table.free_dice()
    count = rng.choice([count] * 8 + [game.rules.dice] * 3 + [rng.randint(1, 7)])
    first = observed(
        rng.randint(1, 6),
        thrown=rng.choice([0.99] * 5 + [0.5]),
        rival=rng.randint(1, 6) if rng.random() < 0.1 else None,
        colour=(45.0, 60.0, 40.0) if odd else WHITE,
        cocked=rng.random() < 0.05,
    )
    dice = [first, *rng.choices("123456", k=count - 1), *kept(rng.choice(["", "", "1", "15"]))]
    top.see(dice, side=rng.choice([None, game.player * 90.0]), photo=rng.random() < 0.1)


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


class Storm(RuleBasedStateMachine):
    """The live game is always a replay of its log. A step throws too, so that games get somewhere."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.top = Tabletop(Path(self.folder.name, "games.sqlite3"))

    def teardown(self):
        self.top.table.close()
        self.folder.cleanup()

    @initialize(rules=house_rules(target=5000), chance=CHANCE)
    def start(self, rules, chance):
        self.top.start(**rules.to_dict())
        self.chance, self.past = chance, [durable(self.top)]

    def do(self, change):
        before = self.top.table.game_and_state
        change(self.chance, self.top)
        now = durable(self.top)
        if self.top.table.game_and_state != before:
            self.past.append(now)
        assert now == self.past[-1]
        assert replay(now.export) == self.top.table.game

    @rule(taps=st.integers(1, 2))
    def throw_and_tap(self, taps):
        for change in random_throw, *[random_tap] * taps:
            self.do(change)

    @rule()
    def throw_and_answer(self):
        self.do(random_throw)
        if self.past[-1].question:
            self.do(random_answer)

    @precondition(lambda self: len(self.past) > 1)
    @rule(redo=st.booleans())
    def undo(self, redo):
        self.top.tap("undo")
        assert durable(self.top) == self.past[-2]
        if redo:
            self.top.tap("redo")
            assert durable(self.top) == self.past[-1]
        else:
            self.past.pop()

    @rule()
    def throw_and_restart(self):
        self.do(random_throw)
        self.top.restart()
        assert durable(self.top) == self.past[-1]


# Shrinking a failure would take minutes.
Storm.TestCase.settings = settings(max_examples=6, stateful_step_count=20, phases=[Phase.generate])
TestStorm = Storm.TestCase


def latest_throw(top):
    return top.table.archive.ruling().evidence[-1].id


@settings(max_examples=5, phases=[Phase.generate])
@given(house_rules(target=3000), CHANCE)
def test_a_legal_game_entered_by_taps_ends_as_the_rules_say(rules, rng):
    top = Tabletop()
    top.start(**rules.to_dict())
    for before, move, game in random_game(rng, rules, most_moves=100):
        if isinstance(move, Roll):
            top.tap("throw", dice=list(move.dice), odd=move.odd)
            if before.can_bank and len(move.dice) == rules.dice:  # hot dice look like the next player's
                top.tap("thrower", throw=latest_throw(top), player=before.player, begins_turn=False)
        elif hasattr(move, "dice"):
            top.tap("keep", throw=latest_throw(top), dice=list(move.dice), odd=move.odd)
        else:
            top.tap("bank")
        assert top.table.game == game
