"""A few moves under the rules alone, with no table."""

from companion.rules import Roll, Rules, new_game, play

BUST = Roll([2, 2, 3, 3, 4, 6])


def after(*moves, players="ABC", game=None, **rules):
    """The moves played on from `game`, or else from a new one."""
    game = game or new_game(list(players), Rules(**rules))
    for move in moves:
        game = play(game, move)
    return game


def totals(game):
    return [player.total for player in game.players]
