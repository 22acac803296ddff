"""A bank that is shown because the dice were passed on, before a throw or a tap has proved it."""

from companion.records import Match
from companion.referee import banks
from companion.rules import Game
from companion.rules.internal import name_of
from companion.table.views.calls import Words
from companion.table.views.shapes import ProvisionalBank
from companion.words import say


def provisional_bank(game: Game, match: Match) -> ProvisionalBank | None:
    """None where the turn cannot be banked, or no person takes the dice next."""
    bank = next(banks(game), None)
    if bank is None or game.next_player == game.player or game.next_player in match.computers:
        return None
    after = bank.game
    if after.winner is not None:
        headline = say("provisional.ends", points=bank.points)
    elif after.roll_on:
        headline = say("provisional.offer", name=name_of(after), count=after.roll_on.dice)
    else:
        headline = say("headline.to_throw", name=name_of(after), count=after.dice_to_roll)
    return {
        "points": bank.points,
        "next_player": game.player if after.winner is not None else after.player,
        "headline": headline,
    }


def provisional_words(game: Game, bank: ProvisionalBank) -> Words:
    """Its brief words are those of the real bank, which the caller then does not repeat."""
    name, points = name_of(game), bank["points"]
    if bank["next_player"] == game.player:  # the bank would end the game, so no throw will come to prove it
        return Words("offer", bank["headline"], bank["headline"])
    text = say("call.provisional", name=name, points=points)
    return Words("provisional", text, say("brief.bank", name=name, points=points))
