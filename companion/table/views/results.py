"""A finished game: why it was won, and its best turn and worst bust."""

from collections.abc import Iterator

from companion.referee import Sheet, points_rolled_on
from companion.rules.internal import finish_of, placings
from companion.table.views.shapes import Feat, Results
from companion.words import say


def results_view(sheet: Sheet) -> Results | None:
    game = sheet.game
    if game.winner is None:
        return None
    banked = ((turn.points, turn.player) for turn in sheet.turns() if turn.ending == "bank")
    records: list[Feat] = [
        {"title": title, "player": best[1], "name": game.players[best[1]].name, "points": best[0]}
        for title, found in (
            (say("results.best_turn"), banked),
            (say("results.worst_bust", bust=game.rules.bust_word.lower()), _busts(sheet)),
        )
        if (best := max(found, key=lambda each: each[0], default=None)) and best[0] > 0
    ]
    return {"why": _why(sheet), "placings": placings(game), "records": records}


def points_lost(sheet: Sheet, index: int) -> int:
    """What was at stake in the turn that line `index` ended with nothing."""
    before = sheet.before(index)
    return before.turn_points + points_rolled_on(before, sheet.lines[index].move)


def _busts(sheet: Sheet) -> Iterator[tuple[int, int]]:
    for index in range(len(sheet.lines)):
        if sheet.ending(index) == "bust":
            yield points_lost(sheet, index), sheet.before(index).player


def _why(sheet: Sheet) -> str:
    game, rules = sheet.game, sheet.game.rules
    if any(sheet.ending(index) == "win" for index in range(len(sheet.lines))):
        return say("results.alike", alike=rules.winning_kind)
    finish, total = finish_of(rules), game.players[game.player].total
    if any(game.players[seat].total == total for seat in game.seats if seat != game.winner):
        return say("results.tie", total=total)
    code = finish if finish in ("first", "exact", "rounds") else "last_round"
    return say(f"results.{code}", target=rules.target)
