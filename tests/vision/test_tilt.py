import pytest

from companion.vision.reader.tilt import Level
from companion.vision.results import Die

PLACES = [100 + 100j, 900 + 150j, 500 + 400j, 150 + 600j, 850 + 650j, 400 + 200j]


def die(place, lean=0j, lens=0.9, error=0.07):
    """As a camera sees it that is tilted, and as wide as `lens`."""
    slant = -0.4j + lens * (place - (500 + 375j)) / 1000 + lean
    return Die(3, True, place.real, place.imag, 40, slant=slant, slant_error=error)


def cocked(level, dice):
    return [n for n, each in enumerate(level.judged(dice)) if each.cocked and not each.sure]


@pytest.mark.parametrize("lens", [0, 0.5, 1.3])
def test_perspective_cocks_no_die_and_hides_none(lens):
    dice = [die(place, lens=lens) for place in PLACES]
    assert cocked(Level(1000), dice) == []
    assert cocked(Level(1000), [*dice, die(700 + 300j, 0.5, lens)]) == [6]


def test_two_cocked_dice_do_not_make_the_others_seem_so():
    dice = [die(place, 0.55 * (n < 2)) for n, place in enumerate(PLACES)]
    assert cocked(Level(1000), dice) == [0, 1]


def test_a_blurred_die_gets_the_benefit_of_the_doubt():
    assert cocked(Level(1000), [*map(die, PLACES), die(700 + 300j, 0.5, error=0.3)]) == []


def test_one_die_is_judged_only_by_what_was_learned():
    level, leaning = Level(1000), [die(700 + 300j, 0.5j)]
    assert cocked(level, leaning) == []
    level.learn(map(die, PLACES))
    assert cocked(level, leaning) == [0]
