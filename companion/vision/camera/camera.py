"""The camera's thread, and the work that other threads hand to it."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from companion.files import cause
from companion.vision.answers import CameraError
from companion.vision.camera.choice import SourceChoice
from companion.vision.camera.tray_watch import Listeners, TrayWatch
from companion.vision.capture import Clock, Source
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.upright import CameraReader
from companion.vision.results import CameraStatus
from companion.words import say

_Result = TypeVar("_Result")

_TICK_SECONDS = 0.25  # how often a silent source is checked on
_ANSWER_SECONDS = 30
_CLOSING_SECONDS = 0.5  # a stuck driver is left behind

_log = logging.getLogger(__name__)


class Camera:
    """Any thread may call it, but `watch` and `reader` are for commands given to `ask` and `later`.

    So only one thread handles frames: they need no lock, and their memory is reused.
    `wanted` is as for `SourceChoice`.
    """

    def __init__(self, folder: Path, wanted: Source | str | None, clock: Clock = time.monotonic) -> None:
        self._commands: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._woken = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self.choice = SourceChoice(folder, wanted)
        self.lessons = Lessons(folder / "lessons.json")
        self.reader = CameraReader(self.lessons)
        self.watch = TrayWatch(self.choice, self.reader, self._woken.set, clock)
        self._status = self.watch.status()

    def start(self, listeners: Listeners) -> None:
        self.watch.listeners = listeners
        self.watch.open()
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._woken.set()
        self._thread.join(_CLOSING_SECONDS)

    def status(self) -> CameraStatus:
        return self._status

    def later(self, command: Callable[[], None]) -> None:
        self._commands.put(command)
        self._woken.set()

    def ask(self, command: Callable[[], _Result]) -> _Result:
        """Wait for the command's result, or its error."""
        answer: Future[_Result] = Future()

        def run() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    result = command()
                    self._publish()  # before the answer, so that the caller's next snapshot shows it
                    answer.set_result(result)
                except Exception as error:
                    answer.set_exception(error)

        self.later(run)
        try:
            return answer.result(_ANSWER_SECONDS)
        except TimeoutError:
            answer.cancel()
            raise CameraError(say("camera.busy")) from None
        except OSError as error:
            raise CameraError(say("camera.not_saved", cause=cause(error))) from None

    def _run(self) -> None:
        while not self._closing:
            self._woken.wait(_TICK_SECONDS)
            self._woken.clear()
            with self.watch.outliving_faults():
                for _ in range(self._commands.qsize()):
                    self._commands.get()()
                self.watch.look()
            self._publish()
        self.watch.close()

    def _publish(self) -> None:
        before = self._status
        status = self.watch.status()
        self._status = status
        if status.problem and status.problem != before.problem:
            _log.warning("%s: %s Play goes on by hand until it is back.", status.name, status.problem)
        if status != before:
            self.watch.listeners.on_status()
