"""Closing the program's window stops the table in good order, as Ctrl-C does."""

import _thread
import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_CLOSE_EVENT = 2  # CTRL_CLOSE_EVENT; logging off and shutting down are higher
_GRACE_SECONDS = 4.5  # Windows ends the process after five


@contextmanager
def closing_the_window_interrupts() -> Iterator[None]:
    """Call it on the main thread, around all that must be closed."""
    if sys.platform == "win32":
        closed = threading.Event()

        # Windows ends the process as soon as this returns, so it waits for the main thread.
        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
        def on_console_event(event: int) -> int:
            if event < _CLOSE_EVENT:
                return 0  # Ctrl-C and Ctrl-Break go on to Python's own handler
            _thread.interrupt_main()
            closed.wait(_GRACE_SECONDS)
            return 1

        kernel = ctypes.WinDLL("kernel32")
        kernel.SetConsoleCtrlHandler(on_console_event, True)
        try:
            yield
        finally:
            closed.set()
    else:
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # under nohup it is meant to run on
            signal.signal(signal.SIGHUP, _interrupt_once)
        yield


def _interrupt_once(hang_up: int, _: object) -> None:
    """The terminal and its shell each send the signal, and the second must not cut the closing short."""
    signal.signal(hang_up, signal.SIG_IGN)
    _thread.interrupt_main()
