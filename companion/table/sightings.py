"""A throw from the camera or a file, as the table writes it down."""

import hashlib

from companion.records.record import Line, Seen, SeenDie
from companion.records.sheet import Sheet
from companion.referee.odd import odd_die
from companion.rules import Move, Roll
from companion.rules._checks import MAX_DICE
from companion.rules._file import opened, played
from companion.vision.results import Throw


def from_camera(sheet: Sheet, number: int, throw: Throw) -> tuple[Seen, dict[str, bytes]]:
    """The throw, and the pictures of its dice by key."""
    dice, crops, has_odd = [], {}, sheet.game.rules.odd_die
    for die in throw.dice[:MAX_DICE]:
        key = hashlib.sha256(die.crop).hexdigest()[:20] if die.crop else None
        if key:
            crops[key] = die.crop
        lightness, a, b = (round(float(part), 1) for part in die.colour)
        colour = (lightness, a, b) if has_odd else None
        value = int(die.value)
        dice.append(SeenDie(value, bool(die.sure), int(die.runner_up), colour, key, value, bool(die.cocked)))
    seen = Seen(
        id=number,
        dice=tuple(dice),
        odd=odd_die(sheet, [die.colour for die in dice if die.colour]) if has_odd else None,
        sure=bool(throw.rolled),
        stayed=tuple(map(int, throw.stayed)),
        lying=None if throw.lying is None else int(throw.lying),
        side=None if throw.side is None else round(float(throw.side), 1),
        lifted=tuple(map(int, throw.lifted)),
    )
    return seen, crops


def from_file(text: bytes) -> Sheet:
    """Raises `GameFileError`."""
    start, moves = opened(text)
    return Sheet(start, (_line(n + 1, move) for n, (move, _) in enumerate(played(start, moves))))


def _line(number: int, move: Move) -> Line:
    if not isinstance(move, Roll):
        return Line(move)
    odd = None if move.odd is None else move.dice.index(move.odd)
    return Line(move, seen=Seen(number, tuple(map(SeenDie, move.dice)), odd))
