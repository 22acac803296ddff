"""The coach's look back over any game, and what it could not judge."""

from collections.abc import Callable, Sequence

from typing_extensions import TypedDict

from companion.coach import Mistake
from companion.records import Match, Person, Settings
from companion.rules import Game, Keep, Move, Score
from companion.table.views.advice import mistake_text
from companion.text import joined
from companion.words import say

# From each move, with the game as its player met it, to the costliest. None while it is being worked out.
Judge = Callable[[Sequence[tuple[Game, Move]]], list[Mistake] | None]


class Judged(Person):
    text: str


class ReviewView(TypedDict):
    ready: bool
    decisions: list[Judged]
    note: str | None


def review_view(match: Match, judge: Judge, settings: Settings) -> ReviewView:
    sheet, people = match.ruling.sheet, match.people
    moves = ((sheet.before(n), line.move) for n, line in enumerate(sheet.lines) if line.move)
    decisions = [(game, move) for game, move in moves if game.player not in match.computers]
    typed = sum(isinstance(move, Score) for _, move in decisions)
    if not any(isinstance(move, Keep) for _, move in decisions):
        return {
            "ready": True,
            "decisions": [],
            "note": say("review.only_typed" if typed else "review.too_soon"),
        }
    found, colours = judge(decisions), settings.colours_of(people)
    notes = [say("review.no_fault")] * (found == []) + [say("review.typed", count=typed)] * (typed > 0)
    return {
        "ready": found is not None,
        "decisions": [
            {
                "name": people[each.game.player],
                "colour": colours[each.game.player],
                "text": mistake_text(each),
            }
            for each in found or ()
        ],
        "note": joined(notes) or None,
    }
