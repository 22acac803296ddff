"""Guesses for dice that nobody saw, so that play can go on until players say what they showed."""

from collections import Counter
from collections.abc import Iterator

from companion.referee import costs
from companion.referee.sheet import LineDie
from companion.referee.ways import Way, ways
from companion.rules import Game

_BLANKS = (2, 3, 4, 6, 2, 3, 4, 6)  # the most dice that can score nothing
# By the number of dice kept: modest scoring faces, and roughly how often a throw ends in such a keep.
_KEPT = {
    0: ((), 0.3),
    1: ((1,), 0.4),
    2: ((1, 5), 0.2),
    3: ((1, 5, 5), 0.1),
    4: ((1, 1, 5, 5), 0.05),
    5: ((2, 2, 2, 1, 5), 0.02),
    6: ((2, 2, 2, 1, 5, 5), 0.01),
}


def unseen_dice(
    seen: tuple[LineDie, ...], count: int, has_odd: bool
) -> Iterator[tuple[float, tuple[LineDie, ...]]]:
    """The throw with `count` more dice, and each guess's cost: they score nothing, or one of them scores."""
    if not count:
        yield 0.0, seen
        return
    shown = Counter(die.face for die in seen)
    blanks = sorted(_BLANKS[:4], key=lambda face: shown[face])[:count]
    odd = has_odd and not any(die.odd for die in seen)
    for face in dict.fromkeys([blanks[0], 1, 5, *(face for face, n in shown.items() if n >= 2)]):
        cost = 0.0 if face == blanks[0] else costs.UNSEEN_DIE_SCORES
        yield cost, (*seen, LineDie(face, odd=odd), *map(LineDie, blanks[1:]))


def missed_throws(game: Game, then: int) -> Iterator[tuple[Way, tuple[LineDie, ...], float]]:
    """Throws that could have come between now and one of `then` dice: the way to each, its dice and odds."""
    for count in range(1, game.rules.dice + 1):
        best: dict[str, Way] = {}
        for way in ways(game, count, banks_tried=1):
            best.setdefault(way.kind, way)
        # Before a throw of all the dice it was a bust, a bank or hot dice.
        for kept in {0, 1, count} if then == game.rules.dice else {count - then} - {0}:
            if kept in _KEPT and count - kept <= len(_BLANKS):
                scoring, chance = _KEPT[kept]
                blanks = [face for face in _BLANKS if face not in scoring][: count - kept]
                faces = (*scoring, *blanks)
                for way in best.values() if len(faces) == count else ():
                    odd = count - 1 if way.has_odd else None
                    yield way, tuple(LineDie(face, odd=n == odd) for n, face in enumerate(faces)), chance
