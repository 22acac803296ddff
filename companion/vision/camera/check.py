"""The camera check: the empty table, then a few throws whose faces a player confirms.

It ends in a pass, which stores what was learnt, or in one thing to change. While it runs, throws come here
and are not scored.
"""

import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.vision.answers import CameraError, CheckStep, CheckView, Missing, Verdict
from companion.vision.camera.camera import Camera
from companion.vision.camera.choice import Calibration
from companion.vision.camera.landmarks import Landmark, landmarks_of
from companion.vision.camera.pipeline import ThrowListeners
from companion.vision.camera.teaching import Teaching
from companion.vision.inspections import Cause, Inspection, picture_view
from companion.vision.observations import Observation, ObservedDie
from companion.vision.reader.networks import NOT_A_DIE
from companion.words import say

_THROWS = 3
_LEASE_SECONDS = 15.0  # the page asks for the view twice a second, so after this long it has gone
_MOST_SLIPS = 1  # throws that may be misread, or go unnoticed, in a check that passes


@dataclass
class _Throw:
    observation: Observation
    inspection: Inspection
    stated: dict[int, int] = field(default_factory=dict)  # faces that the player gave, by track

    @property
    def dice(self) -> list[ObservedDie]:
        """All in view: the table was empty, so each was thrown in this check."""
        return [die for die in self.observation.dice if self.stated.get(die.track) != NOT_A_DIE]


@dataclass
class _Run:
    step: CheckStep = "empty"
    landmarks: list[Landmark] = field(default_factory=list)
    still_sees: int = 0  # dice on the table that was said to be empty
    throw: _Throw | None = None  # the one to confirm
    confirmed: list[_Throw] = field(default_factory=list)
    slips: int = 0
    strange_face: int | None = None  # one that shows no plain pips, and is yet to be taught
    taught: set[int] = field(default_factory=set)
    verdict: Verdict | None = None


