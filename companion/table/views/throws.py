"""A throw as the page draws it: its dice, the groups that score, and every legal keep."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.referee import Line, LineDie, Ruling, SeenDie, Sheet, best_keep
from companion.rules import Game, Keep, LegalKeep
from companion.rules.internal import dice_next, lands, overshoots
from companion.table.draft import sighting_in
from companion.table.views.shapes import DieView, GroupView, KeepView, ThrowView


def loose_throw(ruling: Ruling, line: Line, chosen: Keep | None = None) -> ThrowView:
    """One that does not count, or not for sure."""
    sighting = sighting_in(ruling, line.piece)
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


def throw_view(ruling: Ruling, index: int) -> ThrowView:
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    if line.move is None:
        return loose_throw(ruling, line)
    game, chosen = sheet.games[index + 1], sheet.keep_after(index)
    later = range(index, len(sheet.lines))
    return loose_throw(ruling, line, chosen) | {
        "player": sheet.before(index).player,
        "live": not any(
            sheet.ending(n) or (n > index and sheet.lines[n].dice and sheet.lines[n].move) for n in later
        ),
        "bust": sheet.ending(index) in ("bust", "overshoot"),
        "keeps": [_keep(game, keep, chosen) for keep in game.keeps],
    }


def scoring_groups(sheet: Sheet, index: int) -> list[GroupView]:
    """The keep from the throw on line `index`, or else its best, as the groups that earn its points."""
    game, chosen = sheet.games[index + 1], sheet.keep_after(index)
    keep = next((keep for keep in game.keeps if _is(keep, chosen)), best_keep(game))
    free, groups = dict(enumerate(sheet.lines[index].dice)), list[GroupView]()
    for part in sorted(_parts(keep, game.keeps) if keep else (), key=lambda part: -part.points):
        places = _places(free, part)
        free = {place: die for place, die in free.items() if place not in places}
        groups.append({"places": places, "points": part.points})
    return groups


def _parts(keep: LegalKeep, keeps: Sequence[LegalKeep]) -> Iterator[LegalKeep]:
    """A keep is one group unless two smaller keeps add up to it."""
    by_dice, whole = {(other.dice, other.odd): other for other in keeps}, Counter(keep.dice)
    for part in keeps:
        if Counter(part.dice) < whole and part.odd in (None, keep.odd):
            faces = tuple(sorted((whole - Counter(part.dice)).elements()))
            rest = by_dice.get((faces, None if part.odd else keep.odd))
            if rest and part.points + rest.points == keep.points:
                yield from _parts(part, keeps)
                yield from _parts(rest, keeps)
                return
    yield keep


def _places(dice: dict[int, LineDie], keep: Keep | LegalKeep) -> list[int]:
    """Where a keep's dice are among these, the lowest face first."""
    wanted = Counter((face, False) for face in keep.dice)
    if keep.odd:
        wanted.update({(keep.odd, False): -1, (keep.odd, True): 1})
    return [
        place
        for kind, count in sorted(wanted.items())
        for place in [place for place, die in dice.items() if (die.face, die.odd) == kind][:count]
    ]


def _is(keep: LegalKeep, chosen: Keep | None) -> bool:
    return chosen is not None and (tuple(sorted(chosen.dice)), chosen.odd) == (keep.dice, keep.odd)


def _dice(line: Line, seen: dict[int, SeenDie], chosen: Keep | None) -> list[DieView]:
    places, dice = _places(dict(enumerate(line.dice)), chosen) if chosen else [], list[DieView]()
    for place, die in enumerate(line.dice):
        kept = place in places
        sight = None if die.key is None else seen.get(die.key)
        sure, crop = (sight.sure, sight.crop) if sight else (False, None)
        dice.append(
            {"key": die.key, "value": die.face, "sure": sure, "odd": die.odd, "kept": kept, "crop": crop}
        )
    return dice


def _keep(game: Game, keep: LegalKeep, chosen: Keep | None) -> KeepView:
    return {
        "dice": list(keep.dice),
        "odd": keep.odd,
        "points": keep.points,
        "chosen": _is(keep, chosen),
        "best": keep == best_keep(game),
        "top": keep == next(other for other in game.keeps if len(other.dice) == len(keep.dice)),
        "left": dice_next(game, keep),
        "overshoots": overshoots(game, keep.points),
        "wins": lands(game, keep.points),
    }
