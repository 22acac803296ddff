"""The web server under the routes: uvicorn, with one event loop for the plain socket and the secure one."""

import asyncio
import contextlib
import ctypes
import logging
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.server.events import MAX_STREAMS

_THREADS = 2 * MAX_STREAMS + 8  # each stream holds one; the rest answer taps and frames
_IDLE_SECONDS = 15
_DISCARDING_SECONDS = 60
_M_ARENA_MAX = -8  # from malloc.h

_Message = dict[str, Any]


def share_heaps() -> None:
    """Call before the threads start. glibc would give each its own heap, and keep what each has freed."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


class Hosting:
    """Serves in the background. `listeners` has each socket with its certificate, or None for plain HTTP."""

    def __init__(self, app: Flask, listeners: Mapping[socket.socket, Path | None]) -> None:
        self.app = app
        logging.getLogger("uvicorn").setLevel(logging.ERROR)  # a malformed request is no news for players
        # With no limit on the queue, a screen that has stopped reading blocks no thread. Streams end by size.
        wsgi: Any = app
        self._routes: Any = WSGIMiddleware(wsgi, workers=_THREADS, send_queue_size=0)
        self._servers = {listener: self._server(certificate) for listener, certificate in listeners.items()}
        self._thread = threading.Thread(target=self._run, name="server", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        """Stop listening, and let the requests under way finish. It does not wait for them."""
        for server in self._servers.values():
            server.should_exit = True

    def _server(self, certificate: Path | None) -> uvicorn.Server:
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            ssl_certfile=certificate,
            timeout_keep_alive=_IDLE_SECONDS,
            h11_max_incomplete_event_size=32_000,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            access_log=False,
            log_config=None,
        )
        config.load()  # now, so that a fault in the certificate is not lost on the server's thread
        return uvicorn.Server(config)

    def _run(self) -> None:
        async def serve() -> None:
            await asyncio.gather(*(server.serve([listener]) for listener, server in self._servers.items()))

        # Windows' default loop stops listening for good when a connection is reset as it is accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    async def _answer(
        self, scope: _Message, receive: Callable[[], Awaitable[_Message]], send: Callable[[_Message], Any]
    ) -> None:
        more_to_come = True

        async def receive_in_time() -> _Message:
            """A device that leaves the wifi in the middle of an upload must not keep its thread."""
            nonlocal more_to_come
            try:
                message = await asyncio.wait_for(receive(), _IDLE_SECONDS)
            except TimeoutError:
                message = {"type": "http.disconnect"}
            more_to_come = message.get("more_body", False)
            return message

        async def send_and_let_finish(message: _Message) -> None:
            """Closing on a refused upload would reset the connection, and its sender would not see why."""
            if message["type"] == "http.response.body" and not message.get("more_body"):
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_DISCARDING_SECONDS):
                        while more_to_come:
                            await receive_in_time()
            await send(message)

        await self._routes(scope, receive_in_time, send_and_let_finish)
