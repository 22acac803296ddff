"""The web server under the routes."""

import contextlib
import ctypes
import json
import logging
import socket
import sys
import threading
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from companion.server.bodies import MAX_PHOTO_BYTES, too_large
from companion.server.events import MAX_STREAMS, STREAM_BYTES

_THREADS = 2 * MAX_STREAMS + 8  # each stream holds one; the rest answer taps
_CONNECTIONS = 200  # six for each of 32 screens, and under macOS's 256 open files
_IDLE_SECONDS = 15
_M_ARENA_MAX = -8  # from malloc.h


class _JsonError(ErrorTask):
    """What waitress refuses by itself, in the same form as our own refusals."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        text = too_large("upload", MAX_PHOTO_BYTES) if error.code == 413 else f"{error.reason}."
        data = json.dumps({"error": text}).encode()
        self.status, self.content_length = f"{error.code} {error.reason}", len(data)
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.write(data)


class _Channel(HTTPChannel):
    error_task_class = _JsonError


def share_heaps() -> None:
    """Call before the threads start. glibc would give each its own heap, and keep what each has freed."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def serve_in_background(app: Flask, listener: socket.socket) -> threading.Thread:
    """Serve until the process ends."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news for players
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=_IDLE_SECONDS // 3,
        max_request_body_size=MAX_PHOTO_BYTES + 1,
        max_request_header_size=32_000,
        outbuf_high_watermark=2 * STREAM_BYTES,
        outbuf_overflow=256_000,
        log_socket_errors=False,
        ident="",
    )
    server.channel_class = _Channel
    thread = threading.Thread(target=server.run, name="server", daemon=True)
    thread.start()
    return thread
