from pathlib import Path

from tests.kit.hands_free import labels, play_film

FILMS = Path(__file__).parent / "films"


def test_a_filmed_game_needs_taps_only_for_the_die_on_the_floor(tmp_path):
    (label,) = labels(FILMS)
    assert sum("roll-on" in roll["tags"] for roll in label["rolls"]) == 2
    outcome = play_film(FILMS, label, tmp_path)
    assert outcome.totals == outcome.true_totals == [650, 1400]
    assert (outcome.questions, outcome.corrections, outcome.taps) == (1, 0, 1), outcome.notes
