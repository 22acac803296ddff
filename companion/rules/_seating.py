"""The moves that take no turn: who sits where, who is open, adjusting a total, and ending early."""

from dataclasses import replace

from companion.rules._checks import checked_name, checked_points, shown
from companion.rules._endings import cut_short, played_out, turn_ended, without
from companion.rules._game import (
    MAX_PLAYERS,
    Game,
    IllegalMove,
    changed,
    highest_total,
    newcomer,
    rest_of_round,
    round_after,
    seats_from,
    starter,
    still_to_play,
    with_player,
)
from companion.rules._house import finish_of
from companion.rules._options import MAX_POINTS
from companion.rules._position import end_refusal, in_turn, last_round_was_called, nobody_has_played
from companion.words import say

_MAX_EVER = 50  # players over a whole game: those who have gone stay on the sheet


def check_seated(game: Game, who: object) -> None:
    if type(who) is not int or who not in game.seats:
        raise IllegalMove(f"There is no player {shown(who)} at the table; players count from 0.")


def join(game: Game, name: str) -> Game:
    """The player takes the last seat, and has a turn in any last round."""
    player = newcomer(game.rules, name)
    returning = [
        who for who, other in enumerate(game.players) if who not in game.seats and other.name == player.name
    ]
    who = returning[0] if returning else len(game.players)
    if len(game.seats) == MAX_PLAYERS or who == _MAX_EVER:
        raise IllegalMove(say("illegal.full", most=MAX_PLAYERS, ever=_MAX_EVER))
    seated = changed(
        game,
        seats=(*game.seats, who),
        next_seats=_extended(game.next_seats, who),
        _after_target=_extended(game._after_target, who),
        _after_call=_extended(game._after_call, who),
    )
    if returning:
        return seated
    return changed(seated, players=(*game.players, player), turns=(*game.turns, 0) if game.turns else ())


def _extended(players: tuple[int, ...] | None, who: int) -> tuple[int, ...] | None:
    return None if players is None else (*players, who)


def leave(game: Game, who: int) -> Game:
    check_seated(game, who)
    if len(game.seats) == 1:
        raise IllegalMove(say("illegal.last_player"))
    leaving = _ready_to_leave(game, who)
    if still_to_play(leaving) == (who,):
        return played_out(_unseated(leaving, who), "void")
    if who == game.player:
        return _unseated(turn_ended(leaving, "void", game._last_bank), who)
    return _unseated(leaving, who)


def _ready_to_leave(game: Game, who: int) -> Game:
    """The player is still seated, but no round depends on them any more."""
    anyone_else_at_target = highest_total(_unseated(game, who)) >= game.rules.target
    return changed(
        game,
        next_seats=without(game.next_seats, who),
        _starter=seats_from(game.seats, who)[1] if who == starter(game) else game._starter,
        _after_target=game._after_target if anyone_else_at_target else None,
    )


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
    if game.player != starter(game) or in_turn(game):
        return waiting

    # Nobody has thrown in this round, so it is played in the new order.
    order = round_after(waiting, last_to_play=game._previous_player)
    return changed(
        game,
        seats=seats,
        next_seats=None,
        player=next(who for who in order if who in still_to_play(game)),
        _starter=None if nobody_has_played(game) else order[0],
    )


def _check_order(game: Game, seats: tuple[int, ...]) -> None:
    for who in seats:
        check_seated(game, who)
    if sorted(seats) != sorted(game.seats):
        raise IllegalMove("The new seats must name each player at the table once.")


def make_open(game: Game, who: int) -> Game:
    check_seated(game, who)
    return with_player(game, who, replace(game.players[who], open=True))


def adjust(game: Game, who: int, points: int) -> Game:
    check_seated(game, who)
    rules = game.rules
    player = game.players[who]
    total = player.total + checked_points(say("what.adjustment"), points, -MAX_POINTS)
    # Under an exact finish the points in hand count too, or a bank could pass the target.
    in_hand = game.turn_points if who == game.player and finish_of(rules) == "exact" else 0
    if points > 0 and not rules.rounds and total + in_hand >= rules.target:
        raise IllegalMove(say("illegal.adjustment", name=player.name, total=rules.target))
    adjusted = with_player(game, who, replace(player, total=total if rules.below_zero else max(0, total)))
    if highest_total(adjusted) < rules.target:
        return changed(adjusted, _after_target=None)  # this calls off a last round that the target began
    return adjusted


def end(game: Game, when: object) -> Game:
    if when not in ("now", "round"):
        raise IllegalMove(f'"end" must be "now" or "round", not {shown(when)}.')
    if refusal := end_refusal(game):
        raise IllegalMove(refusal)
    if when == "now":
        return cut_short(game, "void" if in_turn(game) else None)
    if last_round_was_called(game):
        return game
    return changed(game, _after_call=rest_of_round(game))
