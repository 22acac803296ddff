"""What the house rules add to the table's screen."""

from collections.abc import Iterator

from companion.records import Match, own_score, summary
from companion.rules import Game
from companion.rules.internal import (
    bust_penalty,
    joining_points,
    needs_exactly,
    third_bust_is_next,
    three_pairs_points,
)
from companion.table.live import Live
from companion.words import say


def notes(live: Live, match: Match) -> Iterator[str]:
    game = match.ruling.sheet.game
    if game.winner is None:
        yield from _rule_notes(game)
    elif plays_for_score(game):
        yield beside_the_best(live, match)


def plays_for_score(game: Game) -> bool:
    """One player and fixed rounds: there is nobody to beat but oneself."""
    return len(game.players) == 1 and bool(game.turns)


def round_of(game: Game) -> int:
    """In a game of fixed rounds, which of their turns the player is in."""
    return game.turns[game.player] + 1


def beside_the_best(live: Live, match: Match) -> str:
    """Among the player's other finished games alone under the same rules."""
    game = match.ruling.sheet.game
    name = match.people[0]
    score = own_score(summary(match), name, game.rules)
    others = (
        own_score(other, name, game.rules) for number, _, other in live.summaries() if number != match.number
    )
    best = max((other for other in others if other is not None), default=None)
    if best is None or score is None:
        return say("note.first_score")
    return say("note.new_best" if score > best else "note.best", points=best)


def _rule_notes(game: Game) -> Iterator[str]:
    rules, player = game.rules, game.players[game.player]
    if game.turns:
        yield say("note.round", round=round_of(game), rounds=rules.rounds)
    if rules.three_pairs and rules.three_pairs_rise:
        yield say("note.three_pairs", points=three_pairs_points(rules, game.pairs_step))
    if game.to_beat is not None:
        yield say("note.last_round", points=game.to_beat)
    if (need := needs_exactly(game, game.player)) is not None:
        yield say("note.exactly", name=player.name, points=need - game.turn_points)
    if third_bust_is_next(game, game.player):
        yield say("note.third_bust", bust=rules.bust_word, name=player.name, points=rules.three_busts)
    if game.thrown:
        return
    for face, count in game.alike:
        if points := joining_points(rules, face, count, 1):
            yield say("note.alike", face=face, points=points)
    blank = bust_penalty(game, all_dice=True) - bust_penalty(game)
    if blank and game.dice_to_roll == rules.dice:
        yield say("note.blank", bust=rules.bust_word, count=rules.dice, points=blank)
