"""Looks the picture over at each throw, and also when players seem to be throwing and nothing is read."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.camera.advice import causes, plausible
from companion.vision.frames import Frame, fitted, jpeg_of
from companion.vision.inspections import SURE, Border, Cause, Inspection, TrayPicture
from companion.vision.observations import Health, Observation
from companion.vision.reader.reader import Reader
from companion.vision.results import Die

_PICTURE_SIDE = 960
_AT_BORDER = 1.2  # die edges from a die's middle to the picture's border
_UNEXPLAINED = 0.5  # of recent dice; with more, the tracker does not know what is going on
_TINY_EDGE = 8  # pixels: dice too small for the reader's usual search

_SAMPLE_SECONDS = 0.2
_SAMPLE_SIDE = 64
_CHANGED = 0.08  # of the picture's brightest part: a pixel that differs by more has changed
_STIRRED = 0.003  # of the pixels: with more of them changed, something is moving
_LONG_STIR = 5.0  # seconds of movement; most throws, with picking up and shaking, take less


class Inspector:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._stir = _Stir()
        self._unread_throws = 0
        self._harmless: tuple[Cause, ...] = ()  # seen at the latest throw, which was read all the same

    def at_throw(
        self, frame: Frame, observation: Observation, dice: Sequence[Die], health: Health
    ) -> Inspection:
        """`dice` are those at rest in the frame, as the reader gave them."""
        thrown = [die for die in observation.dice if die.thrown > 0.5]
        borders = _borders(
            frame, [complex(*die.place) * observation.edge for die in thrown], observation.edge
        )
        found = causes(frame, dice)
        if borders:
            found.append("edge")
        guesses = sum(die.confidence < SURE for die in thrown)
        doubtful = guesses >= max(2, len(thrown) / 3) or health.unexplained > _UNEXPLAINED
        if thrown:
            self._stir.seconds = 0
            self._harmless = () if doubtful else tuple(found)
        return Inspection(tuple(found), borders, doubtful, picture_of(frame))

    def between_throws(self, frame: Frame, at: float, health: Health) -> Inspection | None:
        """An inspection if a throw has probably gone unread.

        The tracker says so when it saw dice roll. In a dark or blurred picture it may not see even that. So
        long movement with no throw counts too, if the picture then shows a cause not known to be harmless.
        """
        tracker_missed = health.unread_throws > self._unread_throws
        self._unread_throws = health.unread_throws
        self._stir.add(frame, at)
        if not tracker_missed and not self._stir.is_long:
            return None
        self._stir.seconds = 0
        inspection = self.afresh(frame)
        # Dice that merely lie at the border, as kept ones do, are no sign of a throw.
        new_causes = set(inspection.causes) - {*self._harmless, "edge"}
        if tracker_missed or new_causes:
            return inspection
        return None

    def afresh(self, frame: Frame) -> Inspection:
        """By a reading of its own, since the tracker may have nothing to show."""
        reader = Reader(self._reader.lessons, self._reader.quarter_turns)
        dice = plausible(frame, reader.read(frame))
        if not any(die.sure for die in dice):
            dice = _tiny_dice(reader, frame) or dice
        found = causes(frame, dice)
        if "crowded" in found:
            # A patterned cloth crowds a single reading, though the tracker sees through it.
            return Inspection(tuple(cause for cause in found if cause != "crowded"))
        borders = _borders(frame, [complex(die.x, die.y) for die in dice], dice[0].edge) if dice else ()
        if borders:
            found.append("edge")
        return Inspection(tuple(found), borders)


def picture_of(frame: Frame) -> TrayPicture:
    height, width = frame.shape[:2]
    return TrayPicture(jpeg_of(fitted(frame, _PICTURE_SIDE)), width, height)


def _borders(frame: Frame, places: Sequence[complex], edge: float) -> tuple[Border, ...]:
    """Those that a die of this edge, at any of these places, lies close to."""
    if not places:
        return ()
    height, width = frame.shape[:2]
    room: dict[Border, float] = {
        "top": min(place.imag for place in places),
        "right": width - max(place.real for place in places),
        "bottom": height - max(place.imag for place in places),
        "left": min(place.real for place in places),
    }
    return tuple(border for border, pixels in room.items() if pixels < _AT_BORDER * edge)


def _tiny_dice(reader: Reader, frame: Frame) -> list[Die]:
    """The reader enlarges a part of the picture more than it would the whole, so this reads nine parts."""
    height, width = frame.shape[:2]
    found = []
    for row, column in itertools.product(range(3), repeat=2):
        top = row * height // 3
        left = column * width // 3
        part = frame[top : top + height // 3, left : left + width // 3]
        dice = reader.read(part, edge=_TINY_EDGE)
        found += [replace(die, x=die.x + left, y=die.y + top) for die in dice if die.edge < 2 * _TINY_EDGE]
    return found if len(found) >= 2 else []


class _Stir:
    """Counts the seconds in which anything moves. It judges by contrast, so it works in the dark too."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._is_moving = False
        self._sample: cv2.typing.MatLike | None = None
        self._sampled_at = -math.inf

    @property
    def is_long(self) -> bool:
        """It waits a while for a still moment, in which no hand hides the dice."""
        return self.seconds > (2 * _LONG_STIR if self._is_moving else _LONG_STIR)

    def add(self, frame: Frame, at: float) -> None:
        if 0 <= at - self._sampled_at < _SAMPLE_SECONDS:
            return
        step = max(1, max(frame.shape) // (4 * _SAMPLE_SIDE))
        small = fitted(frame[::step, ::step], _SAMPLE_SIDE)
        sample = cv2.cvtColor(small.astype(np.float32), cv2.COLOR_BGR2GRAY)
        if self._sample is not None and self._sample.shape == sample.shape:
            changed = cv2.absdiff(sample, self._sample) > max(2.0, _CHANGED * float(sample.max()))
            self._is_moving = bool(changed.mean() > _STIRRED)
            if self._is_moving:
                self.seconds += _SAMPLE_SECONDS
        self._sample = sample
        self._sampled_at = at
