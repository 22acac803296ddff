"""Films of 10,000 played with real physics, to fit the tracker to and to test it on. The wheel leaves it out.

`sets` lists the films, and `python -m simulator` renders them. `game` plays one, with the `hands` of its
players on a `stage`, which holds a MuJoCo `world` with one of the `surfaces`, and is seen through a `lens`.
`fit` fits the tracker's weights to such films, and `stills` makes photos for measuring the reader.
"""

import os
import sys

# MuJoCo chooses how to draw when it is imported. Its default on Linux needs a screen, and EGL does not.
if sys.platform == "linux":
    os.environ.setdefault("MUJOCO_GL", "egl")
