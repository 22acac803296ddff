"""Showing the reader dice that it does not know, such as those with a logo for a face."""

from companion.vision.camera.camera import Camera
from companion.vision.camera.command_queue import CameraError
from companion.vision.capture import Frame
from companion.vision.results import Die


class Teaching:
    """Any thread may call it. Raises CameraError."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera

    def teach_tray(self, value: int) -> int:
        """All the dice in the tray show `value`. Returns how many there were."""

        def learn(_: Frame, dice: tuple[Die, ...]) -> int:
            for die in dice:
                self._camera.lessons.teach(die.crop, value)
            return len(dice)

        if (count := self._camera.with_view(learn, read_afresh=True)) is None:
            raise CameraError("There is no picture from a camera.")
        if count == 0:
            raise CameraError("No dice can be seen in the tray.")
        return count

    def forget(self) -> None:
        self._camera.commands.ask(self._camera.lessons.forget)
