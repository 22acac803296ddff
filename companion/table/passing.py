"""Whether the dice have been passed on, judged by whose arm takes them up.

The referee learns of a bank only from the next throw. The next player's arm shows it a few seconds sooner.
That is a guess, so it is only shown: nothing here changes the game or is stored.

A player's side is where their arm came from in their latest throws. Say A throws from 180 degrees and B, who
is next, from 70. A grab from 175 is A setting dice aside. One from 80 is B taking them, so A has banked.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from companion.referee import Ruling, Sighting
from companion.rules.internal import in_turn
from companion.table.live import Live
from companion.vision.observations import PickUp

# In degrees. An arm this far from the thrower's side is someone else's.
_FAR = 55
# Neighbours sit closer than that. An arm is the next player's if it is this much nearer to their side.
_NEARER = 10
_THROWS_REMEMBERED = 40  # of the whole table, so that a change of places is soon forgotten


class Passing:
    """Remembers the latest verdict for as long as the game stands still. Its callers hold the lock."""

    def __init__(self, live: Live) -> None:
        self._live = live
        self._passed_at: int | None = None  # the state of the game

    @property
    def passed_on(self) -> bool:
        return self._passed_at == self._live.settings.state

    def see(self, pick_ups: Sequence[PickUp]) -> bool:
        """Takes in all the grabs since dice last came to rest. Returns whether the verdict has changed."""
        live, before = self._live, self.passed_on
        sides = [grab.side for grab in sorted(pick_ups, key=lambda grab: grab.at) if grab.side is not None]
        if not sides or live.match is None:
            return False
        by_another = is_another_players(live.match.ruling, sides[-1])
        self._passed_at = live.settings.state if by_another else None
        return self.passed_on != before


def is_another_players(ruling: Ruling, side: float) -> bool:
    """Whether an arm from `side` belongs to someone other than the player who is in their turn."""
    game = ruling.sheet.game
    recent = list(islice(_sides_of_throws(ruling), _THROWS_REMEMBERED))
    own = [seen for player, seen in recent if player == game.player]
    if not in_turn(game) or not own:
        return False
    # The thrower may have leant over for the latest throw, so that side counts as theirs too.
    from_thrower = min(_angle(side, _usual(own)), _angle(side, own[0]))
    if from_thrower > _FAR:
        return True
    next_players = [seen for player, seen in recent if player == game.next_player]
    return bool(next_players) and from_thrower - _angle(side, _usual(next_players)) > _NEARER


def _sides_of_throws(ruling: Ruling) -> Iterator[tuple[int, float]]:
    """(player, side) for each throw whose arm was seen, the latest first."""
    sheet = ruling.sheet
    sightings = {piece.id: piece for piece in ruling.evidence if isinstance(piece, Sighting)}
    for index in sheet.throws():
        line = sheet.lines[index]
        sighting = sightings[line.piece]
        side = sighting.picked_from if sighting.thrown_from is None else sighting.thrown_from
        if line.move and side is not None:
            yield sheet.before(index).player, side


def _usual(sides: Sequence[float]) -> float:
    """The side that lies nearest to all the others. Unlike a mean, it is not pulled by a stray one."""
    return min(sides, key=lambda side: sum(_angle(side, other) for other in sides))


def _angle(one: float, other: float) -> float:
    """Between two sides, from 0 to 180 degrees."""
    return abs((one - other + 180) % 360 - 180)
