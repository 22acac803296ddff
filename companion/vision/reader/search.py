"""Where the dice are: which scales are searched, and which finds are believed."""

import math
import statistics
from collections.abc import Callable, Iterable
from typing import NamedTuple

from companion.vision.frames import Frame
from companion.vision.reader.lessons import Hint, Lessons
from companion.vision.reader.likeness import body_colour
from companion.vision.reader.networks import (
    NOT_A_DIE,
    Look,
    Spot,
    classify,
    cut_out,
    find,
    look_closer,
    pooled,
    study,
)

_PIXELS = 150_000  # the first search shrinks or enlarges a picture to this; the time goes with it
_COARSE = 0.28  # a further scale for close-ups, as a multiple of the first
_FINE = 1.7  # and one for tiny dice
_BEST_EDGE = 20  # pixels: dice of a known size are searched at this; smaller ones are found less surely
_SMALL_EDGE = 13  # with dice below this, a search has probably missed some
_MOST_SPOTS = 80  # bounds the time on a picture full of dots
_APART = 0.55  # edges between the centres of two top faces, at the least

_HOPELESS = 0.06  # a find with less belief is not worth a closer look
_CLEAR = 0.7  # a find with more belief, and a plain face, needs no closer look
_SOLID = 0.55  # a find with more belief is a die, whatever else is in the picture
_ALONE = 0.4  # the belief that a find needs when the picture has no solid one
_SAME_SIZE = 0.45  # the belief that a find needs when it has the size of a solid one
_SAME_SET = 0.16  # the belief that a find needs when it has the size and colour of a solid one
_LOGO = 0.7  # the finder's score that is enough for such a find, whatever the classifier says
_FAINT = 0.3  # the finder's score at which a find that is not believed may yet be a cocked die
_COLOUR_SPREAD = 18  # CIE Lab
_SIZE_SPREAD = 1.3  # dice in one tray differ in size by no more


class Find(NamedTuple):
    spot: Spot
    crop: Frame
    look: Look
    hint: Hint | None = None

    @property
    def belief(self) -> float:
        """That this is a die, by both networks, or by the finder and the table's lessons."""
        if self.hint and self.hint.rival is None:
            return 0.0 if self.hint.value == NOT_A_DIE else self.spot.score
        return self.spot.score * (1 - float(self.look.probabilities[NOT_A_DIE]))

    @property
    def solid(self) -> bool:
        return self.belief > _SOLID


def search(
    image: Frame, edge: float | None, expected: int, lessons: Lessons | None, wanted: Callable[[Spot], bool]
) -> tuple[list[Find], list[Find]]:
    """The dice, and the faint finds of their size. Only `wanted` spots are looked at."""

    def spots_at(scale: float) -> list[Spot]:
        return [spot for spot in find(image, scale) if wanted(spot)]

    usual = math.sqrt(_PIXELS / (image.shape[0] * image.shape[1]))
    scale = min(_BEST_EDGE / edge, usual * _FINE) if edge else usual
    spots = spots_at(scale)
    if not edge:
        spots += spots_at(scale * _COARSE)
    finds = _examined(image, spots, [], lessons)
    dice = _believed(finds)
    if len(dice) < expected or (not edge and _may_be_too_small(dice, scale)):
        finds = _examined(image, spots_at(min(scale, usual) * _FINE), finds, lessons)
        dice = _believed(finds)
    return dice, _faint(finds, dice, edge)


def _faint(finds: list[Find], dice: list[Find], edge: float | None) -> list[Find]:
    """The finds that were not believed, but have the dice's size and lie clear of them."""
    edges = [die.spot.edge for die in dice if die.solid]
    if edge:
        edges.append(edge)
    return [
        find
        for find in finds
        if find.spot.score > _FAINT
        and find.belief > _HOPELESS
        and any(_same_size(find, each) for each in edges)
        and _clear_of(find.spot, (die.spot for die in dice))
    ]


def _may_be_too_small(dice: list[Find], scale: float) -> bool:
    edges = [die.spot.edge * scale for die in dice if die.solid]
    return not edges or statistics.median(edges) < _SMALL_EDGE


def _same_size(find: Find, edge: float) -> bool:
    return 1 / _SIZE_SPREAD < find.spot.edge / edge < _SIZE_SPREAD


def _clear_of(spot: Spot, others: Iterable[Spot]) -> bool:
    return all(math.hypot(spot.x - o.x, spot.y - o.y) > _APART * max(spot.edge, o.edge) for o in others)


def _examined(image: Frame, spots: list[Spot], known: list[Find], lessons: Lessons | None) -> list[Find]:
    """The finds so far, and those of `spots` that could add to them."""
    settled = [find.spot for find in known if find.solid and find.look.plain]
    fresh: list[Spot] = []
    for spot in sorted(spots, reverse=True):
        # A find of another size is no duplicate: one of the two may be a pip, or a whole cluster.
        rivals = [other for other in fresh if other.score > _SOLID or 0.6 < other.edge / spot.edge < 1.7]
        if len(fresh) < _MOST_SPOTS and _clear_of(spot, settled + rivals):
            fresh.append(spot)
    crops = [cut_out(image, spot) for spot in fresh]
    return known + [_considered(image, find, lessons) for find in map(Find, fresh, crops, classify(crops))]


def _considered(image: Frame, find: Find, lessons: Lessons | None) -> Find:
    if find.belief > _HOPELESS and not (find.belief > _CLEAR and find.look.plain):
        spot = look_closer(image, find.spot)
        crop = cut_out(image, spot)
        find = Find(spot, crop, pooled(*classify([crop]), find.look))
    if not find.look.plain and find.belief > _HOPELESS:
        find = find._replace(look=study(find.crop, find.look))
    if lessons and find.spot.score > _ALONE:
        find = find._replace(hint=lessons.hint(find.crop, find.look))
    return find


def _believed(finds: list[Find]) -> list[Find]:
    """Solid finds, and weaker ones of about their size."""
    distinct: list[Find] = []
    for candidate in sorted(finds, key=lambda find: -find.belief):
        if _clear_of(candidate.spot, (other.spot for other in distinct)):
            distinct.append(candidate)
    solid = [(find.spot.edge, body_colour(find.crop)) for find in distinct if find.solid]
    return [find for find in distinct if find.solid or _fits_in(find, solid)]


def _fits_in(find: Find, solid: list[tuple[float, tuple[float, float, float]]]) -> bool:
    """The more that a weak find resembles the solid ones, given by edge and colour, the less it needs."""
    if not solid:
        return find.belief > _ALONE
    colours = [colour for edge, colour in solid if _same_size(find, edge)]
    own = body_colour(find.crop)
    if any(math.dist(own, colour) < _COLOUR_SPREAD for colour in colours):
        # The classifier knows only pips, so for a face with a logo the finder's word must do.
        return find.belief > _SAME_SET or (find.spot.score > _LOGO and not find.hint)
    return bool(colours) and find.belief > _SAME_SIZE
