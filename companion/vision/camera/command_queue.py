"""Work that other threads hand to the camera's thread."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from companion.files import cause
from companion.text import Text

_Result = TypeVar("_Result")

_ANSWER_SECONDS = 30


class CameraError(Exception):
    """Why a request cannot be met, in one line for the players."""


class CommandQueue:
    """Make it for `thread`, which calls `do`."""

    def __init__(self, thread: threading.Thread) -> None:
        self._thread = thread
        self._waiting: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._woken = threading.Event()

    def wake(self) -> None:
        self._woken.set()

    def later(self, command: Callable[[], None]) -> None:
        self._waiting.put(command)
        self.wake()

    def ask(self, command: Callable[[], _Result]) -> _Result:
        """Wait for the command's result, or its error."""
        if threading.current_thread() is self._thread:
            return command()
        answer: Future[_Result] = Future()

        def run() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(command())
                except Exception as error:
                    answer.set_exception(error)

        self.later(run)
        try:
            return answer.result(_ANSWER_SECONDS)
        except TimeoutError:
            answer.cancel()
            raise CameraError(Text("The camera is busy. Try again.")) from None
        except OSError as error:
            raise CameraError(
                Text("That cannot be saved for next time: {cause}.", cause=cause(error))
            ) from None

    def do(self, patience: float) -> None:
        """Sleep until woken, for at most `patience` seconds; then do those that wait."""
        self._woken.wait(patience)
        self._woken.clear()
        for _ in range(self._waiting.qsize()):
            self._waiting.get()()
