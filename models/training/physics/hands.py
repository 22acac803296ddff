"""What players do with the dice. The hand follows drawn paths, and a slid die passes through others."""

import math

import numpy as np

from models.training.physics.stage import STEP, Seat, Stage
from models.training.physics.world import HALF, TRAY, Vector

THROWS = ["hand", "pour", "slam", "tower", "drop"]
HABITS = ["slide", "lift", "leave", "rest-first", "sort", "away", "herd", "set-back", "nudge", "corner"]
MANNERS = ["push", "carry", "sweep", "linger", "hasty", "slow", "onlooker", "tidy", "dither"]

_UP = np.array([0, 0, 1.0])


class Hand:
    """The hand of whoever is playing."""

    def __init__(self, stage: Stage, manners: list[str]) -> None:
        self._stage, self._rng, self._manners = stage, stage.rng, manners
        self._pace = 0.7 if "hasty" in manners else 1.3 if "slow" in manners else 1.0

    def sit(self, seat: Seat) -> None:
        self._stage.side = seat.angle + self._rng.normal(0, 0.15)
        self._stage.dress(seat)
        self._seat = seat
        self._stage.at = self._home

    def wait(self, seconds: float) -> None:
        stage = self._stage
        fidgets = "resting" in stage.props and self._rng.random() < 0.3
        for _ in range(round(seconds * stage.setup.fps)):
            if fidgets:
                stage.props["resting"][0][:2] += 0.001 * math.sin(2 * math.pi * stage.now)
            stage.frame()

    def withdraw(self, shape: str = "open") -> None:
        self._move(self._home, shape)

    def throw(self, dice: list[int], how: str) -> tuple[float, float]:
        """Returns when the dice left the hand, and when they lay still and uncovered."""
        stage, rng, out = self._stage, self._rng, self._out
        source, speed = out * [*TRAY, 0] * 0.62 + 0.035 * _UP, -out * rng.uniform(0.25, 0.85)
        if how == "tower":
            source, speed = np.array([0.025 - TRAY[0], 0, 0.02]), np.array([rng.uniform(0.5, 0.8), 0, 0])
            self._move(np.array([-TRAY[0], 0, 0.11]), "fist")
        else:
            if how == "slam":
                spot = max(
                    rng.uniform(-1, 1, (20, 2)) * (TRAY - 0.05), key=lambda s: min(0.09, self._room(s))
                )
                source, speed = np.append(spot, 0.016), -0.02 * _UP
            elif how == "drop":  # over the middle of the tray, with no swing
                source, speed = source * [0.3, 0.3, 1.3], speed * 0.2
            stage.cup = "upright" if how in ("pour", "slam") else ""
            shaken = out * rng.uniform(0.1, 0.3) + 0.06 * _UP
            for n in range(rng.integers(1, 5)):
                self._move(shaken + out * 0.02 * (-1) ** n, "fist", 0.12 if n else None)
            self._move(source * [1, 1, 0] + 0.02 * (how != "slam") * _UP, "fist", 0.25)
        thrown, path = stage.now, stage.fall(dice, source, speed, 0.04 if how == "slam" else 1)
        rest = self._lift_cup() if how == "slam" else self._let_go(path)
        self.wait(rng.uniform(0.5, 1.5) * self._pace)
        return thrown, rest

    def _count(self, dice: list[int]) -> None:
        for die in dice[:3]:
            self._move(self._over([die]) + self._out * 0.04 + 0.03 * _UP, "point")

    def look_over(self, dice: list[int], others: list[Seat]) -> None:
        """What happens between a throw and the decision."""
        stage, rng = self._stage, self._rng
        if rng.random() < 0.2:
            self._count(dice)
        if "tidy" in self._manners and rng.random() < 0.4:  # draws the dice together to see them better
            self._push(dice, self._huddle(dice, self._out * [*TRAY, 0] * 0.3))
            self.withdraw()
        if "onlooker" in self._manners and rng.random() < 0.3:  # someone else points out what to keep
            thrower = self._seat
            self.withdraw()
            self.sit(others[rng.integers(len(others))])
            self._count(dice[:2])
            self.withdraw()
            self.sit(thrower)
        if "mug" in stage.props and rng.random() < 0.15:
            self._move_mug()

    def keep(self, habit: str, kept: list[int], free: list[int]) -> None:
        """Set `kept` aside and pick `free` up, as this player likes to."""
        if habit == "rest-first":
            self.take(free)
        if habit == "sort" and free:  # nudges a die, then thinks better of it
            self._move(self._over(free[:1]), "point")
            self._move(self._stage.at * 0.6, "point", dice=free[:1])
            self.wait(0.5)
        if habit in ("away", "set-back") and kept:
            self.take(kept)
            if habit == "set-back":
                self._set_down(kept, self._out, any_face=False)
            elif self._rng.random() < 0.5:
                self.withdraw("fist")
        elif habit == "herd" and kept:
            self._push(kept, self._row(kept, self._out, -0.012))
        elif habit == "nudge":  # only a little way towards the player
            for die in kept:
                self._push([die], self._huddle([die], self._over([die]) + self._out * 0.025), "point")
        elif habit == "corner":  # to the same place, wherever the player sits
            for die in kept:
                self._push([die], self._huddle([die], np.array([*TRAY, 0]) * 0.85), "grip")
        elif habit != "leave":
            for die in kept:
                row = self._row([die], self._out, 0.028 if habit == "lift" else -0.012)
                self._push([die], row, "grip" if habit == "lift" else "point")
        if "dither" in self._manners and self._rng.random() < 0.4:  # thinks, with a hand over the tray
            self._move(self._stage.at * [0.5, 0.5, 0] + 0.02 * _UP, "open")
            self.wait(self._rng.uniform(1, 4))
        self.take(free)

    def pass_on(self, dice: list[int], to: Seat) -> None:
        """The turn is over, and the next player will throw these."""
        towards, lying = _outward(to.angle), self._lying(dice)
        if "push" in self._manners and lying and self._rng.random() < 0.8:
            self._push(lying, self._huddle(lying, towards * [*TRAY, 0] * 0.6))
        elif "carry" in self._manners and self._rng.random() < 0.8:
            self.take(dice)
            self._set_down(dice, towards, any_face=self._rng.random() < 0.5)
        self.withdraw()

    def take(self, dice: list[int]) -> None:
        """Pick dice up, near neighbours in one grab."""
        stage, left = self._stage, self._lying(dice)
        if "sweep" in self._manners and len(left) > 1:
            self._push(left, self._huddle(left, self._over(left) * 0.5))
        while left:
            first = min(left, key=lambda die: float(np.linalg.norm(self._over([die]) - stage.at)))
            grab = [die for die in left if np.linalg.norm(self._over([die]) - self._over([first])) < 0.05]
            middle = self._over(grab)
            self._move(middle - self._out * 0.025, "grip")
            stage.shape = "fist"
            stage.pose[grab, :2] = (stage.pose[grab, :2] + middle[:2]) / 2  # drawn in under the palm
            stage.frame()
            for die in grab:
                stage.pose[die, :3] = 2 + die, 0, HALF
                left.remove(die)
            self.wait(0.1)

    def _move_mug(self) -> None:
        stage = self._stage
        place = stage.props["mug"][0]
        self._move(place + 0.06 * _UP, "grip")
        for step in np.tile([0, -np.sign(place[1]) * 0.004, 0], (8, 1)):
            place += step
            stage.at = stage.at + step
            stage.frame()

    @property
    def _out(self) -> Vector:
        return _outward(self._stage.side)

    @property
    def _home(self) -> Vector:
        return self._out * 0.42 + 0.04 * _UP

    def _lying(self, dice: list[int]) -> list[int]:
        return [die for die in dice if self._stage.pose[die, 0] < 1]

    def _over(self, dice: list[int]) -> Vector:
        return np.append(self._stage.pose[dice, :2].mean(0), 0.0)

    def _room(self, spot: Vector) -> float:
        return float(np.linalg.norm(self._stage.pose[:, :2] - spot[:2], axis=1).min())

    def _row(self, dice: list[int], towards: Vector, beyond: float) -> Vector:
        """Free places along the wall on that side, inside the tray or outside it."""
        axis, spots = int(abs(towards[1]) > abs(towards[0])), np.zeros((24, 2))
        spots[:, axis] = np.sign(towards[axis]) * (TRAY[axis] + beyond - 0.02 * (np.arange(24) // 8))
        spots[:, 1 - axis] = TRAY[1 - axis] - 0.014 - 0.0185 * (np.arange(24) % 8)
        return self._free(spots, len(dice))

    def _huddle(self, dice: list[int], middle: Vector) -> Vector:
        grid = np.mgrid[-3:4, -3:4].reshape(2, -1).T * 0.023 + self._rng.normal(0, 0.001, (49, 2))
        spots = middle[:2] + grid[np.argsort(np.linalg.norm(grid, axis=1))]
        return self._free(spots[(abs(spots) < TRAY - 0.012).all(axis=1)], len(dice))

    def _free(self, spots: Vector, count: int) -> Vector:
        by_tower = (abs(spots - [-TRAY[0], 0]) < [0.045, 0.06]).all(axis=1) & self._stage.setup.tower
        taken = by_tower | [self._room(spot) < 0.018 for spot in spots]
        return spots[np.argsort(taken, kind="stable")[:count]]

    def _move(
        self, to: Vector, shape: str, seconds: float | None = None, dice: list[int] | None = None
    ) -> None:
        """Smoothly, and with it these dice."""
        self._glide(to, shape, seconds, dice or [], (to - self._stage.at)[:2])

    def _glide(self, to: Vector, shape: str, seconds: float | None, dice: list[int], by: Vector) -> None:
        stage = self._stage
        start, places, stage.shape = stage.at, stage.pose[dice, :2], shape
        seconds = seconds or (0.2 + math.dist(to, start) * self._rng.uniform(0.8, 1.4)) * self._pace
        for t in np.linspace(0, 1, max(2, round(seconds * stage.setup.fps)) + 1)[1:]:
            share = 3 * t * t - 2 * t**3
            stage.at, stage.pose[dice, :2] = start + (to - start) * share, places + by * share
            stage.frame()

    def _push(self, dice: list[int], spots: Vector, shape: str = "open") -> None:
        self._move(self._over(dice), shape)
        self._glide(np.append(spots.mean(0), 0), shape, None, dice, spots - self._stage.pose[dice, :2])

    def _set_down(self, dice: list[int], towards: Vector, any_face: bool) -> None:
        stage, spots = self._stage, self._huddle(dice, towards * [*TRAY, 0] * 0.7)
        slow = "slow" in self._manners
        if slow and self._rng.random() < 0.5:
            self.withdraw("fist")
        self._move(np.append(spots.mean(0), 0) - self._out * 0.03, "fist")
        stage.pose[dice, :2] = spots
        if any_face:
            stage.pose[dice, 3:] = stage.pose[self._rng.integers(6, size=len(dice)), 3:]
        stage.shape = "grip"
        self.wait(self._rng.uniform(0.1, 0.7) if slow else 0.2)

    def _lift_cup(self) -> float:
        stage = self._stage
        self.wait(self._rng.uniform(0.3, 0.8))
        self._move(stage.at + self._out * 0.1 + 0.1 * _UP, "fist", 0.4)
        rest = stage.now
        self.withdraw("fist")
        stage.cup = ""
        return rest

    def _let_go(self, path: list[Vector]) -> float:
        stage, fps = self._stage, self._stage.setup.fps
        rest, start, leaving = stage.now + len(path) * STEP, stage.at, self._rng.uniform(0.4, 1.0)
        lingers = "linger" in self._manners and not stage.cup and self._rng.random() < 0.7
        end = self._out * (TRAY + 0.02).dot(abs(self._out[:2])) + 0.02 * _UP if lingers else self._home
        stage.shape, stage.cup = "open", stage.cup and "tipped"
        for n in range(1, math.ceil(max(len(path) * STEP, leaving) * fps) + 1):
            stage.at = start + (end - start) * min(1, n / fps / leaving) ** 2
            first, *later = (path[min(round(n / fps / STEP) + step, len(path) - 1)] for step in (-2, -1, 0))
            stage.frame(*[first, *later] if abs(first - later[1])[:, :3].max() > 0.002 else later[1:])
        stage.cup = ""
        return rest


def _outward(side: float) -> Vector:
    return np.array([math.cos(side), math.sin(side), 0])
