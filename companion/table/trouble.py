"""When the table stops scoring from the camera.

A poor picture alone is no reason to stop, since the reader copes with many. A fault alone is none either,
since players make them too. So the table counts signs of harm among the last few throws: a throw that fits
no legal game, one that is mostly a guess, and one that went unread. The more often the picture has shown a
cause, the fewer signs it takes to stop.

For example, throws 4 and 6 each lack a die, and at throws 3 and 4 dice lay at the picture's border. That is
two signs with a cause that was seen twice, so scoring stops at throw 6, and throws 3, 4 and 6 are doubted.
"""

from collections import Counter, deque
from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from companion.referee import MISFITS, Sheet
from companion.vision.inspections import Border, Cause, Inspection
from companion.words import say

_RECENT = 6  # throws
_SIGNS_TO_STOP = 4, 3, 2  # when a cause has been seen at no throw, at one, and at more

TroubleCause = Literal[Cause, "unclear"]


class TroubleView(TypedDict):
    cause: TroubleCause
    text: str  # what is wrong
    advice: str  # what to move
    borders: list[Border]  # of the picture, at which dice lay
    doubted: list[int]  # throws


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
            "doubted": list(self.doubted),
        }


@dataclass(frozen=True)
class _Seen:
    throw: int | None  # None if it went unread
    dice: int  # that seemed to be thrown
    inspection: Inspection

    def is_a_sign(self, sheet: Sheet) -> bool:
        if self.throw is None or self.inspection.doubtful:
            return True
        lines = [line for line in sheet.lines if line.piece == self.throw]
        if not lines:  # the referee took it for no throw, as is often right for a single die
            return self.dice > 1
        return any(line.fault in MISFITS for line in lines)


class RecentThrows:
    """What the camera made of the last few throws of one game."""

    def __init__(self) -> None:
        self._recent: deque[_Seen] = deque(maxlen=_RECENT)

    def add(self, throw: int | None, dice: int, inspection: Inspection) -> None:
        """With no throw, one went unread. A second look at a throw replaces the first."""
        if throw is not None and self._recent and self._recent[-1].throw == throw:
            self._recent.pop()
        self._recent.append(_Seen(throw, dice, inspection))

    def trouble(self, sheet: Sheet) -> Trouble | None:
        """Faults are read from the sheet as it stands, so one that has been put right no longer counts."""
        signs = [seen for seen in self._recent if seen.is_a_sign(sheet)]
        cause, times_seen = self._cause()
        if len(signs) < _SIGNS_TO_STOP[min(times_seen, 2)]:
            return None
        suspect = [seen for seen in self._recent if seen in signs or cause in seen.inspection.causes]
        borders = {border for seen in self._recent for border in seen.inspection.borders}
        return Trouble(
            cause=cause,
            borders=tuple(sorted(borders)) if cause == "edge" else (),
            doubted=tuple(seen.throw for seen in suspect if seen.throw is not None),
        )

    def _cause(self) -> tuple[TroubleCause, int]:
        """The one that was most often the most pressing, and how often.

        In a tie, one that was seen at a throw wins, since a picture with no dice in it is hard to judge.
        """
        read_first = sorted(self._recent, key=lambda seen: seen.throw is None)
        first = Counter(seen.inspection.causes[0] for seen in read_first if seen.inspection.causes)
        return first.most_common(1)[0] if first else ("unclear", 0)
