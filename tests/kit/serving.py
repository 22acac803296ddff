"""The real `companion` process on a free loopback port, for tests and benchmarks.

with Server(tmp_path, camera="demo") as server:
    page.goto(server.table_url)
    server.tap("start", players=["A", "B"], rules={})

`InProcess` is the same server in this process. It starts far sooner, and takes any source of frames.
"""

import contextlib
import http.client
import json
import os
import re
import signal
import ssl
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failure waits this long
_OWN = object()
# Leave the computer's own sleep alone, and keep compiled code: it halves the time to start.
_SETTINGS = {"WAKEPY_FAKE_SUCCESS": "1", "PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": ""}


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)


class NotServing(Exception):
    """The process ended before it printed its address."""

    def __init__(self, status, output):
        super().__init__(f"exit status {status}: {output}")
        self.status, self.output = status, output


def until(condition, what="the condition"):
    """Wait for a true result, and return it."""
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.03)
    return result


class _Client:
    """Has `table_url` (pairs a browser), `watch_url`, `origin`, `port`, `token`, `watch_token` and `code`."""

    @property
    def camera_url(self):
        return self.get("/_/links").json["camera"]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def open(self, method, path, body=None, token=_OWN, headers=()):
        """The connection and its response, unread. Paired, unless `token` is another or None."""
        token = self.token if token is _OWN else token
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **dict(headers)}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection = self.connect()
        try:
            connection.request(method, path, data, headers)
            return connection, connection.getresponse()
        except BaseException:
            connection.close()
            raise

    def request(self, method, path, body=None, **how):
        connection, response = self.open(method, path, body, **how)
        try:
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, **how):
        return self.request("GET", path, **how)

    def post(self, path, body=None, **how):
        return self.request("POST", path, {} if body is None else body, **how)

    def snapshot(self):
        reply = self.get("/_/snapshot")
        assert reply.status == 200, reply.data
        return reply.json

    def tap(self, kind, **fields):
        """An action on the present state, which must be taken. Returns the new snapshot."""
        reply = self.post("/_/tap", {"state": self.snapshot()["state"], "action": {"type": kind, **fields}})
        assert reply.status == 200, reply.data
        return reply.json

    def wait_for(self, condition):
        """The first snapshot for which `condition` holds."""
        return until(lambda: condition(snapshot := self.snapshot()) and snapshot, "a snapshot")


class Server(_Client):
    """A process of its own.

    `python` runs `module` in place of `companion`, with the same options. `popen` goes to `subprocess.Popen`.
    `program` is an installed `companion`, which is run from the data folder instead of this checkout.
    """

    def __init__(
        self,
        data,
        camera="none",
        port=0,
        program=None,
        module="companion",
        python=(sys.executable,),
        **popen,
    ):
        self.data, self._lines = Path(data), []
        options = ["--host", "127.0.0.1", "--port", str(port), "--data", str(data)]
        options += [] if camera is None else ["--camera", str(camera)]
        self.process = subprocess.Popen(
            [*([program] if program else [*python, "-m", module]), *options],
            cwd=data if program else ROOT,
            env={**os.environ, **_SETTINGS, **popen.pop("env", {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **popen,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        try:
            until(lambda: "Ctrl-C stops" in self.output or not self._listener.is_alive(), "the address")
            if "Ctrl-C stops" not in self.output:
                raise NotServing(self.process.wait(), self.output)
        except BaseException:
            self.kill()
            raise
        self.table_url, self.origin, port, self.token = re.search(
            r"Table: +((http://\S+:(\d+))/\?token=(\S+))", self.output
        ).groups()
        self.watch_url, self.watch_token = re.search(r"Watch: +(\S+token=(\S+))", self.output).groups()
        self.port, self.code = int(port), re.search(r"type (\d+ \d+)", self.output)[1]

    def _listen(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.append(line)

    @property
    def output(self):
        """All that it has printed, errors included."""
        return "".join(self._lines)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Press Ctrl-C. Returns the exit status."""
        self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._listener.join(2)

    def measure(self, key):
        """From Linux: "Threads", or memory in MB: "VmRSS" now, "VmHWM" at its peak."""
        value = int(re.search(rf"{key}:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1])
        return value if key == "Threads" else value * 1024 / 1e6


class InProcess(_Client):
    """`source` is any source of frames. `parts` has the `table` and the `camera`."""

    def __init__(self, data, source="none", **options):
        from companion.commands.serve import served

        self.data, self._running = Path(data), contextlib.ExitStack()
        self.parts = self._running.enter_context(served(self.data, source, **options))
        pairing, self.origin, self.port = (
            self.parts.pairing,
            self.parts.address.own_origin(),
            self.parts.address.port,
        )
        self.token, self.watch_token, self.code = (
            pairing.token("table"),
            pairing.token("watch"),
            pairing.code("table"),
        )
        self.table_url, self.watch_url = (
            pairing.link(self.origin, "table"),
            pairing.link(self.origin, "watch"),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._running.close()


class PhoneClient(_Client):
    """Speaks as the camera's page does, over HTTPS, and trusts only the table's own certificate."""

    def __init__(self, server, sender="phone"):
        link = urlsplit(server.camera_url)
        self.sender, self.port, self.token = sender, link.port, link.query.removeprefix("token=")
        self._trust = ssl.create_default_context(cafile=server.data / "certificate.pem")

    def connect(self):
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=self._trust)

    def claim(self, take_over=False):
        return self.post("/_/phone/claim", {"sender": self.sender, "take_over": take_over})

    def send(self, jpeg, at=None):
        return self.post(f"/_/phone/frame?sender={self.sender}&at={time.time() if at is None else at}", jpeg)


class EventStream:
    """As a screen has it open."""

    def __init__(self, server, **how):
        self._connection, self._response = server.open("GET", "/_/events", **how)
        assert self._response.status == 200

    def event(self):
        """The next name and data, or None once the stream has ended."""
        fields = {}
        while line := self._response.readline().rstrip(b"\n"):
            name, _, value = line.partition(b": ")
            fields[name] = value
        return (fields[b"event"].decode(), json.loads(fields[b"data"])) if fields else None

    def snapshots(self):
        return (data for name, data in iter(self.event, None) if name == "snapshot")

    def close(self):
        self._response.close()
        self._connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
