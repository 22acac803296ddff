"""The taps that change a game. Each works on a draft sheet and returns what Undo will call it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from companion.records.errors import Refused
from companion.records.record import Held, Line, Seen, SeenDie
from companion.records.sheet import Sheet
from companion.referee.questions import first_throw, name_of
from companion.rules import Game, Join, Keep, Leave, Rename, Reseat, Score, Skip
from companion.rules._checks import MAX_DICE, checked_dice, checked_points, checked_word
from companion.rules._game import in_turn, rolled_on
from companion.rules._play import faces, turn_of
from companion.rules._seating import check_seated
from companion.table import queue as _queue
from companion.table import repairs as _repairs

MAX_QUEUE = 200

Face = Annotated[int, Field(ge=1, le=6)]
Number = Annotated[int, Field(ge=0)]


def queue_throw(sheet: Sheet, seen: Seen) -> str:
    turn_of(sheet.game, None)
    if sum(isinstance(item, Seen) for item in sheet.queue) >= MAX_QUEUE:
        raise Refused(f"{MAX_QUEUE} throws are waiting. Answer the question before throwing again.")
    sheet.queue.append(seen)
    return f"the throw {faces(seen.faces)}"


def typed(throw: int, dice: Any, odd: int | None, game: Game) -> Seen:
    values = checked_dice(dice)
    if not values:
        raise Refused("Type the dice, such as 1 5 6.")
    if odd is not None and (odd not in values or not game.rules.odd_die):
        raise Refused("The odd die must be one of the dice, in a game that has one.")
    return Seen(throw, tuple(map(SeenDie, values)), None if odd is None else values.index(odd))


def check_names(names: list[str]) -> None:
    """Scores are called and remembered by name, so two alike would be confused."""
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise Refused(f"Two players are called {name}. Add an initial to one of them.")


def keep(sheet: Sheet, throw: int, dice: Any, odd: Face | None = None) -> str:
    kept = tuple(sorted(checked_dice(dice)))
    _repairs.change_keep(sheet, throw, Keep(kept, odd) if kept else None)
    return f"keeping {faces(kept)}" if kept else "taking back the keep"


def bank(sheet: Sheet) -> str:
    return f"{name_of(_live(sheet))}'s bank of {_queue.bank(sheet):,}"


def roll_on(sheet: Sheet) -> str:
    if _live(sheet).roll_on:
        sheet.add(replace(sheet.cut(len(sheet.lines) - 1)[0], why="roll_on"))
    else:
        _queue.bank(sheet, "roll_on")
    if not sheet.game.roll_on:
        raise Refused(f"{name_of(sheet.game)} cannot roll on.")
    return f"{name_of(sheet.game)}'s roll-on"


def score(sheet: Sheet, points: Any, left: Number | None = None, rolled_on: bool = False) -> str:
    game, points = _live(sheet), checked_points("A turn's score", points)
    start = _points_rolled_on(game, rolled_on)
    if 0 < points <= start:
        raise Refused(f"A turn that rolled on {start:,} scores more than that, or nothing.")
    sheet.add(Line(Score(points and points - start, left or 0, rolled_on or start > 0)))
    return f"{name_of(game)}'s score of {points:,}"


def edit_score(sheet: Sheet, turn: Number, points: Any, left: Number | None = None) -> str:
    _repairs.change_score(sheet, turn, checked_points("A turn's score", points), left)
    return f"changing a turn to {points:,}"


def set_face(sheet: Sheet, throw: int, die: Number, value: Face) -> str:
    seen, old = die_of(sheet, throw, die)
    new = replace(old, value=value, sure=True, cocked=False)
    _repairs.change_faces(sheet, replace(seen.with_die(die, new), sure=True))
    return f"changing a {old.value} to a {value}" if value != old.value else f"confirming the {value}"


def add_die(sheet: Sheet, throw: int, value: Face) -> str:
    _, seen = _repairs.find(sheet, throw)
    if len(seen.dice) == MAX_DICE:
        raise Refused("That throw has too many dice already.")
    _repairs.rule_again(sheet, throw, replace(seen, dice=(*seen.dice, SeenDie(value)), sure=True, told=None))
    return f"adding a {value}"


def remove_die(sheet: Sheet, throw: int, die: Number) -> str:
    seen, old = die_of(sheet, throw, die)
    odd = None if seen.odd in (None, die) else seen.odd and seen.odd - (seen.odd > die)
    new = replace(seen, dice=seen.dice[:die] + seen.dice[die + 1 :], odd=odd, told=None)
    _repairs.rule_again(sheet, throw, new if new.dice else None)
    return f"removing a {old.value}"


def set_odd(sheet: Sheet, throw: int, die: Number | None) -> str:
    seen, _ = die_of(sheet, throw, die or 0)
    if not sheet.game.rules.odd_die:
        raise Refused("This game has no odd die.")
    _repairs.change_faces(sheet, replace(seen, odd=die))
    return "the choice of odd die"


def no_throw(sheet: Sheet, throw: int) -> str:
    _, seen = _repairs.find(sheet, throw)
    _repairs.rule_again(sheet, throw, None)
    return f"ignoring {faces(seen.faces)}"


def thrown_again(sheet: Sheet, throw: int) -> str:
    """A throw of one die takes the place of a cocked die in the throw before."""
    index, seen = _repairs.find(sheet, throw)
    if (first := first_throw(sheet, index, seen)) is None:
        raise Refused("That cannot be a die of the throw before.")
    before, place = first
    _repairs.rule_again(sheet, throw, None)
    _repairs.change_faces(sheet, before.with_die(place, seen.dice[0]))
    return "the cocked die's second throw"


def was_thrown(sheet: Sheet, throw: int) -> str:
    _repairs.rule_again(sheet, throw, replace(_repairs.find(sheet, throw)[1], sure=True))
    return "the answer"


def thrower(sheet: Sheet, throw: int, player: int) -> str:
    check_seated(sheet.game, player)
    _, seen = _repairs.find(sheet, throw)
    name = name_of(sheet.game, player)
    _repairs.rule_again(sheet, throw, replace(seen, by=player, told=None, sure=True))
    return f"giving {faces(seen.faces)} to {name}"


def reading(sheet: Sheet, throw: int, key: Annotated[str, Field(max_length=60)]) -> str:
    _, seen = _repairs.find(sheet, throw)
    by = seen.by if key.split(":")[1:2] == [str(seen.by)] else None
    _repairs.rule_again(sheet, throw, replace(seen, told=key, by=by))
    return f"the choice of what {faces(seen.faces)} meant"


def settle(sheet: Sheet, stands: bool) -> str:
    held = sheet.queue.pop(0) if sheet.queue and sheet.game.winner is None else None
    if not isinstance(held, Held):
        raise Refused("No turn is in question.")
    _queue.settle(sheet, held, stands)
    return "letting the turn stand" if stands else "voiding the turn"


def end_turn(sheet: Sheet) -> str:
    game = _live(sheet)
    if not in_turn(game):
        raise Refused(f"{name_of(game)} has not thrown yet.")
    _queue.end_turn(sheet)
    waiting = sheet.queue[0] if sheet.queue else None
    if isinstance(waiting, Seen) and len(waiting.dice) < game.rules.dice - 1:
        del sheet.queue[0]  # too few dice to be the next player's, even with one missing
    return f"ending {name_of(game)}'s turn"


def skip(sheet: Sheet) -> str:
    game = _live(sheet)
    sheet.add(Line(Skip()))
    return f"skipping {name_of(game)}"


def turn_to(sheet: Sheet, player: int) -> str:
    check_seated(_live(sheet), player)
    if player != sheet.game.player:
        _queue.end_turn(sheet)
        if sheet.game.winner is None:
            turn_of(sheet.game, player)  # refuses one who has had their last turn
    while sheet.game.player != player and sheet.game.winner is None:
        sheet.add(Line(Skip()))
    return f"passing the turn to {name_of(sheet.game, player)}"


def join(sheet: Sheet, name: str) -> str:
    game, name = _live(sheet), checked_word("A player's name", name)
    sheet.add(Line(Join(next((p.name for p in game.players if p.name.casefold() == name.casefold()), name))))
    check_names([player.name for player in sheet.game.players])
    return f"{name} joining"


def leave(sheet: Sheet, player: int) -> str:
    _live(sheet)
    sheet.add(Line(Leave(player)))
    return f"{name_of(sheet.game, player)} leaving"


def rename(sheet: Sheet, player: int, name: str) -> str:
    game = _live(sheet)
    sheet.add(Line(Rename(player, checked_word("A player's name", name))))
    check_names([player.name for player in sheet.game.players])
    return f"renaming {name_of(game, player)}"


def seats(sheet: Sheet, order: list[int]) -> str:
    _live(sheet)
    sheet.add(Line(Reseat(tuple(order))))
    return "the change of seats"


def die_of(sheet: Sheet, throw: int, place: int) -> tuple[Seen, SeenDie]:
    _, seen = _repairs.find(sheet, throw)
    if place >= len(seen.dice):
        raise Refused("That die is no longer in the throw.")
    return seen, seen.dice[place]


def _live(sheet: Sheet) -> Game:
    """The game, for a tap that plays on from the end of the sheet."""
    if sheet.game.winner is None and sheet.queue and isinstance(sheet.queue[0], Held):
        raise Refused("Answer the question first.")
    return turn_of(sheet.game, None)


def _points_rolled_on(game: Game, taken: bool) -> int:
    return game.roll_on.points if taken and game.roll_on else rolled_on(game)


PLAYS: tuple[Callable[..., str], ...] = (
    *(keep, bank, roll_on, score, end_turn, skip, turn_to),
    *(join, leave, rename, seats, was_thrown),
)
REPAIRS: tuple[Callable[..., str], ...] = (
    *(set_face, add_die, remove_die, set_odd, edit_score),
    *(no_throw, thrown_again, thrower, reading, settle),
)
