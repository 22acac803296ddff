"""Players joining, leaving, changing names and changing seats."""

from dataclasses import replace

from companion.rules._checks import checked_word, shown
from companion.rules._game import (
    MAX_PLAYERS,
    Game,
    IllegalMove,
    changed,
    newcomer,
    turn_ended,
    with_player,
    won,
)

MAX_EVER = 50  # those who left stay on the sheet


def check_seated(game: Game, who: object) -> None:
    if type(who) is not int or who not in game.seats:
        raise IllegalMove(f"There is no player {shown(who)} at the table; players count from 0.")


def join(game: Game, name: str) -> Game:
    player, players = newcomer(game.rules, name), game.players
    back = (n for n, old in enumerate(players) if n not in game.seats and old.name == player.name)
    who = next(back, len(players))
    if len(game.seats) == MAX_PLAYERS or who == MAX_EVER:
        raise IllegalMove(f"The table is full: it seats {MAX_PLAYERS}, and {MAX_EVER} over a whole game.")
    return changed(
        game,
        players=players if who < len(players) else (*players, player),
        seats=(*game.seats, who),
        last_round=game.last_round and (*game.last_round, who),
    )


def leave(game: Game, who: int) -> Game:
    check_seated(game, who)
    if len(game.seats) == 1:
        raise IllegalMove("The last player cannot leave.")
    seats = tuple(seat for seat in game.seats if seat != who)
    leader = max(seats, key=lambda seat: game.players[seat].total)
    if game.players[leader].total < game.rules.target:
        game = changed(game, last_round=None)  # a last round leaves with the one who started it
    if game.last_round == (who,):
        return won(changed(game, seats=seats), leader, "void")
    if who == game.player:
        game = turn_ended(game, "void", game._left)
    waiting = game.last_round and tuple(seat for seat in game.last_round if seat != who)
    return changed(game, seats=seats, last_round=waiting)


def rename(game: Game, who: int, name: str) -> Game:
    check_seated(game, who)
    return with_player(game, who, replace(game.players[who], name=checked_word("A player's name", name)))


def reseat(game: Game, seats: tuple[int, ...]) -> Game:
    for who in seats:
        check_seated(game, who)
    if sorted(seats) != sorted(game.seats):
        raise IllegalMove("The new seats must name each player at the table once.")
    return changed(game, seats=seats)
