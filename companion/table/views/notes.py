"""What the house rules add to the table's screen."""

from collections.abc import Iterator

from companion.records import Match, scores_alone
from companion.rules import Game
from companion.rules.internal import (
    bust_penalty,
    joining_points,
    name_of,
    needs_exactly,
    next_round,
    third_bust_is_next,
    three_pairs_points,
)
from companion.table.live import Live
from companion.text import joined, listed
from companion.words import say


def notes(live: Live, match: Match) -> Iterator[str]:
    game = live.lineup(match).named_game(match.ruling.sheet.game)
    if game.winner is None:
        yield from _rule_notes(game)
    elif plays_for_score(game):
        yield _beside_the_best(live, match)


def seat_note(game: Game, seat: int) -> str:
    """What stands under a player's name on the scoreboard."""
    if game.winner is not None:
        return ""
    player, rules, parts = game.players[seat], game.rules, []
    if not player.open:
        parts.append(say("seat.not_down", points=rules.opening))
    elif (need := needs_exactly(game, seat)) is not None:
        parts.append(say("seat.exactly", points=need))
    if rules.three_busts and player.busts:
        parts.append(say("seat.busts", bust=rules.bust_word, count=player.busts))
    if game.last_round and seat in game.last_round:
        parts.append(say("seat.last_turn"))
    return joined(parts, " · ")


def next_order(game: Game) -> str:
    """For a change of seats that waits for the next round."""
    return say("note.next_seats", names=listed(name_of(game, who) for who in next_round(game)))


def plays_for_score(game: Game) -> bool:
    """One player and fixed rounds: there is nobody to beat but oneself."""
    return len(game.players) == 1 and bool(game.turns)


def round_of(game: Game) -> int:
    """In a game of fixed rounds, which of their turns the player is in."""
    return game.turns[game.player] + 1


def _beside_the_best(live: Live, match: Match) -> str:
    """Among the player's other finished games alone under the same rules."""
    score, best = scores_alone(live.summaries(), match.number)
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
    if game.next_seats:
        yield next_order(game)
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
