"""A throw as the page draws it: its dice, and every legal keep."""

from typing import Any

from companion.records.record import Seen
from companion.records.sheet import Sheet
from companion.rules import Game, Keep, LegalKeep
from companion.rules._game import ending
from companion.rules._play import overshoots


def waiting_throw(seen: Seen) -> dict[str, Any]:
    dice = _dice(seen, None)
    return {"id": seen.id, "player": None, "live": False, "bust": False, "dice": dice, "keeps": []}


def placed_throw(sheet: Sheet, index: int, seen: Seen) -> dict[str, Any]:
    game, kept = sheet.games[index + 1], sheet.keep_after(index)
    move = None if kept is None else sheet.lines[kept].move
    chosen = move if isinstance(move, Keep) else None
    sizes = [len(keep.dice) for keep in game.keeps]
    since = range(index + 1, len(sheet.games))
    return {
        "id": seen.id,
        "player": sheet.before(index).player,
        "live": not any(ending(sheet.games[n]) or (n > index + 1 and sheet.lines[n - 1].seen) for n in since),
        "bust": ending(game) in ("bust", "overshoot"),
        "dice": _dice(seen, chosen),
        "keeps": [
            _keep(game, keep, chosen) | {"top": sizes.index(sizes[n]) == n}
            for n, keep in enumerate(game.keeps)
        ],
    }


def _dice(seen: Seen, chosen: Keep | None) -> list[dict[str, Any]]:
    plain = list(chosen.dice) if chosen else []
    if chosen and chosen.odd:
        plain.remove(chosen.odd)
    dice = []
    for place, die in enumerate(seen.dice):
        odd = place == seen.odd
        kept = bool(chosen and chosen.odd) if odd else die.value in plain
        if kept and not odd:
            plain.remove(die.value)
        dice.append({"value": die.value, "sure": die.sure, "odd": odd, "kept": kept, "crop": die.crop})
    return dice


def _keep(game: Game, keep: LegalKeep, chosen: Keep | None) -> dict[str, Any]:
    total = game.players[game.player].total + game.turn_points + keep.points
    return {
        "dice": list(keep.dice),
        "odd": keep.odd,
        "points": keep.points,
        "chosen": chosen is not None and (tuple(sorted(chosen.dice)), chosen.odd) == (keep.dice, keep.odd),
        "left": game.dice_to_roll - len(keep.dice) or game.rules.dice,
        "overshoots": overshoots(game, keep.points),
        "wins": game.rules.finish == "exact" and total == game.rules.target,
    }
