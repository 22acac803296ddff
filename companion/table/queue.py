"""Moves what waits onto the sheet, in order, until something needs an answer."""

from contextlib import suppress

from companion.records.record import Held, Line, Seen, Why
from companion.records.sheet import Sheet
from companion.referee.questions import Question, stand_or_void
from companion.referee.readings import bank_refusal, banks
from companion.referee.referee import rule
from companion.rules import Bank, IllegalMove, Skip
from companion.rules._game import ending, in_turn
from companion.rules._moves import SEATING


def drain(sheet: Sheet, use_sides: bool) -> Question | None:
    """What is left when the game ends stays in the queue, since a correction may reopen it."""
    while sheet.queue and sheet.game.winner is None:
        item = sheet.queue[0]
        if isinstance(item, Seen):
            ruling = rule(sheet, item, use_sides)
            if isinstance(ruling, Question):
                return ruling
            for move in ruling.reading.moves:
                sheet.add(Line(move, ruling.why))
            if sheet.game.winner is not None:
                break
            sheet.add(Line(item.roll(ruling.reading.thrower), ruling.why, item, ruling.certain))
        elif isinstance(item, Held):
            if reason := put_back(sheet, item):
                return stand_or_void(item, reason)
        else:
            _tap_again(sheet, item)
        del sheet.queue[0]
    return None


def bank(sheet: Sheet, why: Why = "tapped") -> int:
    """Bank the tapped keep, or else the best bankable one. Returns the points, or raises `IllegalMove`."""
    best = next(banks(sheet.game), None)
    if best is None:
        raise IllegalMove(bank_refusal(sheet.game))
    *keeps, last = best.moves
    for move in keeps:
        sheet.add(Line(move, "guessed"))
    sheet.add(Line(last, why))
    return best.points


def end_turn(sheet: Sheet) -> None:
    """End a turn that is under way: with a bank if the rules allow one, else with nothing."""
    if any(banks(sheet.game)):
        bank(sheet)
    elif in_turn(sheet.game):
        sheet.add(Line(Skip()))


def put_back(sheet: Sheet, held: Held) -> str | None:
    """Put a whole turn back, or leave the sheet as it is and say why the turn does not fit."""
    start = len(sheet.lines)
    try:
        if held.lines[0].move.player is not None:
            end_turn(sheet)
        if sheet.game.winner is None:
            _add_turn(sheet, held.lines)
        if held.finished and in_turn(sheet.game):
            bank(sheet, "guessed")  # it was a bust, and now scores
    except IllegalMove as error:
        sheet.cut(start)
        return str(error)
    return None


def settle(sheet: Sheet, held: Held, stands: bool) -> None:
    """Put back what is still legal of a turn, and end it as it was played or with nothing."""
    end_turn(sheet)
    start, last = len(sheet.lines), held.as_played if stands else Skip(player=held.as_played.player)
    with suppress(IllegalMove):
        _add_turn(sheet, held.lines)
    ended = len(sheet.lines) > start and ending(sheet.game)
    if ended and stands:
        sheet.cut(len(sheet.lines) - 1)
    seating = [line for line in held.lines[len(sheet.lines) - start :] if isinstance(line.move, SEATING)]
    if stands or not ended:
        with suppress(IllegalMove):  # its player has no turn left
            sheet.add(Line(last))
    sheet.queue[:0] = seating


def _add_turn(sheet: Sheet, lines: tuple[Line, ...]) -> None:
    over = None
    for line in lines:
        if over == "bank" and isinstance(line.move, Bank):
            continue  # the keep now lands on an exact finish
        if over and not isinstance(line.move, SEATING):
            raise IllegalMove("It now ends sooner than it was played.")
        sheet.add(line)
        over = over or ending(sheet.game)


def _tap_again(sheet: Sheet, line: Line) -> None:
    """A tap that no longer makes sense is left to the referee, which reads the next throw in its place."""
    move = line.move
    with suppress(IllegalMove):
        if isinstance(move, Bank):
            bank(sheet, line.why)
        elif move.player in (None, sheet.game.player):
            sheet.add(line)
