"""Pictures and videos of chosen dice, composed from the demo's renders."""

import random

import cv2

from companion.vision._demo import Demo

FRAMES_A_SECOND = 20


def write_film(path, throws, rest_seconds=0.0):
    """Each throw sweeps the tray, rolls in and rests."""
    demo, writer = Demo(random.Random(3)), None
    for faces in throws:
        frames = list(demo._film(demo._rolls(faces, odd=False)))
        size = frames[0].shape[1::-1]
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), FRAMES_A_SECOND, size)
        for frame in frames + frames[-1:] * round(rest_seconds * FRAMES_A_SECOND):
            writer.write(frame)
    writer.release()
    return path


def photo(faces, kind=".png"):
    return cv2.imencode(kind, Demo(random.Random(3)).still(faces))[1].tobytes()
