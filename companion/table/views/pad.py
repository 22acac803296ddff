"""The score pad, for tables that type what each turn scored."""

from dataclasses import replace

from companion.referee import Sheet
from companion.rules import Score, play
from companion.rules.internal import STEP, must_take_lead, rolled_on
from companion.table.views.shapes import Pad, UntoldRollOn
from companion.words import say

USUAL_SCORES = 30  # a small screen shows the first of them


def pad_view(sheet: Sheet) -> Pad:
    least = _least_score(sheet)
    return {"scores": [least + STEP * step for step in range(USUAL_SCORES)], "roll_on": _roll_on(sheet)}


def _least_score(sheet: Sheet) -> int:
    game = sheet.game
    rules, player = game.rules, game.players[game.player]
    start = game.roll_on.points if game.roll_on and sheet.rolling_on else rolled_on(game)
    behind = (game.to_beat or 0) - player.total if must_take_lead(game) else 0
    return max(start + STEP, behind + STEP, rules.turn_minimum, 0 if player.open else rules.opening)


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
        "label": say("roll_on.untold", name=game.players[game.player].name, points=game.roll_on.points),
        "player": game.player,
        "points": game.roll_on.points,
        "turn": turn.pieces[0] if turn.pieces else last.piece,
        "most_dice": game.rules.dice - game.rules.hot_dice_must_roll,
    }
