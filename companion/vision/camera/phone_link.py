"""Which browser is the camera, and what it is told in return for its frames."""

import math
import threading
import time

from companion.vision.answers import CameraInUse, MarkedDie, PhoneView
from companion.vision.camera.camera import Camera
from companion.vision.camera.setup import advice_on
from companion.vision.capture import Phone
from companion.vision.results import Activity
from companion.words import say

_ADVICE_SECONDS = 1.0  # advice costs more than a frame does


class PhoneLink:
    """A `sender` is the name that a camera page made up for itself."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._choice = camera.choice
        self._phone = camera.choice.phone
        self._lock = threading.RLock()
        self._sender: str | None = None
        self._activity: Activity = "waiting"
        self._dice: list[MarkedDie] = []
        self._advice: list[str] = []
        self._advised_at = -math.inf
        self._looking = False

    def claim(self, sender: str, take_over: bool) -> None:
        """Become the camera. Raises CameraInUse while another one works, unless told to take over."""
        with self._lock:
            if self._holds(sender):
                self._phone.is_stopped = False
                return
            status = self._camera.status()
            if self._choice.source is self._phone:
                other = status.name if self._phone.is_this_computer else say("phone.another")
                other_works = self._phone.sending
            else:
                other = status.name
                other_works = status.state != "none" and not status.problem and not status.demo
            if other_works and not take_over:
                raise CameraInUse(say("phone.in_use", name=other))
            self._sender = sender
            self._phone.start_afresh()
            self._camera.ask(lambda: self._camera.watch.switch_to(Phone.name))

    def stop(self, sender: str) -> None:
        """Someone has tapped Stop on the camera's page, so its silence is no fault."""
        with self._lock:
            if self._holds(sender):
                self._phone.is_stopped = True

    def receive(self, sender: str, taken_at: float, jpeg: bytes) -> PhoneView:
        """Take a frame, and answer at once with what was read in an earlier one."""
        with self._lock:
            if self._sender is None:  # the table has been restarted under a phone that was sending
                self.claim(sender, take_over=False)
            if not self._holds(sender):
                raise CameraInUse(say("phone.replaced"))
        self._phone.put(jpeg, taken_at)
        if not self._looking:
            self._looking = True
            self._camera.later(self._look)
        status = self._camera.status()
        outlines = self._choice.outlines
        return {
            "state": self._activity if status.state == "watching" else status.state,
            "problem": status.problem,
            "tray": outlines.tray,
            "kept": outlines.kept,
            "dice": self._dice,
            "advice": self._advice,
        }

    def _holds(self, sender: str) -> bool:
        return sender == self._sender and self._choice.source is self._phone

    def _look(self) -> None:
        self._looking = False
        self._activity = self._camera.watch.activity
        # While it is paused, a view would cost a reading.
        if self._choice.paused or not (view := self._camera.watch.view()):
            self._dice = []
            self._advice = []
            return
        frame, dice = view
        height, width = frame.shape[:2]
        self._dice = [
            MarkedDie(
                value=die.value, sure=die.sure, x=die.x / width, y=die.y / height, edge=die.edge / width
            )
            for die in dice
        ]
        if self._activity in ("waiting", "read") and time.monotonic() - self._advised_at > _ADVICE_SECONDS:
            self._advice = advice_on(self._camera)
            self._advised_at = time.monotonic()
