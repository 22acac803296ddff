"""The contract with the page: what it is sent, and what it may send. `npm run types` checks it."""

from typing import Literal

from typing_extensions import TypedDict

from companion import table
from companion.coach import Chances
from companion.server import bodies
from companion.vision.answers import CameraView, PhoneView
from companion.vision.results import CameraStatus

RecordingStatus = Literal["waiting", "on", "stopped"]


class Coaching(TypedDict):
    advice: table.Advice | None
    chances: Chances | None


class Snapshot(table.TableView):
    serial: int
    coach: Coaching | None
    camera: CameraStatus
    recording: RecordingStatus | None


class Links(TypedDict):
    table: str
    watch: str
    camera: str | None
    code: str
    watch_code: str


class Taught(TypedDict):
    taught: int


class Refusal(TypedDict):
    error: str


class SentTap(TypedDict):
    state: int | None
    action: table.ActionData


# By route. Any other answers with {} or a file.
Answers = TypedDict(
    "Answers",
    {
        "/_/camera": CameraView,
        "/_/camera/teach": Taught,
        "/_/games": list[table.ListedGame],
        "/_/import": table.Imported,
        "/_/links": Links,
        "/_/phone/frame": PhoneView,
        "/_/restore": table.Imported,
        "/_/review": table.ReviewView,
        "/_/rules": table.CheckedRules,
        "/_/setup": table.SetupView,
        "/_/sheet": table.SheetView,
        "/_/snapshot": Snapshot,
        "/_/statistics": table.Statistics,
        "/_/tap": Snapshot,
        "/_/unpair": Links,
    },
)
Bodies = TypedDict(
    "Bodies",
    {
        "/_/camera/choose": bodies.ChoiceBody,
        "/_/camera/outline": bodies.OutlinesBody,
        "/_/camera/pause": bodies.PauseBody,
        "/_/camera/teach": bodies.LessonBody,
        "/_/phone/claim": bodies.ClaimBody,
        "/_/rules": table.RulesData,
        "/_/tap": SentTap,
    },
)


class Contract(TypedDict):
    answers: Answers
    bodies: Bodies
    refusal: Refusal
