"""The moves that take no turn: who sits where, who is open, adjusting a total, and ending early."""

from dataclasses import replace

from companion.rules._checks import checked_name, checked_points, shown
from companion.rules._game import (
    MAX_PLAYERS,
    Game,
    IllegalMove,
    changed,
    end_refusal,
    ended_early,
    in_turn,
    last_round_was_called,
    needs_exactly,
    newcomer,
    played_out,
    rest_of_round,
    seats_from,
    starter,
    still_to_play,
    turn_ended,
    with_next_seats,
    with_player,
    without,
)
from companion.rules._options import MAX_POINTS
from companion.words import say

MAX_EVER = 50  # those who left stay on the sheet


def check_seated(game: Game, who: object) -> None:
    if type(who) is not int or who not in game.seats:
        raise IllegalMove(f"There is no player {shown(who)} at the table; players count from 0.")


def join(game: Game, name: str) -> Game:
    player, players = newcomer(game.rules, name), game.players
    back = (n for n, old in enumerate(players) if n not in game.seats and old.name == player.name)
    who = next(back, len(players))
    if len(game.seats) == MAX_PLAYERS or who == MAX_EVER:
        raise IllegalMove(say("illegal.full", most=MAX_PLAYERS, ever=MAX_EVER))
    return changed(
        game,
        players=players if who < len(players) else (*players, player),
        seats=(*game.seats, who),
        next_seats=game.next_seats and (*game.next_seats, who),
        _after_target=game._after_target and (*game._after_target, who),
        _after_call=game._after_call and (*game._after_call, who),
        turns=(*game.turns, 0) if game.turns and who == len(players) else game.turns,
    )


def leave(game: Game, who: int) -> Game:
    check_seated(game, who)
    if len(game.seats) == 1:
        raise IllegalMove(say("illegal.last_player"))
    if not _anyone_at_target(_unseated(game, who)):
        game = changed(game, _after_target=None)  # a last round leaves with the one who started it
    if still_to_play(game) == (who,):
        return played_out(_unseated(game, who), "void")
    if who == starter(game):
        game = changed(game, _starter=seats_from(game.seats, who)[1])
    game = changed(game, next_seats=without(game.next_seats, who))
    if who == game.player:
        game = turn_ended(game, "void", game._left)
    return _unseated(game, who)


def _unseated(game: Game, who: int) -> Game:
    seats = without(game.seats, who)
    return changed(
        game,
        seats=seats,
        next_seats=None if game.next_seats == seats else game.next_seats,
        _after_target=without(game._after_target, who),
        _after_call=without(game._after_call, who),
    )


def rename(game: Game, who: int, name: str) -> Game:
    check_seated(game, who)
    return with_player(game, who, replace(game.players[who], name=checked_name(name)))


def reseat(game: Game, seats: tuple[int, ...]) -> Game:
    _check_order(game, seats)
    return changed(game, seats=seats, next_seats=None)


def reseat_next_round(game: Game, seats: tuple[int, ...]) -> Game:
    _check_order(game, seats)
    waiting = changed(game, next_seats=None if seats == game.seats else seats)
    if game.player == starter(game) and not in_turn(game):  # the next round is the one about to begin
        return with_next_seats(waiting, last_to_play=game._previous_player)
    return waiting


def _check_order(game: Game, seats: tuple[int, ...]) -> None:
    for who in seats:
        check_seated(game, who)
    if sorted(seats) != sorted(game.seats):
        raise IllegalMove("The new seats must name each player at the table once.")


def make_open(game: Game, who: int) -> Game:
    check_seated(game, who)
    return with_player(game, who, replace(game.players[who], open=True))


def end(game: Game, when: object) -> Game:
    if when not in ("now", "round"):
        raise IllegalMove(f'"end" must be "now" or "round", not {shown(when)}.')
    if refusal := end_refusal(game):
        raise IllegalMove(refusal)
    if when == "now":
        return ended_early(game, "void" if in_turn(game) else None)
    return game if last_round_was_called(game) else changed(game, _after_call=rest_of_round(game))


def adjust(game: Game, who: int, points: int) -> Game:
    check_seated(game, who)
    rules, player = game.rules, game.players[who]
    total = player.total + checked_points(say("what.adjustment"), points, -MAX_POINTS)
    # Under an exact finish the points in hand count too, or a bank could pass the target.
    in_hand = game.turn_points if who == game.player and needs_exactly(game, who) else 0
    if points > 0 and not rules.rounds and total + in_hand >= rules.target:
        name, target = player.name, rules.target
        raise IllegalMove(say("illegal.adjustment", name=name, total=target))
    game = with_player(game, who, replace(player, total=total if rules.below_zero else max(0, total)))
    return game if _anyone_at_target(game) else changed(game, _after_target=None)


def _anyone_at_target(game: Game) -> bool:
    return any(game.players[seat].total >= game.rules.target for seat in game.seats)
