"""A throw as the page draws it: its dice, and every legal keep."""

from typing import Any

from companion.referee import Line, Ruling, SeenDie, Sighting
from companion.rules import Game, Keep, LegalKeep
from companion.rules.internal import dice_left, lands, overshoots


def sighting_of(ruling: Ruling, throw: int) -> Sighting:
    return next(
        piece for piece in reversed(ruling.evidence) if piece.id == throw and isinstance(piece, Sighting)
    )


def loose_throw(ruling: Ruling, line: Line, chosen: Keep | None = None) -> dict[str, Any]:
    """One that does not count, or not for sure."""
    sighting = sighting_of(ruling, line.piece)
    seen = {die.key: die for die in sighting.dice}
    return {
        "id": line.piece,
        "player": None,
        "live": False,
        "bust": False,
        "missed": line.inferred,
        "on_screen": sighting.on_screen,
        "dice": _dice(line, seen, chosen),
        "keeps": [],
    }


def throw_view(ruling: Ruling, index: int) -> dict[str, Any]:
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    if line.move is None:
        return loose_throw(ruling, line)
    game, chosen = sheet.games[index + 1], sheet.keep_after(index)
    sizes = [len(keep.dice) for keep in game.keeps]
    later = range(index, len(sheet.lines))
    return loose_throw(ruling, line, chosen) | {
        "player": sheet.before(index).player,
        "live": not any(
            sheet.ending(n) or (n > index and sheet.lines[n].dice and sheet.lines[n].move) for n in later
        ),
        "bust": sheet.ending(index) in ("bust", "overshoot"),
        "keeps": [
            _keep(game, keep, chosen) | {"top": sizes.index(sizes[n]) == n}
            for n, keep in enumerate(game.keeps)
        ],
    }


def _dice(line: Line, seen: dict[int, SeenDie], chosen: Keep | None) -> list[dict[str, Any]]:
    plain = list(chosen.dice) if chosen else []
    if chosen and chosen.odd:
        plain.remove(chosen.odd)
    dice = []
    for die in line.dice:
        kept = bool(chosen and chosen.odd) if die.odd else die.face in plain
        if kept and not die.odd:
            plain.remove(die.face)
        sight = None if die.key is None else seen.get(die.key)
        sure, crop = (sight.sure, sight.crop) if sight else (False, None)
        dice.append(
            {"key": die.key, "value": die.face, "sure": sure, "odd": die.odd, "kept": kept, "crop": crop}
        )
    return dice


def _keep(game: Game, keep: LegalKeep, chosen: Keep | None) -> dict[str, Any]:
    return {
        "dice": list(keep.dice),
        "odd": keep.odd,
        "points": keep.points,
        "chosen": chosen is not None and (tuple(sorted(chosen.dice)), chosen.odd) == (keep.dice, keep.odd),
        "left": dice_left(game, keep) or game.rules.dice,
        "overshoots": overshoots(game, keep.points),
        "wins": lands(game, keep.points),
    }