class CameraCheck:
    """Each call returns the check as it then stands. One that comes at the wrong step changes nothing."""

    def __init__(self, camera: Camera, teaching: Teaching) -> None:
        self._camera = camera
        self._watch = camera.watch
        self._teaching = teaching
        self._listeners = ThrowListeners(on_observation=self._see)
        self._run = _Run("stopped")

    def view(self) -> CheckView:
        return self._at(None, lambda: None)

    def start(self) -> CheckView:
        def start() -> None:
            self._watch.pause(False)
            self._run = _Run()
            self._watch.lend(self._listeners, _LEASE_SECONDS)

        return self._at(None, start)

    def stop(self) -> None:
        self._camera.ask(self._watch.take_back)

    def forget(self) -> None:
        """The camera has moved, and players would rather play on than check it."""
        self._camera.ask(lambda: self._camera.choice.calibrate(None))

    def table_is_empty(self) -> CheckView:
        return self._at("empty", self._learn_the_cloth)

    def nothing_happened(self) -> CheckView:
        """The player has thrown, and the tracker did not notice."""
        return self._at("throw", self._read_unnoticed)

    def set_face(self, key: int, value: int) -> CheckView:
        """A die of the throw shows `value`, or is no die if that is 0."""
        return self._at("confirm", lambda: self._set_face(key, value))

    def confirm(self, missing: Missing | None) -> CheckView:
        """The faces are right. `missing` says where a die lies that was not found, if there is one."""
        return self._at("confirm", lambda: self._confirm(missing))

    def teach(self, value: int | None) -> CheckView:
        """Every die now shows the strange face, which stands for `value`. With None there is no lesson."""
        return self._at("teach", lambda: self._teach(value))

    def _at(self, step: CheckStep | None, act: Callable[[], None]) -> CheckView:
        def on_the_cameras_thread() -> CheckView:
            if self._run.step != "done" and not self._watch.is_lent:
                self._run = _Run("stopped")
            if step in (None, self._run.step):
                act()
            if self._watch.is_lent:
                self._watch.lend(self._listeners, _LEASE_SECONDS)
            return _view(self._run)

        return self._camera.ask(on_the_cameras_thread)

    def _learn_the_cloth(self) -> None:
        """Dice that are still seen are pointed out once. After that they count as the cloth's pattern."""
        if (view := self._watch.view(read_afresh=True)) is None:
            raise CameraError(say("camera.no_frame"))
        frame, finds = view
        run = self._run
        if not run.still_sees and any(find.sure for find in finds):
            run.still_sees = len(finds)
            return
        lessons = self._camera.lessons
        for find in finds:
            if lessons.pips_shown(find.crop) is None:  # no lesson overrules plain pips
                lessons.teach(find.crop, NOT_A_DIE)
        self._watch.forget_the_table()
        run.landmarks = landmarks_of(frame)
        run.step = "throw"

    def _see(self, observation: Observation, inspection: Inspection) -> None:
        run = self._run
        if run.step == "confirm" and run.throw and run.throw.observation.id == observation.id:
            run.throw = _Throw(observation, inspection, run.throw.stated)
            return
        is_known = any(throw.observation.id == observation.id for throw in run.confirmed)
        is_throw = observation.asked_for or any(die.thrown > 0.5 for die in observation.dice)
        if run.step in ("throw", "confirm") and is_throw and not is_known:
            run.throw = _Throw(observation, inspection)
            run.step = "confirm"

    def _read_unnoticed(self) -> None:
        if self._watch.read_now():
            if self._run.step != "confirm":
                raise CameraError(say("check.same_throw"))
            self._run.slips += 1
        elif view := self._watch.view():
            causes = self._watch.pipeline.inspector.afresh(view[0]).causes
            self._finish(causes[0] if causes else "no_dice")

    def _set_face(self, key: int, value: int) -> None:
        throw = self._run.throw
        dice = [die for die in throw.observation.dice if die.track == key] if throw else []
        if throw is None or not dice:
            raise CameraError(say("check.no_such_die"))
        throw.stated[key] = value

    def _confirm(self, missing: Missing | None) -> None:
        run = self._run
        if (throw := run.throw) is None:
            return
        run.throw = None
        run.confirmed.append(throw)
        run.strange_face = None
        self._learn_from(throw)
        if missing == "outside":
            self._finish("edge")
            return
        if missing == "in_view":
            run.slips += 1
        if missing == "logo" or run.strange_face:
            run.step = "teach"
        else:
            self._go_on()

    def _learn_from(self, throw: _Throw) -> None:
        """A die that the player named is a lesson. If it shows no plain pips, its face may be a logo."""
        run = self._run
        misread = False
        for die in throw.observation.dice:
            if (value := throw.stated.get(die.track)) is None:
                continue
            is_strange = self._camera.lessons.pips_shown(die.crop) != value
            self._camera.lessons.teach(die.crop, value)
            if is_strange and value != NOT_A_DIE and value not in run.taught:
                run.strange_face = value
            elif value != die.face:
                misread = True
        if misread:
            run.slips += 1

    def _teach(self, value: int | None) -> None:
        run = self._run
        if value is None:
            run.slips += 1
        else:
            self._teaching.learn(value)
            run.taught.add(value)
        self._go_on()

    def _go_on(self) -> None:
        run = self._run
        causes: Counter[Cause] = Counter()
        for throw in run.confirmed:
            causes.update(throw.inspection.causes)
        if run.slips > _MOST_SLIPS:
            self._finish(causes.most_common(1)[0][0] if causes else "unclear")
        elif len(run.confirmed) < _THROWS:
            run.step = "throw"
        else:
            # A cause that is seen again and again has done no harm yet, but would in a whole game.
            lasting = [cause for cause, count in causes.most_common() if count > 1]
            self._finish(lasting[0] if lasting else "passed")

    def _finish(self, verdict: Verdict) -> None:
        run = self._run
        run.verdict = verdict
        run.step = "done"
        self._watch.take_back()
        calibration = None
        if verdict == "passed":
            calibration = Calibration(
                quarter_turns=self._camera.reader.quarter_turns,
                die_edge=statistics.median(throw.observation.edge for throw in run.confirmed),
                landmarks=run.landmarks,
            )
        self._camera.choice.calibrate(calibration)


def _view(run: _Run) -> CheckView:
    picture = None
    if run.throw and run.throw.inspection.picture:
        picture = picture_view(run.throw.inspection.picture, run.throw.observation, run.throw.stated)
    advice = None
    if run.verdict not in (None, "passed"):
        advice = say(f"mend.{run.verdict}")
    borders = {border for throw in run.confirmed for border in throw.inspection.borders}
    return {
        "step": run.step,
        "confirmed": len(run.confirmed),
        "throws": _THROWS,
        "still_sees": run.still_sees,
        "picture": picture,
        "strange_face": run.strange_face,
        "verdict": run.verdict,
        "advice": advice,
        "borders": sorted(borders),
    }
