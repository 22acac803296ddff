"""Columns of the two float arrays that describe a scene. One unit of length is a die's edge.

Numba's cache freezes these numbers: delete `__pycache__` after moving a column.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

MAX_SOLIDS = 32

# A solid is a rounded box, cut by a ball. Dice, chips, fingers and tray walls are all solids.
CENTRE, COS, SIN, HALF, ROUND, BALL = 0, 3, 4, 5, 8, 9
TOP, FRONT, SIDE, TURNS = 10, 11, 12, 13  # pips on +z, +x, +y (TOP is 0 on clutter); layout bits
BODY, VEIN, VEIN_SHARE, VEIN_SCALE = 14, 17, 20, 21
PIP, ACCENT, ACCENT_FACES, PIP_RADIUS, PIP_GAP, ACE_RADIUS = 22, 25, 28, 29, 30, 31
CLEAR, GLOSS, DIMPLE, WEAR, SIX_GAP, TWO_PINCH, TWO_UPRIGHT = 32, 33, 34, 35, 36, 37, 38
# Zero turns each of the rest off.
LEAN = 39  # sine of the tilt about the solid's own y axis; positive lifts its +x end
STREAK, FLECK, RIM, PIP_RIM, PIP_SHINE, PIP_SHAKE = 40, 41, 42, 43, 44, 45
SHEET, CELL, EMBLEM_FACES, EMBLEM_SIZE, BRAND_FACES, STAMPED = 46, 47, 48, 49, 50, 51  # see `emblems`
PRINT, PRINT_SCALE, NAIL = 52, 53, 54  # on clutter: 1 + a texture's number; a fingernail in ACCENT
THREAD, THREAD_COLOUR = 55, 56  # the width of thin veins
SOLID_COLUMNS = 59

# A view is the camera, two lamps and the floor.
EYE, RIGHT, DOWN, AHEAD, COUNT, SEED = 0, 3, 6, 9, 12, 13
LAMPS, LAMP_COLUMNS, LAMP_SIZE, LAMP_COLOUR = 14, 7, 3, 4
AMBIENT, FLOOR, TEXTURE, TEXTURE_SHARE, TEXTURE_COS, TEXTURE_SIN = 28, 31, 34, 35, 36, 37
GRAIN, GRAIN_SCALE, MIRROR, SHADE, FOCAL = 38, 39, 40, 41, 42
VIEW_COLUMNS = 43

# The last 1/SHEET_SHARE of a texture bank are emblem sheets, each CELLS by CELLS.
SHEET_SHARE, CELLS = 16, 4
EMBLEM_CHANNEL, BRAND_CHANNEL, STAMP_CHANNEL = 0, 1, 2
