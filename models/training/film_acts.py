"""What hands and dice do in a film. Dice follow drawn paths: there is no physics."""

import cmath
import math
from collections.abc import Callable, Sequence

from models.training.film_stage import Cube, Stage

Pose = Callable[[float], None]

APART = 1.3  # die edges between the centres of dice at rest
PALM = 3.0  # the height of the hand's upper side


def home(stage: Stage) -> complex:
    """Where the player's hand is when it is out of view."""
    return stage.seat.way * stage.span * 0.8


def together(poses: Sequence[Pose]) -> Pose:
    def pose(t: float) -> None:
        for each in poses:
            each(t)

    return pose


def reaching(stage: Stage, to: complex, carried: Sequence[Cube] = (), lasts: float = 1) -> Pose:
    start = home(stage) if stage.hand is None else stage.hand
    origins = [die.place for die in carried]

    def pose(t: float) -> None:
        t = min(1, t / lasts)
        step = (to - start) * t * t * (3 - 2 * t)
        stage.hand = start + step
        for die, origin in zip(carried, origins, strict=True):
            die.place = origin + step

    return pose


def move(stage: Stage, to: complex, carried: Sequence[Cube] = ()) -> None:
    far = abs(to - (home(stage) if stage.hand is None else stage.hand))
    stage.animate(0.15 + far * 0.015, reaching(stage, to, carried))


def withdraw(stage: Stage) -> None:
    if stage.hand is not None:
        move(stage, home(stage))
        stage.hand = None


def pick_up(stage: Stage, dice: Sequence[Cube]) -> None:
    """Take those of the dice that are in view, nearest first."""
    while left := [die for die in dice if die in stage.shown]:
        tips = home(stage) if stage.hand is None else stage.hand
        die = min(left, key=lambda die: abs(die.place - tips))
        move(stage, die.place)
        stage.shown.remove(die)


def _is_free(stage: Stage, place: complex, die: Cube, taken: Sequence[complex] = ()) -> bool:
    others = [*taken, *(other.place for other in stage.shown if other is not die)]
    inside = abs(place.real) < stage.reach.real - 0.6 and abs(place.imag) < stage.reach.imag - 0.6
    return inside and all(abs(place - other) > APART for other in others)


def _by_the_wall(stage: Stage, die: Cube) -> complex:
    x, y = stage.reach.real - 0.8, stage.reach.imag - 0.8
    places = (complex(side * x, n * 0.2 - y) for side in (-1, 1) for n in range(40))
    return next(place for place in places if _is_free(stage, place, die))


def slide(stage: Stage, dice: Sequence[Cube]) -> None:
    """Push each to the tray's edge with the fingertips."""
    for die in dice:
        behind = stage.seat.way * 2.0
        move(stage, die.place + behind)
        move(stage, _by_the_wall(stage, die) + behind, [die])


def set_down(stage: Stage, dice: Sequence[Cube]) -> None:
    """Put dice from the hand in a row at the tray's edge, with the faces that they had."""
    for die in dice:
        die.place, die.yaw = _by_the_wall(stage, die), stage.rng.gauss(0, 0.1)
        move(stage, die.place - stage.seat.way * 0.5)
        stage.shown.append(die)
        stage.wait(0.1, 0.2)


def _handful(dice: Sequence[Cube], middle: complex, way: complex) -> None:
    for n, die in enumerate(dice):
        die.place = middle + way * complex(n // 3 - 0.5, n % 3 - 1) * 1.12
        die.yaw, die.lean = cmath.phase(way), 0


def pass_on(stage: Stage, dice: Sequence[Cube], towards: complex) -> None:
    """Set a handful down in front of the next player, any way up."""
    middle = towards * stage.reach.imag * 0.5
    move(stage, middle - stage.seat.way * 3.4)
    _handful(dice, middle, stage.seat.way)
    for die in dice:
        die.value = stage.rng.randint(1, 6)
    stage.shown += dice
    stage.wait(0.2, 0.3)
    withdraw(stage)


def hold_out(stage: Stage, dice: Sequence[Cube]) -> None:
    """Bring dice into view on the open hand."""
    way = stage.seat.way
    withdraw(stage)
    _handful(dice, home(stage) + way * 3.4, way)
    for die in dice:
        die.value, die.lift = stage.rng.randint(1, 6), PALM
    stage.shown += dice
    move(stage, way * (min(stage.reach.imag / max(abs(way.imag), 0.7), 6) - 5), dice)


def landing(stage: Stage, die: Cube, taken: Sequence[complex] = (), near: complex | None = None) -> complex:
    """A free place in the tray, a short way from `near` if there is room."""
    rng, tries = stage.rng, 0
    while True:
        tries += 1
        place = complex(rng.uniform(-1, 1) * stage.reach.real, rng.uniform(-1, 1) * stage.reach.imag)
        place *= rng.choice([1, 0.6])
        if near is not None and tries < 200:
            place = near + cmath.rect(rng.uniform(1.4, 2.8), rng.uniform(0, 7))
        if _is_free(stage, place, die, taken):
            return place


def rolling(stage: Stage, die: Cube, end: complex, value: int, during: tuple[float, float]) -> Pose:
    """A die tumbles from where it is to `end`, over a part of the shot."""
    rng, start, lift = stage.rng, die.place, die.lift
    yaw, faces, turns = rng.uniform(0, 7), [rng.randint(1, 6) for _ in range(9)], min(8, abs(end - start))

    def pose(t: float) -> None:
        if t < during[0]:
            return
        left = max(0.0, (during[1] - t) / (during[1] - during[0]))
        way = left**2 * 0.85 + left * 0.15
        quarter = round(way * turns)
        die.place, die.yaw = end + (start - end) * way, yaw + left * turns * 0.6
        die.lift = abs(math.sin(left * 9)) * left * turns * 0.15 + lift * left**4
        die.value, die.lean = faces[quarter] if quarter else value, (way * turns - quarter) * math.pi / 2

    return pose


def tip(stage: Stage, die: Cube, value: int) -> None:
    """A die falls over one edge onto another face."""
    end = min((landing(stage, die, near=die.place) for _ in range(30)), key=lambda p: abs(p - die.place))
    stage.animate(0.3, rolling(stage, die, end, value, (0, 1)))


def hover(stage: Stage) -> None:
    move(stage, stage.shown[0].place)
    stage.wait(0.6, 1.4)
    withdraw(stage)


def _jolt(stage: Stage, size: float, shifted: Callable[[complex], None]) -> None:
    shift = cmath.rect(stage.rng.uniform(0.3, 1) * size, stage.rng.uniform(0, 7))
    stage.animate(0.3, lambda t: shifted(shift * (t + math.sin(t * 3 * math.pi))))


def bump_camera(stage: Stage) -> None:
    start = stage.camera.sway
    _jolt(stage, 16, lambda by: setattr(stage.camera, "sway", start * (1 - abs(by) / 16) + by))


def bump_tray(stage: Stage) -> None:
    """The dice skid, each by its own amount."""
    skids = [(die, die.place, stage.rng.uniform(0.5, 1)) for die in stage.shown]

    def shifted(by: complex) -> None:
        for die, place, share in skids:
            die.place = place + by * share

    _jolt(stage, 0.4, shifted)


def switch_lamp(stage: Stage) -> None:
    stage.camera.dim = not stage.camera.dim


def pass_shadow(stage: Stage) -> None:
    def pose(t: float) -> None:
        stage.shade = complex((t - 0.5) * stage.span * 2)

    stage.animate(1.5, pose)
    stage.shade = None
