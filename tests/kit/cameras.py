"""Stand-ins for cameras: pictures of rendered dice, a video of them, and an MJPEG server."""

import base64
import random
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

from companion.vision.capture.demo import Demo

RATE = 20
PASSWORD = "s3cret-pips"


def tray(*values):
    return Demo(random.Random(1)).film(values)[-1]


def film(*throws):
    """The frames of these throws, `RATE` to the second."""
    demo = Demo(random.Random(2))
    return [frame for values in throws for frame in demo.film(values)]


def jpeg(frame):
    return cv2.imencode(".jpg", frame)[1].tobytes()


def write_video(path, frames, codec="MJPG"):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), RATE, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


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
