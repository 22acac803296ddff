"""House rules as data, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

from companion.rules._checks import RulesError, checked_option, near_miss, shown
from companion.rules._options import OPTIONS


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Any combination of house rules; the defaults are classic 10,000. Bad values raise `RulesError`."""

    dice: int = 6
    target: int = 10000
    opening: int = 1000
    turn_minimum: int = 0
    roll_on: bool = True
    hot_dice_must_roll: bool = True
    straight: int = 1000
    high_straight: int = 0
    three_ones: int = 1000
    of_a_kind: tuple[int, ...] = ()
    of_a_kind_flat: tuple[int, ...] = ()
    three_pairs: int = 0
    three_pairs_rise: bool = False
    four_and_pair: int = 0
    two_triples: int = 0
    winning_kind: int = 0
    finish: Literal["first", "race", "exact"] = "first"
    three_busts: int = 0
    odd_die: bool = False
    bust_word: str = "Bust"

    def __post_init__(self) -> None:
        for option in OPTIONS:
            object.__setattr__(self, option.key, checked_option(option, getattr(self, option.key)))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        """Rules as a game file has them: an optional "preset", and what differs from it."""
        if not isinstance(data, Mapping):
            raise RulesError(f'Rules must be an object such as {{"preset": "zilch"}}, not {shown(data)}.')
        changes = dict(data)
        preset = _preset(changes.pop("preset", "classic"))
        known = ["preset", *(option.key for option in OPTIONS)]
        for key in changes:
            if key not in known:
                raise RulesError(f"There is no rule {shown(key)}.{near_miss(key, known)}")
        return replace(preset, **changes)

    def to_dict(self) -> dict[str, Any]:
        """Every key, ready for JSON."""
        return {key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()}


_FARKLE = Rules(
    opening=500,
    roll_on=False,
    hot_dice_must_roll=False,
    three_ones=300,
    of_a_kind_flat=(1000, 2000, 3000),
    straight=1500,
    three_pairs=1500,
    four_and_pair=1500,
    two_triples=2500,
    finish="race",
    bust_word="Farkle",
)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "bones": Rules(winning_kind=5),
        "zilch": Rules(target=15000, winning_kind=6, bust_word="Zilch"),
        "greed": Rules(dice=10, three_pairs=800, of_a_kind=(3, 4, 8)),
        "five-dice": Rules(dice=5, odd_die=True),
        "farkle": _FARKLE,
        "farkle-exact": replace(_FARKLE, finish="exact"),
    }
)

PRESET_WORDS = {
    "classic": ("Classic", "Six dice to 10,000. Go down with 1,000, and roll on what others leave."),
    "bones": ("Bones", "Classic, and five alike win the game on the spot."),
    "zilch": ("Zilch", "A longer game, to 15,000. Six alike win on the spot."),
    "greed": ("Greed", "Ten dice, three pairs, and big scores for four or more alike."),
    "five-dice": ("Five Dice", "Five dice. One has another colour and counts as two."),
    "farkle": ("Farkle", "The boxed game: more ways to score, no rolling on, a last round."),
    "farkle-exact": ("Farkle, exact finish", "Farkle, but you must land on 10,000 exactly."),
}


def _preset(name: object) -> Rules:
    key = "-".join(name.lower().replace("_", " ").split()) if isinstance(name, str) else ""
    if key not in PRESETS:
        hint = near_miss(key, PRESETS) or f" The presets are {', '.join(PRESETS)}."
        raise RulesError(f"There is no preset {shown(name)}.{hint}")
    return PRESETS[key]
