"""Keeps an eye on the tray without the reader: what moves, when it last did, and the recent views."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from companion.vision.tracker.hands import Restless, Scene, is_thin, make_out, parts, widened
from companion.vision.tracker.motion import Motion, View
from companion.vision.tracker.outline import Outline
from companion.vision.tracker.pose import Image
from companion.vision.tracker.traces import Past

_VIEWS = 120  # remembered; at least five seconds of movement
_USUAL_EDGE = 1 / 14  # of the picture's mean side, until dice have been read
_STILL = 0.25  # seconds
_FURNITURE = 8.0  # seconds after which a hand that lies still is part of the table


class Lookout:
    def __init__(self, outline: Outline, window: Image, at: float) -> None:
        self.known_edge: float | None = None  # of this table's dice, in pixels
        self.uncounted: Sequence[complex] = ()  # where the latest reading found new dice
        self.stirred = True  # something has happened since the dice were last counted
        self.moved_at = self._remembered_at = at
        self.rolled_at = self.rocked_at = self.handled_at = -math.inf
        self._outline, self._motion = outline, Motion(window, at)
        self._usual_edge = math.sqrt(window.shape[0] * window.shape[1]) * _USUAL_EDGE
        self._views = deque([self._motion.view], _VIEWS)
        self._restless = Restless(self._motion.view)
        self.scene = self._make_out(self._motion.view)

    def glance(self, window: Image, at: float) -> bool:
        """Returns whether the frame was different enough to make a new scene."""
        changed = self._motion.follow(window, at)
        if changed:
            self._take_in(self._motion.view)
        if self.scene.has_hand:
            self._doubt_hand(changed, at)
        return changed

    def note(self, edges: Sequence[float], uncounted: Sequence[complex]) -> None:
        """Learn from a reading: the sizes of its sure dice, and where new ones lie."""
        if edges and not (self.known_edge and self.scene.has_hand):  # on a palm they look larger
            self.known_edge = statistics.median(edges)
        self.uncounted = uncounted
        if uncounted:
            self.stirred = True
            if self.scene.has_hand:
                self.scene = self._make_out(self.scene.view)

    def settle(self) -> None:
        """The dice have been counted, so they are part of the table now."""
        self.uncounted, self.stirred = (), False
        self._remember_table()

    def past(self, until: Scene, dice: Sequence[complex]) -> Past:
        views = [view for view in self._views if view.at <= until.view.at]
        return Past(views or [until.view], self.known_edge or self._usual_edge, dice)

    def _make_out(self, view: View) -> Scene:
        scene = make_out(view, self.known_edge or self._usual_edge, self.uncounted)
        return replace(scene, rolling=self._outline.in_tray(scene.rolling, view.scale))

    def _take_in(self, view: View) -> None:
        before, scene = self.scene, self._make_out(view)
        rolling = self._restless.without(scene) & (1 - widened(before.hand, 2))  # nor what a hand uncovers
        self.scene = scene = replace(scene, rolling=rolling)
        self._views.append(view)
        if scene.has_rolling:
            self.rolled_at = view.at
        if scene.has_rocking:
            self.rocked_at = view.at
        if before.has_hand != scene.has_hand or (view.moving & (scene.hand | before.hand)).sum() > 2:
            self.handled_at = view.at
        if view.at in (self.rocked_at, self.handled_at):
            self.moved_at, self.stirred = view.at, True
        if not self.stirred and view.at - self._remembered_at > 2 * _STILL:
            self._remember_table()
        elif self._motion.has_drifted:
            self._motion.remember(widened(scene.things, scene.edge))

    def _remember_table(self) -> None:
        scene, self._remembered_at = self.scene, self.scene.view.at
        self._motion.remember(widened(scene.hand, 2 * scene.edge))

    def _doubt_hand(self, changed: bool, at: float) -> None:
        """What seems a hand but lies still may be a change in the table itself."""
        scene, still = self.scene, at - self.moved_at
        if still > _FURNITURE:
            self._forget(scene.hand)
            self._views = deque([self.scene.view], _VIEWS)  # so that dice on it are no throw
        elif changed or still < 2 * _STILL:
            for part in parts(scene.hand):
                moves = changed and (part & scene.view.moving).any()
                if not moves and (
                    self._motion.is_ghost(part) or (still > _STILL and is_thin(part, scene.edge))
                ):
                    self._forget(part)

    def _forget(self, thing: Image) -> None:
        rest = 1 - widened(thing, 2)
        self._motion.remember(rest)
        view = self._views[-1] = replace(self.scene.view, foreign=self.scene.view.foreign & rest)
        self.scene, self.stirred = self._make_out(view), True
