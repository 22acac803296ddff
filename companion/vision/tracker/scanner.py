"""From frames to scenes. The reader is costly, so it runs only when it may have something new to say."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.reader.reader import Reader
from companion.vision.reader.tilt import Level
from companion.vision.results import Die
from companion.vision.tracker import masks
from companion.vision.tracker.appearance import Appearance
from companion.vision.tracker.background import Background
from companion.vision.tracker.masks import Pixels, as_mask, without
from companion.vision.tracker.outline import Outline
from companion.vision.tracker.pattern import Pattern
from companion.vision.tracker.pose import Pose
from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import Settings


@dataclass
class _Template:
    """A die that was read, and a small picture by which it is known until the next reading."""

    detection: Detection
    picture: Pixels
    seen_at: float


class Scanner:
    """For one table as one camera sees it. `edge` is a guess at the size of a die, in pixels."""

    def __init__(
        self,
        reader: Reader,
        outline: Outline,
        frame: Pixels,
        at: float,
        appearance: Appearance,
        settings: Settings,
        edge: float | None = None,
    ) -> None:
        self.outline = outline
        self._reader = reader
        self._appearance = appearance
        self._settings = settings
        self._level = Level(max(frame.shape))
        window = outline.window(frame)
        self._background = Background(window, at, settings)
        self._changed_at = np.full(self._background.view.moving.shape, -np.inf)  # for each pixel
        self._looked_at = -math.inf
        self._read_at = at
        self._moved_at = at  # a thing, and not only a shadow
        self._stirred_at = at  # anything at all
        self._remembered_at = at
        self._stirring_since = at
        self._in_line_at = at  # when the background was last found to fit the picture
        self._checked_at = at
        self._still_readings = 0
        self._fixtures: Sequence[complex] = ()
        self._edges: deque[float] = deque(maxlen=settings.scanning.sizes)

        self._templates = self._templates_of(self._find_pattern(window), window, at)
        sure = [each.detection.die for each in self._templates if each.detection.die.sure]
        self._edges += (die.edge for die in sure)
        self._guessed_edge = (
            edge or math.sqrt(window.shape[0] * window.shape[1]) * settings.scanning.usual_edge
        )
        self._has_read_newcomers = False
        self._scene = self._scene_now(at)

    def needs_restart(self, at: float) -> bool:
        """Whether the light or the camera has changed so much that the table must be learnt anew.

        Two arms that fill the picture look like that too, but they move and soon leave.
        """
        settings = self._settings.scanning
        if self._stirred_at <= self._in_line_at or at - self._checked_at < settings.between_checks:
            return False
        self._checked_at = at
        if self._fits_the_background():
            self._in_line_at = at
            return False
        has_stopped = at - self._stirred_at >= settings.steady
        return has_stopped or at - max(self._in_line_at, self._stirring_since) > settings.out_of_line

    def scan(self, frame: Pixels, at: float, thorough: bool = False) -> Scene | None:
        """None if the frame comes too soon to be looked at. With `thorough`, it is read in any case."""
        settings = self._settings.scanning
        is_idle = at - self._moved_at > settings.becomes_background
        if at - self._looked_at < (settings.idle_glance if is_idle else settings.glance) and not thorough:
            return None
        window = self.outline.window(frame)
        if self._background.follow(window, at):
            self._note_view(window, at)
        else:
            for template in self._templates:
                if template.seen_at >= self._looked_at:
                    template.seen_at = at
        self._looked_at = at
        if thorough:
            self._find_pattern(window)
        if thorough or (self._is_reading_due(at) and self._fits_the_background()):
            self._read(window, at, thorough)
            self._scene = self._scene_now(at)
        self._update_background(at)
        return self._scene

    def can_resume(self, frame: Pixels, at: float) -> bool:
        """Whether the first frame after a gap still shows the table that is remembered."""
        window = self.outline.window(frame)
        if self._background.follow(window, at):
            self._note_view(window, at)
        return self._fits_the_background()

    def give_up(self, places: Sequence[complex]) -> None:
        """The finds at these places have proved to be part of the table, and may become background."""
        self._fixtures = places

    def _fits_the_background(self) -> bool:
        """If it does not, a reading would take every flower of a cloth for a new die."""
        return not (self._background.is_dazzled or self._background.is_out_of_line())

    def _scene_now(self, at: float) -> Scene:
        view = self._background.view
        return Scene(
            self._settings.scenes,
            at=view.at,
            read_at=self._read_at,
            pose=self.pose,
            corner=self.outline.corner,
            scale=view.scale,
            edge=self.edge,
            colour=view.colour,
            foreground=view.foreground,
            shaded=view.shaded,
            ghosts=view.ghosts,
            moving=view.moving,
            dice=tuple(each.detection for each in self._templates if each.seen_at == at),
        )

    @property
    def edge(self) -> float:
        """Of a die, in pixels."""
        return statistics.median(self._edges or [self._guessed_edge])

    @property
    def pose(self) -> Pose:
        """From places to the whole frame's pixels, so that a new outline moves no track."""
        corner = self.outline.corner
        return Pose(shift=-corner).then(self._background.view.pose).then(Pose(shift=corner))

    def _place(self, point: complex) -> complex:
        return self._background.view.pose.place(point) + self.outline.corner

    def _point_of(self, place: complex) -> complex:
        return self._background.view.pose.point(place - self.outline.corner)

    def _note_view(self, window: Pixels, at: float) -> None:
        for template in self._templates:
            self._seek(template, window, at)
        self._scene = self._scene_now(at)
        self._note_movement(at)

    def _note_movement(self, at: float) -> None:
        scene = self._scene
        changed: Pixels = cv2.erode(self._background.view.changed, np.ones((2, 2), np.uint8))
        moved = scene.moving & scene.things
        self._changed_at[masks.widened(changed | moved, self._settings.scanning.margin * scene.unit) > 0] = at
        if changed.any():
            if self._stirred_at <= self._in_line_at:
                self._stirring_since = at
            self._stirred_at = at
        if moved.any():
            self._moved_at = at
            self._still_readings = 0

    def _is_reading_due(self, at: float) -> bool:
        """Soon after something has stopped, again while that leaves doubt, and then ever more seldom."""
        settings = self._settings.scanning
        scene = self._scene
        waited = at - self._read_at
        still_for = at - self._moved_at
        if waited < settings.between_readings:
            return False
        if self._still_readings:
            if self._still_readings < settings.retries and self._leaves_doubt():
                return waited >= settings.between_readings * self._still_readings
            wait = min(max(still_for / 2, settings.shortest_idle_wait), settings.longest_idle_wait)
            return scene.at > self._read_at and waited >= wait
        if still_for >= settings.between_readings or waited >= settings.busy_readings:
            return True
        if scene.at == at and scene.has_rolling and waited < settings.busy_readings / 2:
            return False
        has_stopped = as_mask((self._changed_at >= self._read_at) & (self._changed_at < at))
        return scene.area(scene.loose & has_stopped) > settings.worth_reading

    def _leaves_doubt(self) -> bool:
        scene = self._scene
        # Until the size of a die is known, dice may pass for arms.
        unexplained = scene.die_sized if self._has_read_newcomers else scene.things
        if scene.area(unexplained) > self._settings.scanning.worth_rereading:
            return True
        return any(seen.was_overlooked or not seen.die.sure for seen in scene.dice)

    def _read(self, window: Pixels, at: float, thorough: bool) -> None:
        # The last try assumes no size, so that a wrong one cannot last.
        is_last_try = self._still_readings == self._settings.scanning.retries - 1
        edge = None if thorough or is_last_try or not self._has_read_newcomers else self._scene.edge
        dice = self._reader.read(window, edge=edge, level=self._level, wanted=self._is_worth_reading)
        found = self._templates_of(list(dice), window, at)
        # Starting dice may be printed on a mat, and then real dice seem to lean beside them.
        newcomers = [each.detection.die for each in found if not each.detection.is_starting_die]
        if sum(die.cocked for die in newcomers) > max(
            self._settings.scanning.most_cocked, len(newcomers) / 2
        ):
            self._level = Level(max(self.outline.shape))
            dice = self._reader.read(window, edge=edge, wanted=self._is_worth_reading)
            found = self._templates_of(list(dice), window, at)
        outlasting = [self._outlasting(old, found, at) for old in self._templates]
        self._templates = found + [template for template in outlasting if template]
        self._read_at = at
        if at > self._moved_at:
            self._still_readings += 1
        if at > self._moved_at or not self._has_read_newcomers:
            self._learn_from([each.detection for each in found if each.detection.die.sure])

    def _find_pattern(self, window: Pixels) -> list[Die]:
        """Reads what is part of the background, and sorts it into starting dice and a pattern."""
        finds = self._reader.read(window, level=self._level, wanted=self._is_background)
        placed = [(self._place(_point(die)), die) for die in finds]
        self._pattern = Pattern(placed, self._appearance, self._settings.pattern)
        return list(finds)

    def _is_background(self, point: complex, edge: float) -> bool:
        return (
            self.outline.is_watched(point)
            and self._background.likeness(point, edge) >= self._settings.pattern.same
        )

    def _learn_from(self, sure: list[Detection]) -> None:
        """The size and the slant of dice.

        Starting dice count only until others come, as they may be a pattern.
        """
        newcomers = [seen.die for seen in sure if not seen.is_starting_die]
        if newcomers and not self._has_read_newcomers:
            self._has_read_newcomers = True
            self._edges.clear()
        self._edges += (die.edge for die in newcomers)
        self._level.learn(newcomers)

    def _is_worth_reading(self, point: complex, edge: float) -> bool:
        if not self.outline.is_watched(point):
            return False
        return self._pattern.is_worth_reading(self._place(point), self._background.likeness(point, edge))

    def _templates_of(self, dice: list[Die], window: Pixels, at: float) -> list[_Template]:
        templates = []
        for die in dice:
            point = _point(die)
            place = self._place(point)
            likeness = self._background.likeness(point, die.edge)
            if self.outline.is_watched(point) and not self._pattern.is_motif(place, likeness, die):
                is_starting_die = self._pattern.is_starting_die(place, likeness)
                detection = Detection(die, place, at, likeness, is_starting_die, self.outline.is_kept(point))
                templates.append(_Template(detection, self._cut_out(window, point, die.edge), at))
        return templates

    def _outlasting(self, old: _Template, found: list[_Template], at: float) -> _Template | None:
        """A template outlasts a reading that has nothing at its place, since its die may only be covered."""
        seen = old.detection
        settings = self._settings.scanning
        if any(abs(seen.place - new.detection.place) < settings.overlap * seen.die.edge for new in found):
            return None
        if not self._is_worth_reading(self._point_of(seen.place), seen.die.edge):
            return None
        if old.seen_at == at:
            return replace(old, detection=replace(seen, read_at=at, was_overlooked=True))
        return old if at - old.seen_at < settings.becomes_background else None

    def _seek(self, template: _Template, window: Pixels, at: float) -> None:
        settings = self._settings.scanning
        seen = template.detection
        area = self._cut_out(window, self._point_of(seen.place), seen.die.edge, settings.template_slack)
        correlations = cv2.matchTemplate(area, template.picture, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(correlations)
        if best < settings.looks_the_same:
            return
        template.seen_at = at
        if shift := complex(x - settings.template_slack, y - settings.template_slack):
            template.detection = replace(
                seen, place=seen.place + shift * seen.die.edge / settings.template_edge
            )

    def _cut_out(self, window: Pixels, point: complex, edge: float, slack: int = 0) -> Pixels:
        settings = self._settings.scanning
        pixels = settings.template + 2 * slack
        side = max(2, round(edge * pixels / settings.template_edge))
        patch = cv2.getRectSubPix(window, (side, side), (point.real, point.imag))
        grey = cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY)
        return cv2.blur(cv2.resize(grey, (pixels, pixels), interpolation=cv2.INTER_AREA), (2, 2))

    def _update_background(self, at: float) -> None:
        """It takes in all but the dice and whatever has moved of late."""
        settings = self._settings.scanning
        scene = self._scene
        is_up_to_date = self._remembered_at >= scene.at + settings.becomes_background
        is_due = at - self._remembered_at > settings.between_updates and not is_up_to_date
        if not (is_due or self._background.has_drifted):
            return
        margin = settings.margin * scene.unit
        differing = scene.things | scene.shaded
        table = self._plainly_table(at)
        lively = without(as_mask(self._changed_at > at - settings.becomes_background), table)
        busy = without(masks.widened(masks.touching(differing | lively, lively), margin), table)
        finds = (each.detection for each in self._templates)
        dice = masks.widened(scene.discs(seen for seen in finds if not self._is_fixture(seen)), margin)
        self._background.remember(at, except_under=busy | dice)
        self._remembered_at = at
        if without(scene.things, busy).any():
            self._scene = self._scene_now(at)

    def _is_fixture(self, seen: Detection) -> bool:
        near = self._settings.pattern.near * seen.die.edge
        return any(abs(seen.place - place) < near for place in self._fixtures)

    def _plainly_table(self, at: float) -> Pixels:
        """What need not wait until all around it has been still for long, which at a busy table is never.

        That is a ghost, and whatever looks as it did before the last hands and dice passed over it.
        """
        settings = self._settings.scanning
        scene = self._scene
        moving = as_mask(self._changed_at > at - settings.steady)
        moving_things = masks.touching(scene.things | scene.shaded | moving, moving)
        unchanged = self._background.unchanged_since(at - settings.becomes_background)
        return without(scene.ghosts, moving) | without(unchanged, moving_things)


def _point(die: Die) -> complex:
    return complex(die.x, die.y)
