"""What the players have taught the reader about this table's dice."""

import base64
import json
import threading
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from companion.vision._networks import CROP, Floats, Picture
from companion.vision._photos import decode_photo

_ALIKE = 0.85


def _look(crop: Picture, degrees: float = 0) -> Floats:
    turn = cv2.getRotationMatrix2D((CROP / 2, CROP / 2), degrees, 1)
    face = cv2.warpAffine(cv2.resize(crop, (CROP, CROP)), turn, (CROP, CROP))[20:44, 20:44].mean(2).ravel()
    face -= face.mean()
    return np.asarray(face / (np.linalg.norm(face) + 1e-6), np.float32)


class Lessons:
    """Crops with the face that a player gave them, kept in the file `path`."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = Path(path), threading.Lock()
        self._lessons: list[tuple[bytes, int, Floats]] = []
        if self._path.exists():
            for lesson in json.loads(self._path.read_bytes()):
                self._add(base64.b64decode(lesson["crop"]), lesson["value"])

    def _add(self, crop_jpeg: bytes, value: int) -> None:
        crop = decode_photo(crop_jpeg)
        looks = np.stack([_look(crop, degrees) for degrees in range(0, 360, 15)])
        self._lessons = [*self._lessons, (crop_jpeg, value, looks)]

    def teach(self, crop_jpeg: bytes, value: int) -> None:
        """Remember that a die's `crop` shows `value`; 0 is "not a die"."""
        with self._lock:
            self._add(crop_jpeg, value)
            saved = [{"value": v, "crop": base64.b64encode(c).decode()} for c, v, _ in self._lessons]
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(json.dumps(saved))

    def forget(self) -> None:
        with self._lock:
            self._lessons = []
            self._path.unlink(missing_ok=True)

    def counts(self) -> dict[int, int]:
        return dict(Counter(value for _, value, _ in self._lessons))

    def recall(self, crop: Picture) -> int | None:
        matches = [(float((looks @ _look(crop)).max()), value) for _, value, looks in self._lessons]
        likeness, value = max(matches, default=(0, 0))
        return value if likeness > _ALIKE else None
