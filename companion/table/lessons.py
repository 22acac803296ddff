"""What the reader can learn from players' corrections."""

from collections.abc import Iterable
from dataclasses import replace

from companion.referee import NOT_THROWN, Piece, SeenDie, Sighting, common_start


def changed_lessons(old: tuple[Piece, ...], new: tuple[Piece, ...]) -> dict[str, int | None]:
    """By a die's picture: its true face, 0 for no die, or None where a lesson is taken back."""
    same = common_start(old, new)
    before, after = _lessons(old[same:]), _lessons(new[same:])
    return {crop: after.get(crop) for crop in before | after if before.get(crop) != after.get(crop)}


def _lessons(evidence: Iterable[Piece]) -> dict[str, int]:
    dice = (die for piece in evidence if isinstance(piece, Sighting) for die in piece.dice)
    return {die.crop: die.stated for die in dice if die.crop and die.stated is not None and _teaches(die)}


def _teaches(die: SeenDie) -> bool:
    if die.stated == NOT_THROWN:  # if it plainly is a die, it only was not thrown
        return not replace(die, doubt=0.0, cocked=False).sure
    return not die.cocked and (die.stated != die.face or not replace(die, stated=None).sure)
