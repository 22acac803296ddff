"""The camera's part in the live game: its throws, their pictures, and whether it is trusted just now."""

from companion.records import Refused
from companion.table.live import Live
from companion.table.sightings import add_observation, mark_doubted
from companion.table.trouble import RecentThrows, Trouble
from companion.vision.inspections import Inspection, PictureView, TrayPicture, picture_view
from companion.vision.observations import Observation
from companion.words import say

_PICTURES = 150  # the latest are kept, which is about a whole game in 10 MB


class CameraScoring:
    """For one game. Nothing here is ever stored. Its callers hold the lock of `live`."""

    def __init__(self, live: Live) -> None:
        self._live = live
        self._recent = RecentThrows()
        self._trouble: Trouble | None = None
        self._pictures: dict[int, tuple[TrayPicture, Observation]] = {}  # by throw, oldest first

    @property
    def trouble(self) -> Trouble | None:
        """Why throws from the camera are not being scored, if they are not."""
        return self._trouble if self._is_in_play() else None

    def see(self, observation: Observation, inspection: Inspection) -> None:
        """A photo, or a reading that a player asked for, is scored even during trouble."""
        if self._live.match is None or not observation.dice or (self.trouble and not observation.asked_for):
            return
        try:
            throw = add_observation(self._live, observation)
        except Refused as refusal:
            self._live.tell(str(refusal))
            return
        if throw is None:
            return
        if inspection.picture:
            self._keep_picture(throw, inspection.picture, observation)
        thrown = sum(die.thrown > 0.5 for die in observation.dice)
        if thrown and not observation.asked_for:
            self._recent.add(throw, thrown, inspection)
            self._stop_if_in_trouble()

    def miss(self, inspection: Inspection) -> None:
        """A throw has probably gone unread."""
        if self._is_in_play() and not self.trouble:
            self._recent.add(None, 0, inspection)
            self._stop_if_in_trouble()

    def go_on(self) -> None:
        """The camera scores again, and only new signs count against it."""
        if self.trouble:
            self._live.note_gap(say("gap.trouble"))
        self._trouble = None
        self._recent = RecentThrows()

    def picture(self, throw: int) -> PictureView | None:
        """With the readings as the camera made them."""
        return picture_view(*self._pictures[throw], stated={}) if throw in self._pictures else None

    def _keep_picture(self, throw: int, picture: TrayPicture, observation: Observation) -> None:
        self._pictures[throw] = picture, observation
        if len(self._pictures) > _PICTURES:
            del self._pictures[next(iter(self._pictures))]

    def _stop_if_in_trouble(self) -> None:
        live = self._live
        if trouble := self._recent.trouble(live.playing().ruling.sheet):
            self._trouble = trouble
            mark_doubted(live, trouble.doubted)
            live.tell(say("trouble.call", why=trouble.view()["text"]))

    def _is_in_play(self) -> bool:
        match = self._live.match
        return match is not None and match.ruling.sheet.game.phase != "over"
