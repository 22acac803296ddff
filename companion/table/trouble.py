"""When the table stops scoring from the camera.

A poor picture alone is no reason to stop, since the reader copes with many. A fault alone is none either,
since players make them too. So the table counts signs of harm among the last few throws: a throw that fits
no legal game, one that is mostly a guess, and one that went unread. It stops at a few signs if the picture
shows a cause, and at more if it does not.

For example, throws 4 and 6 each lack a die, and at throws 3 and 4 dice lay at the picture's border. That is
two signs with a cause that was seen twice, so scoring stops at throw 6, and throws 3 to 6 are doubted.
"""

from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from companion.referee import MISFITS, Sheet
from companion.vision.inspections import Border, Cause, Inspection
from companion.words import say

_RECENT = 6  # throws
_SIGNS_WITH_A_CAUSE = 2
_SIGNS_WITH_NO_CAUSE = 4
_SEEN_AT = 2  # throws at which a cause must have been seen

TroubleCause = Literal[Cause, "unclear"]


class TroubleView(TypedDict):
    cause: TroubleCause
    text: str  # what is wrong
    advice: str  # what to move
    borders: list[Border]  # of the picture, at which dice lay


@dataclass(frozen=True)
class Trouble:
    cause: TroubleCause
    borders: tuple[Border, ...]
    doubted: tuple[int, ...]  # the throws that were scored while it came on

    def view(self) -> TroubleView:
        return {
            "cause": self.cause,
            "text": say(f"trouble.{self.cause}"),
            "advice": say(f"mend.{self.cause}"),
            "borders": list(self.borders),
        }


@dataclass(frozen=True)
class _Seen:
    throw: int | None  # None if it went unread
    inspection: Inspection

    def is_a_sign(self, misfits: Collection[int]) -> bool:
        return self.throw is None or self.throw in misfits or self.inspection.doubtful


class RecentThrows:
    """What the camera made of the last few throws of one game."""

    def __init__(self) -> None:
        self._recent: deque[_Seen] = deque(maxlen=_RECENT)

    def add(self, throw: int | None, inspection: Inspection) -> None:
        """With no throw, one went unread. A second look at a throw replaces the first."""
        if throw is not None and self._recent and self._recent[-1].throw == throw:
            self._recent.pop()
        self._recent.append(_Seen(throw, inspection))

    def trouble(self, sheet: Sheet) -> Trouble | None:
        """Faults are read from the sheet as it stands, so one that has been put right no longer counts."""
        misfits = {line.piece for line in sheet.lines if line.fault in MISFITS}
        signs = sum(seen.is_a_sign(misfits) for seen in self._recent)
        cause = self._cause()
        if signs < (_SIGNS_WITH_NO_CAUSE if cause == "unclear" else _SIGNS_WITH_A_CAUSE):
            return None
        suspect = [
            seen for seen in self._recent if seen.is_a_sign(misfits) or cause in seen.inspection.causes
        ]
        borders = {border for seen in self._recent for border in seen.inspection.borders}
        return Trouble(
            cause=cause,
            borders=tuple(sorted(borders)) if cause == "edge" else (),
            doubted=tuple(seen.throw for seen in suspect if seen.throw is not None),
        )

    def _cause(self) -> TroubleCause:
        """The one that was most often the most pressing."""
        first = Counter(seen.inspection.causes[0] for seen in self._recent if seen.inspection.causes)
        for cause, count in first.most_common(1):
            if count >= _SEEN_AT:
                return cause
        return "unclear"
