"""The films that the tracker is fitted on, and those that it is tested on.

Nothing may be tuned on the test films. Once their misses have been studied, give them new seeds.
"""

from typing import get_args

import numpy as np

from simulator.setup import Camera, Extra, Habit, Setup, Surface, Throw, View

_SURFACES: tuple[Surface, ...] = ("tray", "wood", "flowers", "dark-wood", "spots", "mat", "checks")
_THROWS: tuple[Throw, ...] = ("hand", "slam", "pour", "hand", "slam", "drop", "hand", "tower")
_CAMERAS: tuple[Camera, ...] = ("phone", "clean", "room", "webcam", "evening")
_VIEWS: tuple[View, ...] = ("above", "low", "propped")
_HANDING_ON: tuple[list[Extra], ...] = (["carry"], ["push"], [], ["carry"], ["push", "side-by-side"], [])
_CHANCES: dict[Extra, float] = {
    "two-hands": 0.35,
    "two-lights": 0.3,
    "hasty": 0.3,
    "onlooker": 0.25,
    "sweep": 0.2,
    "linger": 0.2,
    "resting-hand": 0.2,
    "tidy": 0.15,
    "dither": 0.15,
    "mug": 0.15,
    "slow": 0.1,
    "spare-dice": 0.1,
}


def home(seed: int, throws: int, handing_on: list[Extra] | None = None) -> Setup:
    """A table of four.

    Surfaces, throws and cameras take turns, so that a few seeds in a row have them all.
    """
    rng = np.random.default_rng([seed, 1])
    camera = _CAMERAS[seed % len(_CAMERAS)]
    extras = [extra for extra, chance in _CHANCES.items() if rng.random() < chance]
    return Setup(
        seed,
        throw=_THROWS[seed % len(_THROWS)],
        surface=_SURFACES[seed % len(_SURFACES)],
        view=_VIEWS[rng.integers(len(_VIEWS))],
        camera=camera,
        habits=tuple(rng.choice(get_args(Habit), 4, replace=False).tolist()),
        extras=extras + (handing_on or _HANDING_ON[seed % len(_HANDING_ON)]),
        throws=throws,
        rate=12 if camera == "evening" else 15,
    )


SETS = {
    "fit": [home(seed, 16) for seed in (*range(100, 124), *range(700, 721))]
    + [home(seed, 16, ["line-up"]) for seed in (*range(128, 135), *range(722, 725))],
    "test": [home(seed, 18) for seed in range(800, 814)]
    + [home(seed, 18, ["line-up"]) for seed in (814, 816)],
    # The film in tests/films/flowers.
    "short": [Setup(7, "hand", "flowers", "low", "phone", extras=["carry", "two-hands"], throws=6)],
}
