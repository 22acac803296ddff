"""The web server under the routes: uvicorn, with one event loop for the plain socket and the secure one."""

import asyncio
import contextlib
import ctypes
import logging
import socket
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, ReceiveEvent, Scope, Send, SendEvent
from flask import Flask

from companion.server.events import MAX_STREAMS, STREAM_PATH

_STREAM_THREADS = 2 * MAX_STREAMS + 4  # each stream holds one, and a new one must start to end the oldest
_OTHER_THREADS = 24
_QUEUED_PARTS = 4  # of an answer, so that a large file is read no faster than it is sent
_IDLE_SECONDS = 15
_PATIENCE_SECONDS = 60  # for a device to take the next part of an answer, or to finish a refused upload
_M_ARENA_MAX = -8  # from malloc.h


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
        wsgi: Any = app  # a2wsgi's type for an app is narrower than Flask's
        # With no limit on its queue, a screen that has stopped reading blocks no thread. Streams end by size.
        self._streams = WSGIMiddleware(wsgi, workers=_STREAM_THREADS, send_queue_size=0)
        self._routes = WSGIMiddleware(wsgi, workers=_OTHER_THREADS, send_queue_size=_QUEUED_PARTS)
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

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = _Exchange(receive, send)
        routes = self._streams if scope.get("path") == STREAM_PATH else self._routes
        await routes(scope, exchange.receive, exchange.send)


class _Exchange:
    """One request and its answer. A device that leaves the wifi in the middle of either frees its thread."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive = receive
        self._send = send
        self._more_to_come = True
        self._given_up = False

    async def receive(self) -> ReceiveEvent:
        try:
            message = await asyncio.wait_for(self._receive(), _IDLE_SECONDS)
        except TimeoutError:
            message = {"type": "http.disconnect"}
        self._more_to_come = bool(message.get("more_body"))
        return message

    async def send(self, message: SendEvent) -> None:
        if self._given_up:
            return  # the view runs to its end, and so tidies up after itself
        if message["type"] == "http.response.body" and not message.get("more_body"):
            await self._discard_upload()
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._send(message)
        except TimeoutError:
            self._given_up = True

    async def _discard_upload(self) -> None:
        """Closing on a refused upload would reset the connection, and its sender would not see why."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while self._more_to_come:
                    await self.receive()
