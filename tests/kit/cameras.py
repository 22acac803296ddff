"""Stand-ins for cameras: pictures of rendered dice, ways to spoil them, and sources that show them."""

import base64
import contextlib
import functools
import math
import queue
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from companion.vision.capture.demo import Demo

RATE = 20
PASSWORD = "s3cret-pips"


def tray(*values):
    return Demo(random.Random(1)).film(values)[-1]


def film(*throws):
    """The frames of these throws, `RATE` to the second."""
    demo = Demo(random.Random(2))
    return [frame for values in throws for frame in demo.film(values)]


def cropped(frame, side, share):
    """Without this share of the picture, on this side."""
    rows, columns = (round(length * share) for length in frame.shape[:2])
    parts = {
        "top": frame[rows:],
        "right": frame[:, :-columns],
        "bottom": frame[:-rows],
        "left": frame[:, columns:],
    }
    return np.ascontiguousarray(parts[side])


def shrunk(frame, scale, is_distant=False):
    """A smaller picture or, as from a distant camera, one of the same size with a grey room around it."""
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if not is_distant:
        return small
    rows, columns = ((frame.shape[axis] - small.shape[axis]) // 2 for axis in (0, 1))
    return cv2.copyMakeBorder(small, rows, rows, columns, columns, cv2.BORDER_CONSTANT, value=(90, 90, 90))


def blurred(frame, share):
    """By this share of the picture's width, as a standard deviation. A stack blur is nearly Gaussian."""
    side = 2 * round(share * frame.shape[1] * math.sqrt(6) - 1) + 1
    return cv2.stackBlur(frame, (side, side))


def darkened(frame, gain):
    """With a sensor's noise, which does not fade with the light."""
    start = int(frame[::50, ::50].sum()) * 7919 % frame.size
    noise = _noise(2 * frame.size)[start : start + frame.size].reshape(frame.shape)
    return cv2.add(cv2.convertScaleAbs(frame, alpha=gain), noise, dtype=cv2.CV_8U)


@functools.cache
def _noise(size):
    return np.random.default_rng(0).normal(0, 2, size).round().astype(np.int8)


def jpeg(frame):
    return cv2.imencode(".jpg", frame)[1].tobytes()


def write_video(path, frames, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), RATE, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


class ScriptedCamera:
    """A source that shows the empty tray, and then whatever it is given, as fast as that is read."""

    name, live, frozen_after = "Tray Cam", False, math.inf

    def __init__(self):
        self._films, self._at = queue.Queue(), 0.0

    def frames(self, stop):
        yield tray(), self._at
        while not stop.is_set():
            with contextlib.suppress(queue.Empty):
                frames = self._films.get(timeout=0.05)
                for frame in [*frames, frames[-1], frames[-1]]:  # two more push the last through the feed
                    self._at += 1 / RATE
                    yield frame, self._at
                self._films.task_done()

    def show(self, frames):
        self._films.put(frames)
        self._films.join()


class NetworkCamera(ThreadingHTTPServer):
    """Repeats `picture` to whoever knows the password. None sends nothing, and "gone" hangs up."""

    def __init__(self, picture):
        super().__init__(("127.0.0.1", 0), _Sender)
        self.picture = picture
        self.address = f"http://gran:{PASSWORD}@127.0.0.1:{self.server_port}/video?key={PASSWORD}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, *_):
        """The viewer has gone."""

    def __exit__(self, *_):
        self.picture = "gone"
        self.shutdown()
        self.server_close()


class _Sender(BaseHTTPRequestHandler):
    def do_GET(self):
        known = (
            self.headers["Authorization"] == "Basic " + base64.b64encode(f"gran:{PASSWORD}".encode()).decode()
        )
        self.send_response(200 if known else 401)
        self.send_header("WWW-Authenticate", 'Basic realm="camera"')
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=next")
        self.end_headers()
        while known and (picture := self.server.picture) != "gone":
            if picture is not None:
                head = b"--next\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(picture)
                self.wfile.write(head + picture + b"\r\n")
            time.sleep(1 / RATE)

    def log_message(self, *_):
        pass
