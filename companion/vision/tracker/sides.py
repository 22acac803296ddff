"""From which side a throw came, in degrees clockwise from the top of the picture."""

import math
from collections.abc import Sequence

from companion.vision.tracker.arrivals import Arrival, History
from companion.vision.tracker.settings import SideSettings


def side_of(direction: complex) -> float | None:
    if not direction:
        return None
    return math.degrees(math.atan2(direction.real, -direction.imag)) % 360


def rolled_in_from(arrivals: Sequence[Arrival], edge: float, settings: SideSettings) -> float | None:
    """None if the dice hardly rolled. `edge` is a die's, in pixels."""
    path = sum(arrival.path for arrival in arrivals) / max(1, len(arrivals))
    return side_of(path) if abs(path) > settings.telling_path * edge else None


def thrown_from(
    history: History,
    landed_at: float,
    came_from: float | None,
    came_from_before: float | None,
    settings: SideSettings,
) -> float | None:
    """The side of the arm that moved most before the dice landed.

    A player may throw from outside the picture, after another has cleared the tray. Then the dice show the
    side, unless they come from where the last throw's did, as they do out of a tower.
    """
    arm_side = side_of(history.reach(landed_at - settings.wind_up, landed_at))
    was_arm_in_view = bool(history.reach(landed_at - settings.letting_go, landed_at))
    if was_arm_in_view or came_from is None or came_from_before is None:
        return arm_side
    turn = abs((came_from - came_from_before + 180) % 360 - 180)
    return arm_side if turn < settings.same_side else came_from
