"""Which finds begin a track, and which continue one, in scenes that are given and not filmed."""

import numpy as np
import pytest

from companion.vision.results import Die
from companion.vision.tracker.observer import Observer
from companion.vision.tracker.pose import Pose
from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.weights import Weights

EDGE = 8
HERE = 80 + 60j


class Scenes:
    def __init__(self):
        self.observer = Observer(Settings(), Weights.load())
        self.ghosts = np.zeros((120, 160), np.uint8)
        self.at = 0.0

    def show(self, seconds, face=None, place=HERE, edge=EDGE, arm=False, sure=True, **detection):
        """The arm comes in from the left and covers `HERE`."""
        empty = np.zeros((120, 160), np.uint8)
        foreground = empty.copy()
        foreground[35:85, :100] = arm
        for _ in range(round(seconds * 10)):
            self.at += 0.1
            dice = ()
            if face:
                die = Die(face, sure, place.real, place.imag, edge)
                dice = (Detection(die, place, self.at, **detection),)
            scene = Scene(
                Settings().scenes,
                at=self.at,
                read_at=self.at,
                pose=Pose(),
                corner=0,
                scale=1,
                edge=EDGE,
                colour=np.zeros((120, 160, 3), np.uint8),
                foreground=foreground,
                shaded=empty,
                ghosts=self.ghosts,
                moving=empty,
                dice=dice,
            )
            self.observer.step(scene, self.at)

    @property
    def resting(self):
        """Each face, and whether it was found after the first half second."""
        return [(track.face, track.found_at > 0.55) for track in self.observer.tracks.resting]


@pytest.fixture
def scenes():
    return Scenes()


@pytest.mark.parametrize(("face", "hidden_for"), [(4, 0.5), (3, 2.5)])
def test_a_die_in_plain_view_counts_though_an_arm_seems_to_hide_another_beside_it(scenes, face, hidden_for):
    scenes.show(0.5, 3)
    scenes.show(hidden_for, arm=True)
    scenes.show(0.5, face, HERE + 0.6 * EDGE, arm=True)
    assert scenes.resting == [(face, True)]


@pytest.mark.parametrize(("face", "sure", "seconds"), [(3, True, 0.5), (2, False, 0.5), (2, True, 0.1)])
def test_part_of_a_die_that_shows_under_a_hand_is_no_new_die(scenes, face, sure, seconds):
    scenes.show(0.5, 3)
    scenes.show(0.5, arm=True)
    scenes.show(seconds, face, HERE + 0.6 * EDGE, arm=True, sure=sure)
    assert scenes.resting == []


def test_a_die_that_lands_on_a_flower_is_new(scenes):
    scenes.show(0.5, 1, sure=False, is_starting_die=True)
    scenes.show(0.3, 5, HERE + 1)
    assert scenes.resting == [(5, True)]


def test_a_die_does_not_continue_the_track_of_a_cup_that_was_taken_for_one(scenes):
    scenes.show(0.5, 1, edge=5 * EDGE, sure=False)
    scenes.show(0.3, 4, HERE + EDGE)
    assert scenes.resting == [(4, True)]


@pytest.mark.parametrize(("edges", "lay_there"), [(1.25, False), (4, True)])
def test_a_hands_ghost_shows_that_a_die_lay_there_from_the_start_and_a_scrap_does_not(
    scenes, edges, lay_there
):
    scenes.show(0.3)
    scenes.show(0.5, arm=True)
    reach = round(edges * EDGE / 2)
    scenes.ghosts[60 - reach : 60 + reach, 80 - reach : 80 + reach] = 1
    scenes.show(1, 6)
    (track,) = scenes.observer.tracks.resting
    assert track.is_starting_die == lay_there
