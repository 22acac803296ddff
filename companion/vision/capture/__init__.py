"""Frames from a webcam, a file, a stream, a phone or the demo.

Each is a `Source`, which gives frames with their times. A `Feed` reads one on a thread of its own.
"""

from companion.vision.capture.demo import Demo
from companion.vision.capture.feed import Feed, TimedFrame
from companion.vision.capture.phone import Phone
from companion.vision.capture.recent import KeptFrame, RecentVideo
from companion.vision.capture.sources import (
    Clock,
    Source,
    SourceError,
    Stream,
    VideoFile,
    video_frames,
    video_seconds,
)
from companion.vision.capture.video_writer import VideoWriter
from companion.vision.capture.webcams import MacCameras, Webcam, attached
from companion.vision.frames import Frame
