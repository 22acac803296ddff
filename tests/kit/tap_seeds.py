"""A sound tap of every kind, with all of its fields, and the play after which it is accepted."""

from typing import NamedTuple


class Seed(NamedTuple):
    before: list[dict]
    tap: dict


def tap(kind, **fields):
    return {"type": kind, **fields}


def start(players=("A", "B", "C"), computers=(), **rules):
    return tap("start", players=list(players), computers=list(computers), rules={"opening": 0, **rules})


# Games, throws and turns are numbered from 1, and the dice of a typed throw from -1 downwards.
STARTED = [start()]
THROWN = [start(), tap("throw", dice="1 5 2 3 3 6")]
THROWN_TWICE = [*THROWN, tap("throw", dice="5 2 3 6")]

BANKED = [*THROWN, tap("bank")]
ODD_DIE = [start(dice=5, odd_die=True)]
ODD_DIE_THROWN = [*ODD_DIE, tap("throw", dice="1 5 2 3 6", odd=1)]
ONE_DIE_THROWN = [start(), tap("throw", dice="1 1 1 5 5 6"), tap("throw", dice="1")]
TWO_GAMES = [start("DE"), tap("score", points=300), start()]
STORY = {"keep": {"dice": [1, 5], "odd": None}, "ending": None, "player": 0, "begins_turn": False}
RULES = {"preset": "zilch", "of_a_kind": [2, 4, 8], "dice": 6}
REPAIR = {"game": 1, "other_turns": "change"}

SEEDS = [
    # Whole games and settings.
    Seed(
        [],
        tap(
            "start",
            players=["A", "B"],
            rules=RULES,
            computers=[None, "easy"],
            head_starts=[0, 500],
            down=[True],
        ),
    ),
    Seed(BANKED, tap("rematch")),
    Seed(TWO_GAMES, tap("resume", game=1)),
    Seed(TWO_GAMES, tap("delete_game", game=1)),
    Seed(BANKED, tap("undo", game=1)),
    Seed([*BANKED, tap("undo")], tap("redo", game=1)),
    Seed(STARTED, tap("confirm")),
    Seed([], tap("save_rules", name="Ours", rules={"opening": 500})),
    Seed([tap("save_rules", name="Ours", rules={})], tap("delete_rules", name="Ours")),
    Seed(STARTED, tap("caller", screen="tablet")),
    Seed(STARTED, tap("screen_dice", on=True)),
    # People and seats.
    Seed(STARTED, tap("coach", player=0, level="odds")),
    Seed(STARTED, tap("colour", name="A", colour=3)),
    Seed(TWO_GAMES, tap("forget_player", name="D")),
    Seed(TWO_GAMES, tap("rename_person", name="D", to="F")),
    Seed(TWO_GAMES, tap("merge_people", name="D", into="B")),
    Seed(STARTED, tap("rename", player=0, name="F")),
    Seed(STARTED, tap("take_over", player=0, name="F")),
    Seed(STARTED, tap("join", name="F")),
    Seed(BANKED, tap("leave", game=1, player=1)),
    Seed(BANKED, tap("seats", game=1, order=[2, 0, 1])),
    Seed([start(opening=500)], tap("open", game=1, player=1)),
    Seed(BANKED, tap("end_game", game=1, when="now")),
    # Play.
    Seed([start(computers=["easy"])], tap("computer_plays", seen=1, whole_turn=True)),
    Seed(STARTED, tap("throw_on_screen")),
    Seed(ODD_DIE, tap("throw", game=1, dice=[1, 5, 2, 3, 6], odd=1)),
    Seed(THROWN, tap("throw", dice="5 2 3 6", story=STORY)),
    Seed(THROWN, tap("keep", **REPAIR, throw=1, dice=[1], odd=None)),
    Seed(THROWN, tap("bank", game=1)),
    Seed(BANKED, tap("roll_on", game=1, dice=4, odd_left=False)),
    Seed(STARTED, tap("score", game=1, points=300, left=2, rolled_on=False, odd_left=None)),
    Seed(THROWN, tap("end_turn", game=1)),
    Seed(STARTED, tap("skip", game=1)),
    Seed(THROWN, tap("turn_to", game=1, player=2)),
    Seed(BANKED, tap("adjust", game=1, player=0, points=-50)),
    # Repairs.
    Seed(THROWN_TWICE, tap("set_face", **REPAIR, throw=1, die=-1, value=5)),
    Seed(THROWN_TWICE, tap("remove_die", **REPAIR, throw=2, die=-2)),
    Seed(THROWN_TWICE, tap("add_die", **REPAIR, throw=2, value=5)),
    Seed(ODD_DIE_THROWN, tap("set_odd", **REPAIR, throw=1, die=-2)),
    Seed(THROWN_TWICE, tap("was_thrown", **REPAIR, throw=2, dice=[-1, -2, -3, -4])),
    Seed(THROWN_TWICE, tap("no_throw", **REPAIR, throw=2)),
    Seed(ONE_DIE_THROWN, tap("thrown_again", **REPAIR, throw=2, before=1, die=-6)),
    Seed(THROWN_TWICE, tap("thrower", **REPAIR, throw=2, player=1)),
    Seed(THROWN_TWICE, tap("thrower", **REPAIR, throw=2, story=STORY, dice=[-1, -2, -3, -4])),
    Seed(THROWN_TWICE, tap("missed_throw", **REPAIR, dice="1 2 3 4 6", odd=None, before=2)),
    Seed(THROWN, tap("missed_throw", **REPAIR, dice="1 2 3 4", after=1)),
    Seed(BANKED, tap("edit_score", **REPAIR, turn=1, points=350, left=1, odd_left=None)),
    Seed([*BANKED, tap("edit_score", turn=1, points=350)], tap("score_by_throws", **REPAIR, turn=1)),
]
