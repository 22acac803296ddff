"""Which browser is the camera, and what it is told in return for its frames."""

import math
import threading
import time
from typing import Any

from companion.text import Text
from companion.vision.camera.advice import advise
from companion.vision.camera.camera import Camera
from companion.vision.camera.command_queue import CameraError
from companion.vision.capture import Frame, Phone
from companion.vision.results import Advice, Die

_ADVICE_SECONDS = 1.0  # advice costs more than a frame does


class CameraInUse(CameraError):
    """Another camera has the table."""


class PhoneLink:
    """Any thread may call it. A `sender` is the name that a camera page made up for itself."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._choice, self._phone = camera, camera.choice, camera.choice.phone
        self._lock = threading.RLock()
        self._sender: str | None = None
        self._advice: list[Advice] = []
        self._advised_at = -math.inf
        self._seen: dict[str, Any] = {"dice": [], "advice": []}
        self._looking = False

    def claim(self, sender: str, take_over: bool) -> None:
        """Become the camera. Raises CameraInUse while another one works, unless told to take over."""
        with self._lock:
            if self._holds(sender):
                return
            status = self._camera.status()
            is_phone = self._choice.source is self._phone
            works = (
                self._phone.sending if is_phone else not (status.problem or status.demo or not status.name)
            )
            if works and not take_over:
                name = Text("Another phone") if is_phone else status.name
                raise CameraInUse(Text("{name} is the camera now.", name=name))
            self._sender = sender
            self._phone.start_afresh()
            self._camera.switch_to(Phone.name)

    def receive(self, sender: str, taken_at: float, jpeg: bytes) -> dict[str, Any]:
        """Take a frame, and answer at once with what was read in an earlier one.

        Raises CameraInUse and FrameError.
        """
        with self._lock:
            if self._sender is None:  # the table has been restarted under a phone that was sending
                self.claim(sender, take_over=False)
            if not self._holds(sender):
                raise CameraInUse(
                    Text("Another camera has taken over, or the table has switched this one off.")
                )
        self._phone.put(jpeg, taken_at)
        if not self._looking:
            self._looking = True
            self._camera.commands.later(self._look)
        status = self._camera.status()
        return {
            "state": status.state,
            "problem": status.problem,
            **self._choice.outlines.model_dump(),
            **self._seen,
        }

    def _holds(self, sender: str) -> bool:
        return sender == self._sender and self._choice.source is self._phone

    # On the camera's thread.

    def _look(self) -> None:
        self._looking = False
        paused = self._camera.status().state == "paused"  # then a view would cost a reading
        self._seen = (not paused and self._camera.with_view(self._readings)) or {"dice": [], "advice": []}

    def _readings(self, frame: Frame, dice: tuple[Die, ...]) -> dict[str, Any]:
        height, width = frame.shape[:2]
        still = self._camera.status().state in ("waiting", "read")
        if still and time.monotonic() - self._advised_at > _ADVICE_SECONDS:
            self._advice, self._advised_at = advise(frame, dice, self._choice.outlines.tray), time.monotonic()
        marks = [
            {
                "value": die.value,
                "sure": die.sure,
                "x": die.x / width,
                "y": die.y / height,
                "edge": die.edge / width,
            }
            for die in dice
        ]
        return {"dice": marks, "advice": self._advice}
