"""Photos that a player brings to the page."""

import cv2
import pytest

from tests.kit.cameras import tray


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
def test_a_photo_that_was_cut_short_is_refused_and_the_whole_one_is_read(game, server, suffix):
    tablet = game()
    whole = cv2.imencode(suffix, tray(1, 5, 6, 6, 3, 4))[1].tobytes()

    def send(data):
        file = {"name": f"dice{suffix}", "mimeType": "application/octet-stream", "buffer": data}
        tablet.page.locator(".photo input").set_input_files(file)

    send(whole[: len(whole) * 6 // 10])
    tablet.shows("#app > .notice", "cut short")
    assert server.snapshot()["game"]["throw"] is None
    send(whole)
    tablet.has_dice([1, 5, 6, 6, 3, 4])
    tablet.allow("status of 400")
