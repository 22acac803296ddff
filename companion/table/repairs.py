"""Putting it right, at any past turn. Each repair takes lines off the sheet and queues them again."""

from collections.abc import Sequence
from dataclasses import replace

from companion.records.errors import Refused
from companion.records.record import Held, Line, Seen, Waiting
from companion.records.sheet import Sheet, Turn
from companion.referee.readings import at_stake, banks, best_keep, keep_move, readings
from companion.rules import Bank, Game, IllegalMove, Keep, LegalKeep, Roll, Score, play
from companion.rules._moves import SEATING
from companion.table.queue import put_back


def find(sheet: Sheet, throw: int) -> tuple[int | None, Seen]:
    """A throw and its line; None for one that still waits."""
    for item in sheet.queue:
        if isinstance(item, Seen) and item.id == throw:
            return None, item
    for index, seen in sheet.throws():
        if seen.id == throw:
            return index, seen
    raise Refused("That throw is no longer on the sheet.")


def rule_again(sheet: Sheet, throw: int, new: Seen | None) -> None:
    """Replace or drop a throw, and hand it and everything after it to the referee again."""
    index, old = find(sheet, throw)
    if index is not None:
        start = sheet.inferred_from(index)
        if new and new.by is not None and new.by != sheet.before(index).player:
            start = _before_own_bank(sheet, start, new.by)
        own_keep = sheet.keep_after(index) if new is None else None
        later = (_waiting(sheet, n) for n in range(start, len(sheet.lines)) if n >= index and n != own_keep)
        sheet.queue[:0] = [item for item in later if item]
        sheet.cut(start)
    at = sheet.queue.index(old)
    sheet.queue[at : at + 1] = [new] if new else []


def change_faces(sheet: Sheet, new: Seen) -> None:
    """Other faces on as many dice. Later turns stay with their players."""
    index, old = find(sheet, new.id)
    if index is None or (old.odd is None) != (new.odd is None):
        rule_again(sheet, new.id, new)
        return
    line = sheet.lines[index]
    line = replace(line, move=new.roll(line.move.player), seen=new)
    changes: dict[int, Line | None] = {index: line}
    if (kept := sheet.keep_after(index)) is not None:
        changes[kept] = _keep_again(sheet, kept, play(sheet.games[index], line.move))
    _lift(sheet, index, changes)


def change_keep(sheet: Sheet, throw: int, keep: Keep | None) -> None:
    index, _ = find(sheet, throw)
    if index is None:
        raise Refused("Answer the question first.")
    kept = sheet.keep_after(index)
    if kept is None:
        if (
            keep is None
            or not sheet.games[index + 1].thrown
            or sheet.game.thrown is not sheet.games[index + 1].thrown
        ):
            raise Refused("There is nothing to keep from that throw." if keep else "No keep has been chosen.")
        sheet.add(Line(keep))
        return
    if keep is None and (later := _next_move(sheet, kept)) is not None:
        raise Refused(f"{'A bank' if isinstance(later, Bank) else 'More play'} followed, so choose a keep.")
    _lift(sheet, index, {kept: Line(keep) if keep else None})
    _insist(sheet)


def change_score(sheet: Sheet, start: int, points: int, left: int | None) -> None:
    """End the turn that begins at line `start` with a typed score."""
    begins = start < len(sheet.lines) and sheet.turn_start(start) == start
    turn = next(sheet.turns(start)) if begins else None
    if turn is None or not turn.thrown:
        raise Refused("That turn is no longer on the sheet.")
    rolled_on = turn.rolled_on if points > turn.rolled_on else 0
    score = Score(
        points - rolled_on, turn.left if left is None else left, bool(rolled_on), player=turn.player
    )
    turns = [_held(sheet, later) for later in sheet.turns(start)]
    # Its throws stay on the sheet, all but one that ended the turn.
    lines = turns[0].lines[: -1 if turn.ending else None]
    leaving = [line for line in turns[0].lines[len(lines) :] if isinstance(line.move, SEATING)]
    sheet.cut(start)
    sheet.queue[:0] = [replace(turns[0], lines=(*lines, Line(score), *leaving)), *turns[1:]]
    _insist(sheet)


def _insist(sheet: Sheet) -> None:
    """The turn that was changed must itself be legal: that is a mistap, and no matter for a question."""
    held = sheet.queue.pop(0)
    assert isinstance(held, Held)
    if reason := put_back(sheet, held):
        raise IllegalMove(reason)


def _lift(sheet: Sheet, index: int, changes: dict[int, Line | None]) -> None:
    """Queue the turn that holds line `index`, with `changes`, and all later turns."""
    turns = list(sheet.turns(sheet.turn_start(index)))
    first, *later = (_held(sheet, turn) for turn in turns)
    lines = [changes.get(n, sheet.lines[n]) for n in range(turns[0].start, turns[0].stop)]
    # If nobody has played since, a bust that now scores goes back to its player to play on.
    followed = _next_move(sheet, turns[0].stop - 1) is not None
    sheet.cut(turns[0].start)
    sheet.queue[:0] = [replace(first, lines=tuple(filter(None, lines)), finished=followed), *later]


def _held(sheet: Sheet, turn: Turn) -> Held:
    points = max(0, turn.points) if turn.ending else at_stake(sheet.games[turn.stop])
    name = sheet.games[turn.stop].players[turn.player].name
    as_played = Score(points, turn.left, stands=True, player=turn.player)
    return Held(tuple(sheet.lines[turn.start : turn.stop]), as_played, bool(turn.ending), name)


def _waiting(sheet: Sheet, index: int) -> Waiting | None:
    line = sheet.lines[index]
    if isinstance(line.move, Score) and line.move.player is not None:
        return _held(sheet, next(sheet.turns(index)))
    return line.seen or (None if line.inferred else line)


def _before_own_bank(sheet: Sheet, start: int, thrower: int) -> int:
    """If the player who tapped Bank then threw, the bank was a mistap."""
    if start and isinstance(sheet.lines[start - 1].move, Bank) and sheet.games[start - 1].player == thrower:
        return sheet.inferred_from(start - 1)
    return start


def _next_move(sheet: Sheet, index: int) -> object:
    moves = (line.move for line in sheet.lines[index + 1 :])
    return next((move for move in moves if not isinstance(move, SEATING)), None)


def _keep_again(sheet: Sheet, kept: int, game: Game) -> Line | None:
    """The keep at line `kept`, now that its throw leads to `game`."""
    line, then = sheet.lines[kept], _next_move(sheet, kept)
    if line.why != "guessed" and any(keep_move(keep) == line.move for keep in game.keeps):
        return line
    if then is None:
        return None
    choices: Sequence[LegalKeep | None] = [best_keep(game)]
    if isinstance(then, Roll) and then.player is None:
        found = readings(game, len(then.dice)) if game.thrown else []
        choices = [r.keep for r in found if r.kind == "on" and r.has_odd == (then.odd is not None)]
    elif isinstance(then, Bank):
        left = next((len(later.seen.dice) for later in sheet.lines[kept:] if later.seen), None)
        # If the next player rolled on, as many dice must be left as before.
        bankable = [bank.keep for bank in banks(game) if bank.keep]
        choices = [keep for keep in bankable if game.dice_to_roll - len(keep.dice) == left] or bankable
    return Line(keep_move(choices[0]), "guessed") if choices and choices[0] else line
