import socket
import threading
import time
from contextlib import closing

from flask import Flask

from companion.server import Hosting, hosting, listen
from tests.kit.serving import PATIENCE, until


def test_a_file_is_read_no_faster_than_it_is_taken_and_a_vanished_device_frees_its_thread(monkeypatch):
    monkeypatch.setattr(hosting, "_PATIENCE_SECONDS", 1)
    app, read_at, ended = Flask(__name__), [], threading.Event()

    @app.get("/")
    def large_file():
        for _ in range(200):
            read_at.append(time.monotonic())
            yield bytes(1_000_000)
        ended.set()

    listener = listen("127.0.0.1", 0)
    with closing(Hosting(app, {listener: None})), socket.create_connection(listener.getsockname()) as device:
        device.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        until(lambda: read_at)
        assert ended.wait(PATIENCE)
    megabytes_before_giving_up = sum(at < read_at[0] + 1 for at in read_at)
    assert megabytes_before_giving_up < 30
