"""The score pad, for tables that type what each turn scored."""

from dataclasses import replace

from companion.referee import Sheet
from companion.rules import Score, play
from companion.rules.internal import STEP, least_to_bank, most_dice_left, name_of, rolled_on
from companion.table.views.shapes import Pad, UntoldRollOn
from companion.words import say

USUAL_SCORES = 30  # a small screen shows the first of them


def pad_view(sheet: Sheet) -> Pad:
    least = max(rolled_on(sheet.game, sheet.rolling_on) + STEP, least_to_bank(sheet.game))
    return {"scores": [least + STEP * step for step in range(USUAL_SCORES)], "roll_on": _roll_on(sheet)}


def _roll_on(sheet: Sheet) -> UntoldRollOn | None:
    """The roll-on that the last typed score would offer, once someone says how many dice it left."""
    last = next((line for line in reversed(sheet.lines) if line.move and not line.takes_no_turn), None)
    if last is None or not isinstance(last.move, Score) or last.move.left or not last.move.points:
        return None
    index = max(n for n, line in enumerate(sheet.lines) if line is last)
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
