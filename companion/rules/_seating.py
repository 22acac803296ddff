"""The moves that take no turn: joining, leaving, changing names or seats, and adjusting a total."""

from dataclasses import replace

from companion.rules._checks import checked_name, checked_points, shown
from companion.rules._game import (
    MAX_PLAYERS,
    Game,
    IllegalMove,
    changed,
    needs_exactly,
    newcomer,
    placings,
    still_to_play,
    turn_ended,
    with_player,
    won,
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
        last_round=game.last_round and (*game.last_round, who),
        turns=(*game.turns, 0) if game.turns and who == len(players) else game.turns,
    )


def leave(game: Game, who: int) -> Game:
    check_seated(game, who)
    if len(game.seats) == 1:
        raise IllegalMove(say("illegal.last_player"))
    seats = tuple(seat for seat in game.seats if seat != who)
    without = changed(game, seats=seats)
    if not _anyone_at_target(without):
        game = changed(game, last_round=None)  # a last round leaves with the one who started it
    if still_to_play(game) == (who,):
        return won(without, placings(without)[0], "void")
    if who == game.player:
        game = turn_ended(game, "void", game._left)
    if who == game._starter:
        game = changed(game, _starter=seats[game.seats.index(who) % len(seats)])
    waiting = game.last_round and tuple(seat for seat in game.last_round if seat != who)
    return changed(game, seats=seats, last_round=waiting)


def rename(game: Game, who: int, name: str) -> Game:
    check_seated(game, who)
    return with_player(game, who, replace(game.players[who], name=checked_name(name)))


def reseat(game: Game, seats: tuple[int, ...]) -> Game:
    for who in seats:
        check_seated(game, who)
    if sorted(seats) != sorted(game.seats):
        raise IllegalMove("The new seats must name each player at the table once.")
    return changed(game, seats=seats)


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
    return game if _anyone_at_target(game) else changed(game, last_round=None)


def _anyone_at_target(game: Game) -> bool:
    return any(game.players[seat].total >= game.rules.target for seat in game.seats)
