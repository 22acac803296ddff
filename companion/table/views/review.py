"""The coach's look back over a game, for the players who have the coach on."""

from collections.abc import Callable, Sequence

from typing_extensions import TypedDict

from companion.coach import Mistake
from companion.records import Lineup, Match, PersonView
from companion.rules import Game, Keep, Move, Score
from companion.table.views.advice import mistake_text
from companion.text import joined
from companion.words import say

# It is given each move with the game as its player met it, and returns the costliest decisions.
# It returns None while they are still being worked out.
Judge = Callable[[Sequence[tuple[Game, Move]]], list[Mistake] | None]


class Judged(PersonView):
    text: str


class ReviewView(TypedDict):
    ready: bool
    decisions: list[Judged]
    note: str | None


def review_view(match: Match, judge: Judge, lineup: Lineup) -> ReviewView:
    coached = [
        who for who, level in enumerate(lineup.coached) if level != "off" and who not in match.computers
    ]
    if not coached:
        return _nothing_to_judge(say("review.nobody_coached"))

    sheet = lineup.named_sheet(match.ruling.sheet)
    moves = ((sheet.before(index), line.move) for index, line in enumerate(sheet.lines) if line.move)
    decisions = [(game, move) for game, move in moves if game.player in coached]
    typed = sum(isinstance(move, Score) for _, move in decisions)
    if not any(isinstance(move, Keep) for _, move in decisions):
        return _nothing_to_judge(say("review.only_typed" if typed else "review.too_soon"))

    mistakes = judge(decisions)
    notes = []
    if mistakes == []:
        notes.append(say("review.no_fault"))
    if typed:
        notes.append(say("review.typed", count=typed))
    return {
        "ready": mistakes is not None,
        "decisions": [_judged(mistake, lineup) for mistake in mistakes or []],
        "note": joined(notes) or None,
    }


def _nothing_to_judge(why: str) -> ReviewView:
    return {"ready": True, "decisions": [], "note": why}


def _judged(mistake: Mistake, lineup: Lineup) -> Judged:
    who = mistake.game.player
    return {"name": lineup.names[who], "colour": lineup.colours[who], "text": mistake_text(mistake)}
