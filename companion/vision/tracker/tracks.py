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
        return not association.is_part_of_a_hidden_die(
            seen, self.all, scene, self.history, at, self._settings
        )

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
