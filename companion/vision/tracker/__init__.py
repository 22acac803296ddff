"""The dice through time: frames go in and observations come out, with no thread and no game."""

from companion.vision.tracker.tracker import Tracker, observe_photo
