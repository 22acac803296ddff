"""The score pad, for tables that type what each turn scored."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from companion.referee import Sheet
from companion.rules import Rules, Score, legal_keeps, play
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


def pad_view(sheet: Sheet) -> Pad:
    game = sheet.game
    start = rolled_on(game, sheet.rolling_on)
    least = max(start + STEP, least_to_bank(game))
    return {
        "scores": [least + STEP * step for step in range(USUAL_SCORES)],
        "keys": list(_keys(game.rules, game.pairs_step)),
        "turn": sheet.turn_start(len(sheet.lines)),
        "rolled_on": start,
        "roll_on": _roll_on(sheet),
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


def _roll_on(sheet: Sheet) -> UntoldRollOn | None:
    """The roll-on that the last typed score would offer, once someone says how many dice it left."""
    plays = (n for n, line in enumerate(sheet.lines) if line.move and not line.takes_no_turn)
    index = max(plays, default=None)
    if index is None:
        return None
    last = sheet.lines[index]
    if not isinstance(last.move, Score) or last.move.left or not last.move.points:
        return None
    game = play(sheet.games[index], replace(last.move, left=1))
    if not game.roll_on or game.player != sheet.game.player:
        return None
    turn = next(sheet.turns(sheet.turn_start(index)))
    return {
        "label": say("roll_on.untold", name=name_of(game), points=game.roll_on.points),
        "player": game.player,
        "points": game.roll_on.points,
        "turn": turn.pieces[0] if turn.pieces else last.piece,
        "most_dice": most_dice_left(game.rules),
    }
