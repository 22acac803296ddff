"""The throws that may come next on a sheet, for players who type their dice."""

from collections.abc import Iterator

from companion.referee.following import first_open
from companion.referee.ruling import Ruling
from companion.referee.sheet import after_line
from companion.referee.ways import Way, scores_leaving_dice, ways
from companion.rules import Game, Score, play


def games_ahead(ruling: Ruling) -> Iterator[Game]:
    """The game as it stands and then, after a typed score that did not say which dice it left, each other
    game that it may be: the same, but with a roll-on of so many dice on offer."""
    sheet = ruling.sheet
    yield sheet.game
    open_from = first_open(ruling.evidence)
    if not ruling.settled <= open_from < len(ruling.evidence) or sheet.rolling_on:
        return
    tap = ruling.evidence[open_from]
    index = next((n for n in reversed(range(len(sheet.lines))) if sheet.lines[n].piece == tap.id), None)
    score = None if index is None else sheet.lines[index].move
    if index is None or not isinstance(score, Score) or sheet.lines[index].fault:
        return
    for other in scores_leaving_dice(sheet.games[index], score):
        game = play(sheet.games[index], other)
        for line in sheet.lines[index + 1 :]:
            game = after_line(game, line)
        if game.roll_on and game.roll_on != sheet.game.roll_on:
            yield game


def ways_ahead(ruling: Ruling, count: int) -> Iterator[Way]:
    """Each way to a next throw of `count` dice that keeps to the taps so far, the usual one first."""
    game, *others = games_ahead(ruling)
    if game.winner is not None:
        return
    for way in ways(game, count):
        if way.kind == "roll_on" or not ruling.sheet.rolling_on:
            yield way
    if count < game.rules.dice:
        for other in others:
            yield from ways(other, count)
