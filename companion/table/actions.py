"""A tap's JSON, checked against the signature of the function that carries it out."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from companion.records import settings as _settings
from companion.records.errors import Refused
from companion.records.record import Entry
from companion.rules import Game, Rules, new_game
from companion.rules._checks import shown
from companion.rules._seating import check_seated
from companion.table import taps as _taps
from companion.table.live import Live
from companion.table.taps import Face


def start(live: Live, players: Any, rules: Any = None) -> None:
    game = new_game(players, Rules.from_dict(live.settings.last_rules if rules is None else rules))
    _taps.check_names([player.name for player in game.players])
    live.begin(game)


def rematch(live: Live) -> None:
    """The same players and rules; the seat after the last game's first starts."""
    game = live.playing().sheet.game
    seats = game.seats[1:] + game.seats[:1]
    live.begin(new_game([game.players[seat].name for seat in seats], game.rules))


def resume(live: Live, game: int) -> None:
    live.resume(game)


def delete_game(live: Live, game: int) -> None:
    live.delete(game)


def undo(live: Live) -> None:
    live.step(Entry("undo"))


def redo(live: Live) -> None:
    live.step(Entry("redo"))


def throw(live: Live, dice: Any, odd: Face | None = None) -> None:
    match = live.playing()
    live.change(
        partial(_taps.queue_throw, seen=_taps.typed(match.last_throw + 1, dice, odd, match.sheet.game))
    )


def confirm(live: Live) -> None:
    live.news.gap = None


def coach(live: Live, player: int, level: _settings.Level) -> None:
    game = live.playing().sheet.game
    check_seated(game, player)
    with live.writing(changes_game=False) as settings:
        settings.coached[game.players[player].name] = level


def _checked(*taps: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    config = ConfigDict(strict=True, arbitrary_types_allowed=True)
    return {tap.__name__: validate_call(tap, config=config) for tap in taps}  # type: ignore[call-overload]


_WHOLE_GAME = _checked(start, rematch, resume, delete_game, undo, redo, throw)
_PLAYS = _checked(*_taps.PLAYS)
_REPAIRS = _checked(*_taps.REPAIRS)
_ANY_TIME = _checked(confirm, coach)
_SETTINGS = _checked(*_settings.TAPS)


def needs_state(action: object) -> bool:
    kind = _kind(action)
    return kind not in _ANY_TIME and kind not in _SETTINGS


def carry_out(live: Live, action: dict[str, Any]) -> None:
    kind, fields = _kind(action), {key: value for key, value in action.items() if key != "type"}
    try:
        if kind in _SETTINGS:
            with live.writing(changes_game=False) as settings:
                _SETTINGS[kind](settings, **fields)
            if live.match:
                live.ask_again()
        elif tap := _PLAYS.get(kind) or _REPAIRS.get(kind):
            before, lines = live.playing().sheet.game, len(live.playing().sheet.lines)
            live.change(lambda sheet: tap(sheet, **fields))
            if kind in _REPAIRS or (kind == "keep" and len(live.playing().sheet.lines) <= lines):
                _tell_totals(live, before)
        else:
            (_WHOLE_GAME | _ANY_TIME)[kind](live, **fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(
            f"That tap's {shown(fault['loc'][0] if fault['loc'] else kind)} is wrong: {fault['msg']}."
        ) from None


def lesson_of(live: Live, action: dict[str, Any]) -> tuple[bytes, int] | None:
    """What the reader can learn from a correction: a die's picture and its true face, 0 for no die."""
    kind, place, value = _kind(action), action.get("die"), action.get("value", 0)
    if kind in ("set_face", "remove_die") and type(place) is int and place >= 0:
        with suppress(Refused):
            _, die = _taps.die_of(live.playing().sheet, action.get("throw", 0), place)
            crop = live.store.crop(die.crop) if die.crop else None
            # A die that was read for sure and then removed is a real die that was not thrown.
            if crop and not die.cocked and (not die.sure or value not in (0, die.value)):
                return crop, value
    return None


def _kind(action: object) -> str:
    kind = action.get("type") if isinstance(action, dict) else None
    if not isinstance(kind, str) or not any(
        kind in taps for taps in (_PLAYS, _REPAIRS, _WHOLE_GAME, _ANY_TIME, _SETTINGS)
    ):
        raise Refused(f"There is no tap {shown(kind)}.")
    return kind


def _tell_totals(live: Live, before: Game) -> None:
    """A repair may change totals far from the latest throw, and never does so in silence."""
    now = live.playing().sheet.game.players
    changed = [
        f"{new.name} has {new.total:,}"
        for old, new in zip(before.players, now, strict=False)
        if old.total != new.total
    ]
    if changed and not live.news.question:
        live.tell(f"Now {', '.join(changed)}.")
