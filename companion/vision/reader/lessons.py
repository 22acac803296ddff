"""What the players have taught the reader about this table's dice.

A lesson is a crop and the face that a player gave it, and it applies to faces with the same markings.
Any lesson may be a slip of the finger. So one alone never makes a reading sure, and one that disputes
plain pips counts for nothing unless the table has also shown that those pips look different here.
"""

import base64
import json
import logging
import threading
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.files import write_whole
from companion.vision.frames import Frame
from companion.vision.reader.likeness import likeness, pattern
from companion.vision.reader.networks import CROP, NOT_A_DIE, Floats, Look, classify, resized
from companion.vision.reader.photos import PhotoError, decode_photo

_ALIKE = 0.76  # the likeness at which a lesson applies; different faces of one die seldom reach it
_SAME = 0.85  # the likeness at which it may go against the classifier's favourite; a 4 and a 5 come close
_FAVOURITE = 0.6  # the probability at which the classifier has a favourite face
_VOTERS = 5  # so many of the most alike lessons vote
_VOTING_RANGE = 0.1  # but none whose likeness is further than this below the best
_TO_BE_SURE = 2  # the lead in votes that makes a reading sure
_TO_OVERRULE = 3  # the lead in votes that overrules plain pips
_KEPT = 20  # lessons for each face; the oldest go first

_log = logging.getLogger(__name__)


class Hint(NamedTuple):
    value: int
    sure: bool
    rival: int | None = None  # a face that the lessons hint at, too faintly to follow


class _Lesson(NamedTuple):
    jpeg: bytes
    value: int
    plainly: int | None  # the face that the classifier sees, if it has no doubt
    pattern: Floats


def _plain_face(look: Look) -> int | None:
    likeliest = int(look.probabilities.argmax())
    return likeliest if look.plain and likeliest != NOT_A_DIE else None


def _crop(jpeg: bytes) -> Frame:
    return resized(decode_photo(jpeg), CROP, CROP)


def _lesson(jpeg: bytes, value: int) -> _Lesson:
    if not isinstance(value, int) or not NOT_A_DIE <= value <= 6:
        raise ValueError(f'a face is 1 to 6, or 0 for "not a die", and not {value!r}')
    crop = _crop(jpeg)
    return _Lesson(jpeg, value, _plain_face(classify([crop])[0]), pattern(crop))


def _as_json(lessons: Sequence[_Lesson]) -> bytes:
    saved = [{"value": one.value, "crop": base64.b64encode(one.jpeg).decode()} for one in lessons]
    return json.dumps(saved).encode()


class Lessons:
    """Kept in the JSON file `path`. One thread may teach while another reads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._lessons = self._load()  # oldest first; replaced whole, so that reading needs no lock

    def _load(self) -> tuple[_Lesson, ...]:
        try:
            saved = json.loads(self._path.read_bytes())
            return tuple(_lesson(base64.b64decode(entry["crop"]), entry["value"]) for entry in saved)
        except FileNotFoundError:
            return ()
        except (OSError, ValueError, TypeError, KeyError, PhotoError):
            _log.warning("The lessons in %s cannot be read: teach the dice again.", self._path)
            return ()

    def teach(self, crop_jpeg: bytes, value: int) -> None:
        """Remember that a `Die.crop` shows `value`; 0 is "not a die". Teaching a crop again replaces it."""
        new = _lesson(crop_jpeg, value)
        with self._lock:
            oldest = [lesson.jpeg for lesson in self._lessons if lesson.value == value][: 1 - _KEPT]
            self._keep(*(lesson for lesson in self._lessons if lesson.jpeg not in (crop_jpeg, *oldest)), new)

    def take_back(self, crop_jpeg: bytes) -> None:
        with self._lock:
            self._keep(*(lesson for lesson in self._lessons if lesson.jpeg != crop_jpeg))

    def _keep(self, *lessons: _Lesson) -> None:
        write_whole(self._path, _as_json(lessons))
        self._lessons = lessons

    def forget(self) -> None:
        with self._lock:
            self._path.unlink(missing_ok=True)
            self._lessons = ()

    def as_json(self) -> bytes:
        """As they are in their file."""
        return _as_json(self._lessons)

    def counts(self) -> dict[int, int]:
        return dict(Counter(lesson.value for lesson in self._lessons))

    def pips_shown(self, crop_jpeg: bytes) -> int | None:
        """The face whose plain pips a crop shows, if any.

        A logo may pass for pips too. It is told from them once the true pips have been taught.
        """
        crop = _crop(crop_jpeg)
        face = _plain_face(classify([crop])[0])
        if face is None:
            return None
        true_pips = [lesson.pattern for lesson in self._lessons if lesson.value == face == lesson.plainly]
        if true_pips and max(likeness(crop, true_pips)) < _ALIKE:
            return None
        return face

    def hint(self, crop: Frame, look: Look) -> Hint | None:
        """What the lessons say of a crop, where they have more to say than the classifier."""
        lessons = self._lessons
        if face := _plain_face(look):
            return _overruling(lessons, crop, face) or _doubting(lessons, crop, face)
        vote = _vote([lesson for lesson in lessons if lesson.plainly in (None, lesson.value)], crop)
        if not vote:
            return None
        favourite = int(look.probabilities[1:].argmax()) + 1
        firm = look.probabilities[favourite] > _FAVOURITE and vote.value != favourite
        if firm and (vote.likeness < _SAME or (vote.lead < _TO_BE_SURE and vote.value != NOT_A_DIE)):
            return Hint(favourite, sure=False, rival=vote.value)
        return Hint(vote.value, vote.lead >= _TO_BE_SURE)


class _Vote(NamedTuple):
    value: int
    lead: int  # votes for, less votes against
    likeness: float  # of the best lesson


def _vote(lessons: Sequence[_Lesson], crop: Frame) -> _Vote | None:
    if not lessons:
        return None
    scores = likeness(crop, [lesson.pattern for lesson in lessons])
    if max(scores) < _ALIKE:
        return None
    least = max(max(scores) - _VOTING_RANGE, sorted(scores)[-_VOTERS:][0])
    voters = [lesson.value for lesson, score in zip(lessons, scores, strict=True) if score >= least]
    value, count = Counter(reversed(voters)).most_common(1)[0]  # the newest wins a tie
    return _Vote(value, 2 * count - len(voters), max(scores))


def _overruling(lessons: Sequence[_Lesson], crop: Frame, face: int) -> Hint | None:
    """For a logo that passes for pips: several lessons say so, and the true pips have been shown too."""
    rivals = [lesson for lesson in lessons if lesson.plainly == face or lesson.plainly is None]
    disputes = sum(lesson.value != face for lesson in rivals)
    if disputes < _TO_OVERRULE or not any(lesson.value == face == lesson.plainly for lesson in rivals):
        return None
    vote = _vote(rivals, crop)
    if vote and vote.value != face and vote.lead >= _TO_OVERRULE and vote.likeness > _SAME:
        # As alike as the true pips, it is those pips, and the lessons were slips.
        true_pips = [lesson.pattern for lesson in rivals if lesson.value == face]
        if max(likeness(crop, true_pips)) < _ALIKE:
            return Hint(vote.value, sure=True)
    return None


def _doubting(lessons: Sequence[_Lesson], crop: Frame, face: int) -> Hint | None:
    """A taught logo now and then passes for plain pips; a player should look."""
    vote = _vote([lesson for lesson in lessons if lesson.plainly is None], crop)
    if vote and vote.value != face and vote.lead >= _TO_BE_SURE and vote.likeness > _SAME:
        return Hint(face, sure=False, rival=vote.value)
    return None
