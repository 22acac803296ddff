"""The camera's way into the table, which never keeps it waiting for long.

A correction that moves hundreds of turns holds the table's lock for seconds. A camera that waited for it
would look at no frames meanwhile, and so would lose throws.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

_PATIENCE = 0.25  # seconds; a gap of this length in the frames loses no throw

_log = logging.getLogger(__name__)


class Backlog:
    """For one calling thread. Its work is done in order: at once or, while the lock is busy, on another
    thread."""

    def __init__(self, lock: "threading.RLock") -> None:
        self._lock = lock
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="backlog")
        self._latest: Future[None] | None = None

    def do(self, work: Callable[[], None]) -> None:
        is_waiting = self._latest is not None and not self._latest.done()
        if not is_waiting and self._lock.acquire(timeout=_PATIENCE):
            self._lock.release()
            work()
        else:
            self._latest = self._worker.submit(work)
            self._latest.add_done_callback(_log_failure)

    def close(self) -> None:
        """Waits for the work that is left."""
        self._worker.shutdown()


def _log_failure(done: Future[None]) -> None:
    if error := done.exception():
        _log.error("What the camera saw could not be taken in.", exc_info=error)
