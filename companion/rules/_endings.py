"""The end of a turn, and of the game."""

from companion.rules._game import (
    Ending,
    Game,
    Offer,
    changed,
    due_a_turn,
    must_take_lead,
    next_round,
    rest_of_round,
    starter,
    still_to_play,
)
from companion.rules._position import placings


def turn_ended(game: Game, how: Ending | None, bank: tuple[int, Offer] | None = None) -> Game:
    """The start of the next turn, or the end of a game in which nobody has one to come.

    `bank` is who banked and what they offer, if the next player may roll on.
    """
    counted = _turn_counted(game)
    if not still_to_play(counted):
        return played_out(counted, how)
    player = game.next_player
    if game.next_seats and player not in rest_of_round(game)[1:]:
        counted = changed(counted, seats=game.next_seats, next_seats=None, _starter=next_round(game)[0])
    return _between_turns(counted, player=player, _last_bank=bank, _ending=how)


def played_out(game: Game, how: Ending | None) -> Game:
    """The end of a game in which nobody has a turn to come. The highest total wins."""
    if due_a_turn(game):
        return cut_short(game, how)
    if must_take_lead(game):
        # Only a typed score that the table let stand can draw level here, and then the earlier seat wins.
        return won(game, max(game.seats, key=lambda who: game.players[who].total), how)
    return won(game, placings(game)[0], how)


def cut_short(game: Game, how: Ending | None) -> Game:
    """The end of a game that the table ends early. The highest total wins."""
    return changed(won(game, placings(game)[0], how), ended_early=True)


def won(game: Game, winner: int, how: Ending | None) -> Game:
    return _between_turns(
        game,
        player=winner,
        winner=winner,
        next_seats=None,
        _after_target=None,
        _after_call=None,
        _last_bank=None,
        _ending=how,
    )


def without(players: tuple[int, ...] | None, who: int) -> tuple[int, ...] | None:
    return None if players is None else tuple(other for other in players if other != who)


def _turn_counted(game: Game) -> Game:
    """The same position, noting that its player has had this turn."""
    turns = list(game.turns)
    if turns:
        turns[game.player] += 1
    return changed(
        game,
        turns=tuple(turns),
        _starter=starter(game),
        _previous_player=game.player,
        _after_target=without(game._after_target, game.player),
        _after_call=without(game._after_call, game.player),
    )


def _between_turns(game: Game, **changes: object) -> Game:
    return changed(
        game,
        turn_points=0,
        dice_to_roll=game.rules.dice,
        odd_free=game.rules.odd_die,
        thrown=None,
        keeps=(),
        alike=(),
        _hot=False,
        _rolled_on=0,
        **changes,
    )
