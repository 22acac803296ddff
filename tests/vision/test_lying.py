"""Which die is which, in cases that a drawn table cannot show."""

from companion.vision.results import Die
from companion.vision.tracker.lying import Lying, knocked, uncovered
from companion.vision.tracker.traces import Arrival, Look

EDGE = 40


def lying(value, place, at=1.0, sure=True, **state):
    die = Die(value, sure, place.real, place.imag, EDGE, 0, (50, 0, 0), b"")
    return Lying(die, Look(place, None), Arrival(at, "rolled"), **state)


def test_the_die_in_a_knocked_dies_place_is_the_one_that_hit_it():
    kept, striker, moved = lying(1, 0j, left_at=0.8), lying(3, 2j), lying(6, 2.2j * EDGE)
    assert knocked([kept], [striker, moved], others_stay=True) == [(kept, moved)]


def test_a_die_that_has_left_is_not_back_when_its_place_looks_a_little_like_it():
    assert lying(3, 0j, likeness=0.6).looks_there
    assert not lying(3, 0j, likeness=0.6, left_at=0.5).looks_there


def test_a_die_half_under_a_hand_is_no_new_die_whatever_it_seems_to_show():
    misread = lying(2, 9j)
    assert lying(3, 0j, hidden=True).passes_for(misread)
    assert not lying(3, 0j).passes_for(misread)


def test_two_doubtful_faces_at_one_place_are_one_die():
    doubtful = lying(3, 0j, sure=False)
    assert doubtful.passes_for(lying(2, 20j, sure=False))
    assert not doubtful.passes_for(lying(2, 20j))
    assert not doubtful.passes_for(lying(2, 2j * EDGE, sure=False))


def test_a_die_that_was_there_before_it_seemed_to_leave_is_no_part_of_a_throw(monkeypatch):
    monkeypatch.setattr(Look, "likeness", lambda look, view: 0.85)  # noise hides whether it has turned
    kept, thrown = lying(1, 0j, left_at=5.0), lying(6, 4j * EDGE, at=5.5)
    same, landed = lying(1, 2j, at=1.0), lying(1, 2j, at=5.5)
    assert uncovered([kept], [same, thrown], None, others_stay=True) == [(kept, same)]
    assert uncovered([kept], [landed, thrown], None, others_stay=True) == []
