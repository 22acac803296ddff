"""The contract with the page: what it is sent, and the taps that it may send."""

from typing import Literal

from typing_extensions import TypedDict

from companion.coach import Chances
from companion.table import ActionData, Advice, SheetView, TableView
from companion.vision.results import CameraStatus

RecordingStatus = Literal["waiting", "on", "stopped"]


class Coaching(TypedDict):
    advice: Advice | None
    chances: Chances | None


class Snapshot(TableView):
    serial: int
    coach: Coaching | None
    camera: CameraStatus
    recording: RecordingStatus | None


class Contract(TypedDict):
    snapshot: Snapshot
    sheet: SheetView
    action: ActionData
