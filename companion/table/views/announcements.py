"""All that the caller may say now, in order: a correction, the latest play, a question, and an offer."""

from collections.abc import Iterator

from companion.referee import Ruling
from companion.rules import Game
from companion.rules.internal import in_turn, name_of
from companion.table.live import Live
from companion.table.views.calls import Words, always, call, calls
from companion.table.views.provisional import provisional_words
from companion.table.views.shapes import Call, GameView, RollOnView
from companion.words import say

CALLED_LINES = 24  # more than a caller could have left to say
# The full call tells of a roll-on before the bank only from these points up, or it would never rest.
WORTH_OFFERING = 300


def announcements(live: Live, ruling: Ruling, view: GameView) -> Iterator[Call]:
    """`view` is complete but for its calls."""
    sheet, news = ruling.sheet, live.news
    now = f"s{live.settings.state}"  # a call with this in its id lasts until the game next changes
    if view["changed"]:
        yield call(now, always("notice", view["changed"]))
    # What a correction or a change of mind rewrote is told in that one notice, and not again throw by throw.
    news_from = min(len(news.before.lines), sheet.latest_throw() or 0) if news.before else 0
    start = max(news.called_from, len(sheet.lines) - CALLED_LINES)
    yield from calls(ruling, start, news_from, view["id"])
    if news.notice:
        yield call(f"n{news.notices}", always("notice", news.notice))
    if question := view["question"]:
        yield call(f"{view['id']}-{question['id']}", always("question", question["text"]))
    if view["provisional"]:
        yield call(now, provisional_words(sheet.game, view["provisional"]))
    if prompt := _prompt(sheet.game, view):
        yield call(f"{now}.{news.gaps}", prompt)


def _prompt(game: Game, view: GameView) -> Words | None:
    """What is open now, said after what has happened."""
    offer = view["roll_on"]
    if view["confirm"]:
        return always("notice", view["confirm"])
    if game.winner is not None and view["notes"]:
        return always("notice", view["notes"][0])
    if view["bank"]["wins"] and not view["provisional"]:
        return always("offer", say("call.can_win", name=name_of(game), points=view["bank"]["points"]))
    if offer and (offer["banked"] or view["provisional"]):
        return _offer_words(name_of(game, offer["player"]), offer)
    if offer and offer["points"] >= WORTH_OFFERING:
        name = name_of(game, offer["player"])
        return Words("offer", say("call.early_offer", name=name, points=offer["points"], count=offer["dice"]))
    if game.winner is None and not in_turn(game):
        return Words("offer", say("call.to_throw", name=name_of(game)))
    return None


def _offer_words(name: str, offer: RollOnView) -> Words:
    if offer["action"] is None:
        return Words("offer", say("call.takes_offer", name=name, points=offer["points"], count=offer["dice"]))
    text = say("call.offer", name=name, points=offer["points"], count=offer["dice"])
    return Words("offer", text, say("brief.offer", name=name))
