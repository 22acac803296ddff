"""Guesses for dice that nobody saw, so that play can go on until players say what they showed."""

from collections import Counter
from collections.abc import Iterator

from companion.referee import costs
from companion.referee.sheet import LineDie
from companion.referee.ways import Way, ways
from companion.rules import Game

_BLANK_FACES = (2, 3, 4, 6)
_BLANKS = _BLANK_FACES * 2  # the most dice that can score nothing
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
    blank, *other_blanks = sorted(_BLANK_FACES, key=lambda face: shown[face])[:count]
    scoring = [1, 5, *(face for face, alike in shown.items() if alike >= 2)]
    is_odd = has_odd and not any(die.odd for die in seen)
    for face in dict.fromkeys([blank, *scoring]):
        cost = 0.0 if face == blank else costs.UNSEEN_DIE_SCORES
        yield cost, (*seen, LineDie(face, odd=is_odd), *map(LineDie, other_blanks))


def missed_throws(game: Game, next_count: int) -> Iterator[tuple[Way, tuple[LineDie, ...], float]]:
    """Throws that could have come between now and one of `next_count` dice.

    For each: the way to it, its dice, and the probability of such a throw.
    """
    for count in range(1, game.rules.dice + 1):
        best_of_each_kind: dict[str, Way] = {}
        for way in ways(game, count, banks_tried=1):
            best_of_each_kind.setdefault(way.kind, way)
        for faces, probability in _stand_in_faces(count, next_count, game.rules.dice):
            for way in best_of_each_kind.values():
                dice = [LineDie(face) for face in faces[:-1]]
                dice.append(LineDie(faces[-1], odd=way.has_odd))
                yield way, tuple(dice), probability


def _stand_in_faces(count: int, next_count: int, all_dice: int) -> Iterator[tuple[tuple[int, ...], float]]:
    if next_count == all_dice:
        kept_counts = sorted({0, 1, count})  # a bust, a bank or hot dice
    elif count > next_count:
        kept_counts = [count - next_count]
    else:
        return
    for kept in kept_counts:
        if kept in _KEPT:
            scoring, probability = _KEPT[kept]
            blanks = [face for face in _BLANKS if face not in scoring][: count - kept]
            if kept + len(blanks) == count:
                yield (*scoring, *blanks), probability
