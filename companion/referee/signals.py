"""Who threw, by what the table has shown of its habits: kept dice cleared away, and each seat's side."""

import math
from dataclasses import dataclass
from typing import Literal

from companion.records.record import Seen
from companion.records.sheet import Sheet, points_taken
from companion.rules import Reseat
from companion.rules._game import in_turn

MEMORY = 600  # lines looked back over: several rounds at the fullest table
HABIT_SEEN, HABIT_MEMORY = 2, 5  # a habit is trusted once seen twice, and never broken in the last five
SIDE_MEMORY = 12  # a seat's latest throws that count
CLOSE_PAIR = 15.0  # degrees; two throws are enough to know a side only if they are this close
SIDE_SPREAD = 35.0  # degrees within which a throw comes from a seat's side
SIDE_SHARE = 0.7  # of a seat's throws must do so; a cup or a tray passed round scatters them
STEADY = 4  # throws
SIDES_APART = 50.0  # seats closer than this cannot be told apart

Vote = Literal["same", "next", "weak"]  # the player whose turn it was, the next one, or a lean to the next


@dataclass(frozen=True)
class Seat:
    side: float
    steady: bool  # it has many throws, and none came from elsewhere


def cleared_vote(sheet: Sheet, seen: Seen) -> Vote | None:
    """What kept dice say, for a player who is known to leave them in view."""
    if seen.lying is None:
        return None
    player, left_in_view, clears = sheet.game.player, list[bool](), True
    for index, earlier in sheet.throws(reach=MEMORY):
        if earlier.lying is None:
            continue
        game, line = sheet.games[index], sheet.lines[index]
        if points_taken(game, line.move):
            clears = clears and not earlier.lying
        elif game.player == player and in_turn(game) and len(earlier.dice) < game.rules.dice:  # noqa: SIM102
            if line.certain or earlier.lying:
                left_in_view.append(earlier.lying > 0)
    if len(left_in_view) < HABIT_SEEN or not all(left_in_view[:HABIT_MEMORY]):
        return None
    if not seen.lying:
        return "next"
    return "same" if clears else None  # some tables roll on beside the kept dice


def seats(sheet: Sheet) -> dict[int, Seat]:
    """The sides that are known, learned only from throws whose thrower was certain."""
    sides: dict[int, list[float]] = {}
    for index in range(len(sheet.lines) - 1, max(-1, len(sheet.lines) - MEMORY), -1):
        line = sheet.lines[index]
        if isinstance(line.move, Reseat):
            break
        if line.certain and line.seen and line.seen.side is not None:
            player = sheet.games[index].player if line.move.player is None else line.move.player
            sides.setdefault(player, []).append(line.seen.side)
    known = {player: _seat(angles[:SIDE_MEMORY]) for player, angles in sides.items()}
    return {player: seat for player, seat in known.items() if seat and player in sheet.game.seats}


def side_vote(known: dict[int, Seat], side: float | None, same: int, following: int) -> Vote | None:
    if side is None or same not in known or following not in known:
        return None
    if _apart(known[same].side, known[following].side) < SIDES_APART:
        return None
    from_same, from_next = _apart(side, known[same].side), _apart(side, known[following].side)
    if from_same <= min(from_next, SIDE_SPREAD):
        return "same"
    if from_next <= SIDE_SPREAD < from_same:
        return "next"
    return "weak" if from_next < min(from_same, SIDES_APART) else None


def out_of_turn(known: dict[int, Seat], side: float | None, thrower: int) -> int | None:
    """The one other player from whose side a throw plainly came."""
    seat = known.get(thrower)
    if side is None or seat is None or not seat.steady or _apart(side, seat.side) < 2 * SIDE_SPREAD:
        return None
    near = [player for player, other in known.items() if _apart(side, other.side) <= SIDE_SPREAD]
    return near[0] if len(near) == 1 else None


def _seat(angles: list[float]) -> Seat | None:
    near = max(([b for b in angles if _apart(a, b) <= SIDE_SPREAD] for a in angles), key=len)
    if len(near) < max(2, SIDE_SHARE * len(angles)) or (len(near) == 2 and _apart(*near) > CLOSE_PAIR):
        return None
    x, y = (sum(part(math.radians(angle)) for angle in near) for part in (math.cos, math.sin))
    return Seat(math.degrees(math.atan2(y, x)), steady=len(near) == len(angles) >= STEADY)


def _apart(a: float, b: float) -> float:
    return abs((a - b + 180) % 360 - 180)
