"""What players do with the dice. The hand follows drawn paths, and a slid die passes through others."""

import math

import numpy as np

from simulator.setup import Array, Habit
from simulator.stage import STEP, Seat, Stage, outward
from simulator.world import HALF, TRAY, is_by_tower

_UP = np.array([0, 0, 1.0])


class Hand:
    """The hand of whoever is playing."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._rng = stage.rng
        self._extras = stage.setup.extras
        self._pace = 1.0  # how long its moves take
        if "hasty" in self._extras:
            self._pace = 0.7
        elif "slow" in self._extras:
            self._pace = 1.3

    def sit(self, seat: Seat) -> None:
        self._stage.side = seat.angle + self._rng.normal(0, 0.15)
        self._stage.dress(seat)
        self._seat = seat
        self._stage.at = self._home

    def wait(self, seconds: float) -> None:
        stage = self._stage
        fidgets = "resting" in stage.props and self._rng.random() < 0.3
        for _ in range(round(seconds * stage.setup.rate)):
            if fidgets:
                stage.props["resting"].place[:2] += 0.001 * math.sin(2 * math.pi * stage.now)
            stage.frame()

    def withdraw(self, shape: str = "open") -> None:
        self._stage.is_gathering = False
        self._move(self._home, shape)

    def throw(self, dice: list[int]) -> tuple[float, float]:
        """Returns when the dice left the hand, and when they lay still and uncovered."""
        stage = self._stage
        how = stage.setup.throw
        stage.is_gathering = False
        source, speed = self._aim()
        if how == "tower":
            self._move(np.array([-TRAY[0], 0, 0.11]), "fist")
        else:
            if how in ("pour", "slam"):
                stage.cup = "upright"
            self._shake()
            height = 0 if how == "slam" else 0.02
            self._move(np.append(source[:2], height), "fist", 0.25)
        thrown = stage.now
        stage.lens.knock()
        if how == "slam":
            stage.fall(dice, source, speed, within=0.04)
            rest = self._lift_cup()
        else:
            rest = self._let_go(stage.fall(dice, source, speed, within=1))
        self.wait(self._rng.uniform(0.5, 1.5) * self._pace)
        return thrown, rest

    def _aim(self) -> tuple[Array, Array]:
        """Where the dice are let go, and at what speed."""
        rng = self._rng
        source = self._out * [*TRAY, 0] * 0.62 + 0.035 * _UP
        speed = -self._out * rng.uniform(0.25, 0.85)
        match self._stage.setup.throw:
            case "tower":
                return np.array([0.025 - TRAY[0], 0, 0.02]), np.array([rng.uniform(0.5, 0.8), 0, 0])
            case "slam":  # clear of the dice that lie there
                spots = rng.uniform(-1, 1, (20, 2)) * (TRAY - 0.05)
                spot = max(spots, key=lambda spot: min(0.09, self._room(spot)))
                return np.append(spot, 0.016), -0.02 * _UP
            case "drop":  # over the middle of the tray, with no swing
                return source * [0.3, 0.3, 1.3], speed * 0.2
            case _:
                return source, speed

    def _shake(self) -> None:
        middle = self._out * self._rng.uniform(0.1, 0.3) + 0.06 * _UP
        self._move(middle + self._out * 0.02, "fist")
        for n in range(1, self._rng.integers(1, 5)):
            self._move(middle + self._out * 0.02 * (-1) ** n, "fist", 0.12)

    def _count(self, dice: list[int]) -> None:
        for die in dice[:3]:
            self._move(self._over([die]) + self._out * 0.04 + 0.03 * _UP, "point")

    def look_over(self, dice: list[int], others: list[Seat]) -> None:
        """What happens between a throw and the decision."""
        stage = self._stage
        rng = self._rng
        if rng.random() < 0.2:
            self._count(dice)
        if "tidy" in self._extras and rng.random() < 0.4:  # draws the dice together to see them better
            self._push(dice, self._huddle(dice, self._out * [*TRAY, 0] * 0.3))
            self.withdraw()
        if "onlooker" in self._extras and rng.random() < 0.3:  # someone else points out what to keep
            thrower = self._seat
            self.withdraw()
            self.sit(others[rng.integers(len(others))])
            self._count(dice[:2])
            self.withdraw()
            self.sit(thrower)
        if "mug" in stage.props and rng.random() < 0.15:
            self._move_mug()

    def keep(self, habit: Habit, kept: list[int], free: list[int]) -> None:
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
        if "dither" in self._extras and self._rng.random() < 0.4:  # thinks, with a hand over the tray
            self._move(self._stage.at * [0.5, 0.5, 0] + 0.02 * _UP, "open")
            self.wait(self._rng.uniform(1, 4))
        self.take(free)

    def pass_on(self, dice: list[int], to: Seat) -> None:
        """The turn is over, and the next player will throw these."""
        towards = outward(to.angle)
        lying = self._lying(dice)
        if "push" in self._extras and lying and self._rng.random() < 0.8:
            self._push(lying, self._huddle(lying, towards * [*TRAY, 0] * 0.6))
        elif "carry" in self._extras and self._rng.random() < 0.8:
            self.take(dice)
            self._set_down(dice, towards, any_face=self._rng.random() < 0.5)
        elif "line-up" in self._extras and self._rng.random() < 0.8:
            self.take(dice)
            self._line_up(dice, towards)
        self.withdraw()

    def take(self, dice: list[int]) -> None:
        """Pick dice up, near neighbours in one grab."""
        stage = self._stage
        stage.is_gathering = True
        left = self._lying(dice)
        if "sweep" in self._extras and len(left) > 1:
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
        place = stage.props["mug"].place
        self._move(place + 0.06 * _UP, "grip")
        for step in np.tile([0, -np.sign(place[1]) * 0.004, 0], (8, 1)):
            place += step
            stage.at = stage.at + step
            stage.frame()

    @property
    def _out(self) -> Array:
        return outward(self._stage.side)

    @property
    def _home(self) -> Array:
        return np.asarray(self._out * 0.42 + 0.04 * _UP)

    def _lying(self, dice: list[int]) -> list[int]:
        return [die for die in dice if self._stage.pose[die, 0] < 1]

    def _over(self, dice: list[int]) -> Array:
        return np.append(self._stage.pose[dice, :2].mean(0), 0.0)

    def _room(self, spot: Array) -> float:
        return float(np.linalg.norm(self._stage.pose[:, :2] - spot[:2], axis=1).min())

    def _row(self, dice: list[int], towards: Array, beyond: float) -> Array:
        """Free places along the wall on that side, inside the tray or outside it."""
        axis = int(np.argmax(abs(towards)))
        spots = np.zeros((24, 2))
        spots[:, axis] = np.sign(towards[axis]) * (TRAY[axis] + beyond - 0.02 * (np.arange(24) // 8))
        spots[:, 1 - axis] = TRAY[1 - axis] - 0.014 - 0.0185 * (np.arange(24) % 8)
        return self._free(spots, len(dice))

    def _huddle(self, dice: list[int], middle: Array) -> Array:
        grid = np.mgrid[-3:4, -3:4].reshape(2, -1).T * 0.023 + self._rng.normal(0, 0.001, (49, 2))
        spots = middle[:2] + grid[np.argsort(np.linalg.norm(grid, axis=1))]
        return self._free(spots[(abs(spots) < TRAY - 0.012).all(axis=1)], len(dice))

    def _free(self, spots: Array, count: int) -> Array:
        taken = np.array([self._room(spot) < 0.018 for spot in spots])
        if self._stage.setup.throw == "tower":
            taken |= is_by_tower(spots)
        return np.asarray(spots[np.argsort(taken, kind="stable")[:count]])

    def _move(
        self, to: Array, shape: str, seconds: float | None = None, dice: list[int] | None = None
    ) -> None:
        """Smoothly, and with it these dice."""
        self._glide(to, shape, seconds, dice or [], (to - self._stage.at)[:2])

    def _glide(self, to: Array, shape: str, seconds: float | None, dice: list[int], by: Array) -> None:
        stage = self._stage
        stage.shape = shape
        start = stage.at
        places = stage.pose[dice, :2]
        seconds = seconds or (0.2 + math.dist(to, start) * self._rng.uniform(0.8, 1.4)) * self._pace
        for t in np.linspace(0, 1, max(2, round(seconds * stage.setup.rate)) + 1)[1:]:
            share = 3 * t * t - 2 * t**3
            stage.at = start + (to - start) * share
            stage.pose[dice, :2] = places + by * share
            stage.frame()

    def _push(self, dice: list[int], spots: Array, shape: str = "open") -> None:
        self._move(self._over(dice), shape)
        self._glide(np.append(spots.mean(0), 0), shape, None, dice, spots - self._stage.pose[dice, :2])

    def _set_down(self, dice: list[int], towards: Array, any_face: bool) -> None:
        stage = self._stage
        spots = self._huddle(dice, towards * [*TRAY, 0] * 0.7)
        slow = "slow" in self._extras
        if slow and self._rng.random() < 0.5:
            self.withdraw("fist")
        self._move(np.append(spots.mean(0), 0) - self._out * 0.03, "fist")
        stage.pose[dice, :2] = spots
        if any_face:
            stage.pose[dice, 3:] = stage.pose[self._rng.integers(6, size=len(dice)), 3:]
        stage.shape = "grip"
        self.wait(self._rng.uniform(0.1, 0.7) if slow else 0.2)

    def _line_up(self, dice: list[int], towards: Array) -> None:
        stage = self._stage
        rng = self._rng
        middle = (towards * [*TRAY, 0])[:2] * rng.uniform(0.2, 0.6)
        along = outward(rng.uniform(0, math.tau))[:2] * rng.uniform(0.017, 0.022)
        places = np.arange(-3, 5)
        spots = self._free(middle + np.outer(places[np.argsort(abs(places))], along), len(dice))
        self._move(np.append(spots.mean(0), 0) - self._out * 0.02, "fist")
        stage.pose[dice, :2] = spots
        stage.pose[dice, 3:] = stage.pose[rng.integers(6, size=len(dice)), 3:]
        stage.shape = "open"
        self.wait(rng.uniform(0, 0.2))

    def _lift_cup(self) -> float:
        stage = self._stage
        self.wait(self._rng.uniform(0.3, 0.8))
        self._move(stage.at + self._out * 0.1 + 0.1 * _UP, "fist", 0.4)
        rest = stage.now
        self.withdraw("fist")
        stage.cup = ""
        return rest

    def _let_go(self, path: list[Array]) -> float:
        stage = self._stage
        rate = stage.setup.rate
        rest = stage.now + len(path) * STEP
        start = stage.at
        end = self._home
        if "linger" in self._extras and not stage.cup and self._rng.random() < 0.7:
            end = self._out * (TRAY + 0.02).dot(abs(self._out[:2])) + 0.02 * _UP
        leaving = self._rng.uniform(0.4, 1.0)  # seconds
        stage.shape = "open"
        if stage.cup:
            stage.cup = "tipped"
        for n in range(1, math.ceil(max(len(path) * STEP, leaving) * rate) + 1):
            stage.at = start + (end - start) * min(1, n / rate / leaving) ** 2
            step = round(n / rate / STEP)
            opens = path[min(step - 2, len(path) - 1)]  # the shutter, for a hundredth of a second
            closes = path[min(step, len(path) - 1)]
            if abs(opens - closes)[:, :3].max() > 0.002:
                stage.frame(opens, closes)
            else:
                stage.frame(closes)
        stage.cup = ""
        return rest
