"""When the table stops scoring from the camera, and the pictures of its throws."""

from companion.vision.inspections import Inspection, TrayPicture
from tests.kit.tabletop import observation

BUST = 2, 2, 3, 4, 6, 6
DARK = Inspection(causes=("dark",))
AT_THE_LEFT = Inspection(causes=("edge",), borders=("left",))


def see(top, dice, inspection, **more):
    top.table.see(observation(dice, **more), inspection)


def trouble(top):
    return top.table.snapshot()["trouble"]


def sightings(top):
    return top.table.archive.ruling().evidence


def stop(top):
    top.table.miss(DARK)
    top.table.miss(DARK)


def test_a_poor_picture_that_is_followed_well_stops_nothing(top):
    for _ in range(10):
        see(top, BUST, DARK)
    assert (trouble(top), len(sightings(top))) == (None, 10)


def test_faults_with_a_cause_stop_the_scoring_and_the_throws_are_doubted(top):
    see(top, BUST, Inspection())
    see(top, (2, 3, 4, 6, 6), AT_THE_LEFT)  # one die too few
    assert trouble(top) is None
    top.table.miss(AT_THE_LEFT)
    see(top, BUST, Inspection())
    assert (trouble(top)["cause"], trouble(top)["borders"]) == ("edge", ["left"])
    assert [sighting.doubted for sighting in sightings(top)] == [False, True]
    assert "stopped scoring" in top.view["notice"]


def test_with_no_cause_it_takes_more_faults(top):
    for _ in range(3):
        top.table.miss(Inspection())
    assert trouble(top) is None
    top.table.miss(Inspection())
    assert trouble(top)["cause"] == "unclear"


def test_faults_far_apart_are_no_cluster(top):
    for _ in range(3):
        top.table.miss(DARK)
        for _ in range(5):
            see(top, BUST, DARK)
    assert trouble(top) is None


def test_second_looks_at_one_throw_count_once(top):
    first = observation(BUST)
    for _ in range(4):
        top.table.see(first, Inspection(causes=("blurred",), doubtful=True))
    assert trouble(top) is None


def test_meanwhile_typed_dice_and_photos_count_and_the_camera_does_not(top):
    stop(top)
    see(top, BUST, Inspection())
    top.type("223466")
    see(top, (2, 3, 3, 4, 6, 6), Inspection(), photo=True, asked_for=True)
    assert [sighting.source for sighting in sightings(top)] == ["typed", "photo"]
    assert trouble(top)["cause"] == "dark"


def test_going_on_confirms_the_thrower_and_forgets_the_old_faults(top):
    see(top, BUST, Inspection())
    stop(top)
    top.table.trust_camera()
    assert "scoring again" in top.view["confirm"]
    top.table.miss(DARK)
    see(top, (2, 3, 3, 4, 6, 6), DARK)
    assert (trouble(top), len(sightings(top))) == (None, 2)


def test_a_new_game_starts_with_no_trouble_and_no_pictures(top):
    see(top, BUST, Inspection(picture=TrayPicture(b"jpeg", 800, 600)))
    stop(top)
    top.start()
    assert (trouble(top), top.table.picture(1, 1), top.table.picture(2, 1)) == (
        None,
        *[{"picture": None}] * 2,
    )


def test_a_throw_has_its_picture_with_the_readings_and_it_is_never_stored(top):
    see(top, BUST, Inspection(picture=TrayPicture(b"the tray as it lay", 800, 600)), edge=30.0)
    top.type("1 2 3 4 5 6")
    picture = top.table.picture(1, 1)["picture"]
    places = [(die.key, die.place[0] * 30) for die in sightings(top)[0].dice]
    assert [(die["key"], die["x"]) for die in picture["dice"]] == places
    assert tuple(die["value"] for die in picture["dice"]) == BUST
    assert top.table.picture(1, 2) == {"picture": None}
    top.restart()
    assert top.table.picture(1, 1) == {"picture": None}
    assert not any(b"the tray as it lay" in path.read_bytes() for path in top.path.parent.iterdir())
