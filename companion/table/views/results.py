"""The end of a game: the ways to end it early, why it was won, and what to remember of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.records import Match
from companion.referee import Sheet, at_stake, banks, points_rolled_on
from companion.rules import End, Game, play
from companion.rules.internal import end_refusal, finish_of, last_round_was_called, name_of, placings
from companion.table.live import Live
from companion.table.views.shapes import Feat, Results, WaysToEnd
from companion.words import say


class _Scored(NamedTuple):
    points: int
    player: int


def ways_to_end(game: Game) -> WaysToEnd:
    """With a camera the last bank is usually not yet entered, so ending may bank it first."""
    bank = next(banks(game), None)
    why_not = end_refusal(game)
    return {
        "why_not": why_not,
        "after_round": why_not is None and not last_round_was_called(game),
        "now": _if_ended(game),
        "after_bank": _if_ended(bank.game) if bank else None,
    }


def _if_ended(game: Game) -> str | None:
    """Who would win if the game ended now. None where it may not."""
    if game.winner is not None:
        return say("end.now", name=name_of(game), total=game.players[game.winner].total)
    if end_refusal(game):
        return None
    ended = play(game, End("now"))
    winner = ended.players[placings(ended)[0]]
    code = "end.now_losing" if at_stake(game) else "end.now"
    return say(code, name=winner.name, total=winner.total, other=name_of(game), points=at_stake(game))


def results_view(live: Live, match: Match, sheet: Sheet) -> Results | None:
    game = sheet.game
    if game.winner is None:
        return None
    banked = (_Scored(turn.points, turn.player) for turn in sheet.turns() if turn.ending == "bank")
    feats = [
        _feat(game, say("results.best_turn"), banked),
        _feat(game, say("results.worst_bust", bust=game.rules.bust_word.lower()), _busts(sheet)),
    ]
    return {
        "why": _why(sheet),
        "placings": placings(game),
        "records": [feat for feat in feats if feat],
        "ended": live.last_played(match),
        "standings": live.head_to_head([name_of(game, seat) for seat in game.seats]),
    }


def points_lost(sheet: Sheet, index: int) -> int:
    """What was at stake in the turn that line `index` ended with nothing."""
    before = sheet.before(index)
    return before.turn_points + points_rolled_on(before, sheet.lines[index].move)


def _feat(game: Game, title: str, turns: Iterable[_Scored]) -> Feat | None:
    """The turn with the most points, and of equal ones the first."""
    best = max(turns, key=lambda turn: turn.points, default=None)
    if best is None or best.points <= 0:
        return None
    return {"title": title, "player": best.player, "name": name_of(game, best.player), "points": best.points}


def _busts(sheet: Sheet) -> Iterator[_Scored]:
    for index in range(len(sheet.lines)):
        if sheet.ending(index) == "bust":
            yield _Scored(points_lost(sheet, index), sheet.before(index).player)


def _why(sheet: Sheet) -> str:
    game, rules = sheet.game, sheet.game.rules
    if any(sheet.ending(index) == "win" for index in range(len(sheet.lines))):
        return say("results.alike", alike=rules.winning_kind)
    total = game.players[game.player].total
    if any(game.players[seat].total == total for seat in game.seats if seat != game.winner):
        return say("results.tie", total=total)
    if game.ended_early:
        return say("results.ended_early")
    finish = finish_of(rules)
    code = finish if finish in ("first", "exact", "rounds") else "last_round"
    return say(f"results.{code}", target=rules.target)
