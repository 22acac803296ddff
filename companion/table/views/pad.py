"""The score pad, for tables that type what each turn scored."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from companion.referee import Ruling, games_ahead
from companion.rules import Game, Rules, legal_keeps
from companion.rules.internal import (
    FACES,
    OPTIONS,
    STEP,
    alike_points,
    ever_counts,
    least_to_bank,
    most_alike,
    most_dice_left,
    name_of,
    rolled_on,
)
from companion.table.views.shapes import Addend, Pad, PadKey, UntoldRollOn
from companion.words import say

USUAL_SCORES = 30  # a small screen shows the first of them
# The groups that are worth the same whatever their faces.
_FIXED_GROUPS = ("straight", "high_straight", "low_straight", "three_pairs", "four_and_pair", "two_triples")
_EXAMPLES = {option.key: option.dice for option in OPTIONS}


def pad_view(ruling: Ruling, computers: Collection[int]) -> Pad:
    sheet, game = ruling.sheet, ruling.sheet.game
    start = rolled_on(game, sheet.rolling_on)
    least = max(start + STEP, least_to_bank(game))
    return {
        "scores": [least + STEP * step for step in range(USUAL_SCORES)],
        "keys": list(_keys(game.rules, game.pairs_step)),
        "turn": sheet.turn_start(len(sheet.lines)),
        "rolled_on": start,
        "roll_on": None if game.player in computers else _roll_on(ruling),
        "most_dice_left": most_dice_left(game.rules),
        "asks_dice_left": _computer_may_roll_on(game, computers),
    }


@lru_cache(maxsize=16)
def _keys(rules: Rules, pairs_step: int) -> tuple[PadKey, ...]:
    """A key for a 1, a 5 and each group that these rules allow."""
    keys: list[PadKey] = []
    for title, examples in _groups(rules):
        addends = [_addend(rules, dice, pairs_step) for dice in examples]
        if len({addend["points"] for addend in addends}) == 1:
            del addends[1:]  # every face is worth the same, so one stands for all
        if addends:
            keys.append({"title": title, "addends": addends})
    return tuple(keys)


def _groups(rules: Rules) -> Iterator[tuple[str | None, list[tuple[int, ...]]]]:
    """Each key's title, and the dice that it may stand for."""
    yield None, [(1,)]
    yield None, [(5,)]
    for face in FACES:
        if alike_points(rules, face, 3):
            yield None, [(face,) * 3]
    for count in range(4, min(6, most_alike(rules)) + 1):
        alike = [(face,) * count for face in FACES if alike_points(rules, face, count)]
        yield say("pad.alike", count=count), alike
    if rules.full_house and ever_counts(rules, "full_house"):
        yield say("rule.full_house"), [_full_house(face) for face in FACES]
    for key in _FIXED_GROUPS:
        if getattr(rules, key) and ever_counts(rules, key):
            yield say(f"rule.{key}"), [_EXAMPLES[key]]
    if rules.blank_throw:
        yield say("pad.blank"), [()]


def _full_house(face: int) -> tuple[int, ...]:
    """The pair's face makes no difference to the points."""
    pair = 3 if face == 2 else 2
    return face, face, face, pair, pair


def _addend(rules: Rules, dice: tuple[int, ...], pairs_step: int) -> Addend:
    """No dice stand for a throw in which none scores."""
    if not dice:
        return {"dice": [], "points": rules.blank_throw}
    best = legal_keeps(rules, dice, pairs_step=pairs_step)[0]
    return {"dice": list(dice), "points": best.points}


def _roll_on(ruling: Ruling) -> UntoldRollOn | None:
    """The roll-on that the last typed score offers, once someone says how many dice it left."""
    game, *others = games_ahead(ruling)
    offer = others[0].roll_on if others else None
    if game.roll_on or offer is None:
        return None
    return {
        "label": say("roll_on.untold", name=name_of(game), points=offer.points),
        "player": game.player,
        "points": offer.points,
    }


def _computer_may_roll_on(game: Game, computers: Collection[int]) -> bool:
    follower = game.next_player
    return (
        game.rules.roll_on
        and follower in computers
        and follower != game.player
        and game.players[follower].open
    )
