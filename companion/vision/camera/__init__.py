"""The thread that runs capture, reader and tracker.

`Camera` is that thread, and hands on what it sees. The page works through three smaller objects:
`CameraSetup` chooses and outlines, `Teaching` shows the reader new dice, and `PhoneLink` takes a
phone's frames.
"""

from companion.vision.camera.advice import advise
from companion.vision.camera.camera import Camera
from companion.vision.camera.choice import SourceChoice
from companion.vision.camera.command_queue import CameraError
from companion.vision.camera.drawing import draw_dice
from companion.vision.camera.phone_link import CameraInUse, PhoneLink
from companion.vision.camera.setup import CameraSetup
from companion.vision.camera.teaching import Teaching

__all__ = [
    "Camera",
    "CameraError",
    "CameraInUse",
    "CameraSetup",
    "PhoneLink",
    "SourceChoice",
    "Teaching",
    "advise",
    "draw_dice",
]
