"""The thread that runs capture, reader and tracker.

`Camera` is that thread, and tells its `Listeners` what it sees. Others work it through one object a job:
`PlayControls` during a game, `CameraSetup` to choose and outline, `CameraCheck` to try it out,
`Teaching` to show the reader new dice, and `PhoneLink` for a phone's frames. Any thread may call those, and
they raise `CameraError`. `Pipeline` is the work that the thread does on each frame, and needs no thread.
"""

from companion.vision.camera.advice import advise
from companion.vision.camera.camera import Camera
from companion.vision.camera.check import CameraCheck
from companion.vision.camera.choice import SourceChoice
from companion.vision.camera.drawing import draw_dice
from companion.vision.camera.phone_link import PhoneLink
from companion.vision.camera.pipeline import Pipeline, ThrowListeners
from companion.vision.camera.play import PlayControls
from companion.vision.camera.setup import CameraSetup
from companion.vision.camera.teaching import Teaching
from companion.vision.camera.tray_watch import Listeners
