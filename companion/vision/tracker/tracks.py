"""Keeps the tracks up to date with the scenes."""

from companion.vision.tracker import association
from companion.vision.tracker.arrivals import History
from companion.vision.tracker.pose import Pose
from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.track import Track


class Tracks:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.all: list[Track] = []
        self.history = History(settings.arrivals)
        self.started_at = 0.0  # the latest unbroken run of scenes

    @property
    def resting(self) -> list[Track]:
        return [track for track in self.all if track.state == "resting"]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.all if track.state != "resting"]

    @property
    def gone(self) -> list[Track]:
        """In the order in which they went."""
        return sorted((track for track in self.all if track.state == "gone"), key=lambda track: track.seen_at)

    def forget(self, tracks: list[Track]) -> None:
        self.all = [track for track in self.all if track not in tracks]

    def interrupt(self) -> None:
        """The next scene starts afresh."""
        self.history.scenes.clear()

    def measure_from(self, pose: Pose) -> None:
        """Places become pixels of the picture, with the camera as it stands now."""
        for track in self.all:
            track.place = pose.point(track.place)

    def update(self, scene: Scene, at: float) -> None:
        is_first_scene = not self.history.scenes
        dice = [seen for seen in scene.dice if self._is_trusted(seen, scene, at)]
        self.history.add(scene)
        pairs = association.stayed(self.all, dice, self.history, at, self._settings.association)
        for track in [track for track in self.all if track not in pairs.values()]:
            self._miss(track, scene, at)
        for index, seen in enumerate(dice):
            if index in pairs:
                pairs[index].see(seen, scene, at)
            else:
                self._begin(seen, scene, at)
        if is_first_scene:
            self._start(at)
        self.forget(self.gone[: -self._settings.tracks.gone_remembered])

    def _is_trusted(self, seen: Detection, scene: Scene, at: float) -> bool:
        # A passing die may look for a moment like one that lay there, so a template must match twice running.
        last = self.history.now.dice if self.history.scenes else ()
        if seen.read_at != at and not any(seen.die is other.die for other in last):
            return False
        # A hand may leave part of a known die in view, which is then found a little off its place.
        hidden = [track for track in self.all if track.state == "hidden"]
        if not hidden or not scene.touches(seen.place):
            return True
        nearest = min(hidden, key=lambda track: track.edges_from(seen.place))
        settings = self._settings.tracks
        if not settings.creep < nearest.edges_from(seen.place) < self._settings.association.no_room:
            return True
        may_be_that_die = seen.die.value == nearest.face and at - nearest.seen_at < settings.long_hidden
        return not may_be_that_die and self._has_lain_in_plain_view(seen, at)

    def _has_lain_in_plain_view(self, seen: Detection, at: float) -> bool:
        """Then it is a die, whatever is guessed about arms."""
        since = at - self._settings.tracks.plain_view
        earlier = next((scene for scene in reversed(self.history.scenes) if scene.at <= since), None)
        if not earlier:
            return False
        near = self._settings.tracks.creep * seen.die.edge
        finds = [other for other in earlier.dice if abs(other.place - seen.place) < near]
        return seen.die.sure and any(other.die.value == seen.die.value for other in finds)

    def _begin(self, seen: Detection, scene: Scene, at: float) -> None:
        track = Track(seen, scene, self.history.last_movement(seen.place), at, self._settings.tracks)
        if seen.is_starting_die:
            track.is_starting_die = True
            track.is_new = False
        self.all.append(track)

    def _miss(self, track: Track, scene: Scene, at: float) -> None:
        if track.is_new and track.is_held:
            self.forget([track])
        elif track.state != "gone":
            track.miss(scene, at)
            self._note_taker(track)

    def _note_taker(self, track: Track) -> None:
        if track.state == "gone" and track.lost_to != "nothing":
            settings = self._settings.tracks
            track.taken_by = self.history.reach(
                track.seen_at - settings.before_a_grab, track.covered_at + settings.after_a_grab
            )

    def _start(self, at: float) -> None:
        """What lies there at the start was not thrown, and what is not to be seen has gone."""
        self.started_at = at
        for track in self.all:
            track.is_new = False
            if track.state == "hidden":
                track.state = "gone"
