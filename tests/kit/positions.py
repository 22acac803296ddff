from dataclasses import replace

from companion.rules import Keep, Player, Roll, new_game, play


def position(rules, *totals, busts=0):
    """The first player's turn. A total of None is a player who is not open."""
    players = tuple(
        Player(name, total or 0, total is not None) for name, total in zip("ABCD", totals, strict=False)
    )
    game = new_game([player.name for player in players], rules)
    return replace(game, players=(replace(players[0], busts=busts), *players[1:]))


def after(game, *moves):
    """A string such as "156634" is a throw, and "k15" a keep."""
    for move in moves:
        if isinstance(move, str):
            move = Keep(move[1:]) if move[0] == "k" else Roll(move)
        game = play(game, move)
    return game
