"""House rules as data, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

from companion.rules._checks import RulesError, checked_option, near_miss, shown
from companion.rules._options import OPTIONS, STEP

Finish = Literal["first", "race", "round", "exact"]
RuleValue = int | bool | str | list[int]  # as in JSON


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
    low_straight: int = 0
    three_ones: int = 1000
    of_a_kind: tuple[int, ...] = ()
    of_a_kind_flat: tuple[int, ...] = ()
    of_a_kind_add: int = 0
    add_to_alike: bool = False
    full_house: int = 0
    three_pairs: int = 0
    three_pairs_rise: bool = False
    four_and_pair: int = 0
    two_triples: int = 0
    winning_kind: int = 0
    blank_throw: int = 0
    blank_penalty: int = 0
    finish: Finish = "first"
    must_beat: bool = True
    rounds: int = 0
    below_zero: bool = False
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

    def to_dict(self) -> dict[str, RuleValue]:
        """Every key, ready for JSON."""
        return {key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()}


def finish_of(rules: Rules) -> Finish | Literal["rounds"]:
    """How the game ends. Fixed rounds take the place of the target and its finish."""
    return "rounds" if rules.rounds else rules.finish


def counts_alike(rules: Rules) -> bool:
    """Whether later dice join a kept triple."""
    return rules.add_to_alike and not rules.odd_die


def blank_cost(rules: Rules) -> int:
    """What a bust with all the dice costs. Where such a throw scores, there is none."""
    return 0 if rules.blank_throw else rules.blank_penalty


def least_points(rules: Rules, is_open: bool) -> int:
    """The fewest points that a turn may bank, before any last round."""
    return max(STEP, rules.turn_minimum, 0 if is_open else rules.opening)


def most_alike(rules: Rules) -> int:
    """The most dice of one face that a throw can count, with the odd die as two."""
    return rules.dice + 1 if rules.odd_die else rules.dice


def most_dice_left(rules: Rules) -> int:
    """The most dice that a bank can leave. It leaves them all only if hot dice may be banked."""
    return rules.dice - 1 if rules.hot_dice_must_roll else rules.dice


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
    must_beat=False,
    bust_word="Farkle",
)
# What the published games below have in common.
_PLAIN = Rules(opening=0, roll_on=False, hot_dice_must_roll=False)
_DOUBLING = (2, 4, 8)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "family": Rules(target=3000, opening=0),
        "bones": Rules(winning_kind=5),
        "zilch": Rules(target=15000, winning_kind=6, bust_word="Zilch"),
        "greed": Rules(dice=10, three_pairs=800, of_a_kind=(3, 4, 8)),
        "five-dice": Rules(dice=5, odd_die=True),
        "farkle": _FARKLE,
        "farkle-exact": replace(_FARKLE, finish="exact"),
        "farkle-solo": replace(
            _PLAIN,
            rounds=10,
            turn_minimum=300,
            straight=1500,
            three_pairs=750,
            of_a_kind=(2, 3, 4),
            three_busts=500,
            below_zero=True,
            bust_word="Farkle",
        ),
        "zilch-online": replace(
            _PLAIN,
            turn_minimum=300,
            of_a_kind=_DOUBLING,
            straight=1500,
            three_pairs=1500,
            four_and_pair=1500,
            blank_throw=500,
            three_busts=500,
            finish="race",
            must_beat=False,
            bust_word="Zilch",
        ),
        "kingdom-come": replace(
            _PLAIN, target=4000, of_a_kind=_DOUBLING, high_straight=500, low_straight=750, straight=1500
        ),
        "macke": replace(
            _PLAIN,
            of_a_kind=_DOUBLING,
            high_straight=1500,
            low_straight=1500,
            straight=3000,
            finish="round",
            bust_word="Macke",
        ),
        "cinq-mille": replace(
            _PLAIN,
            dice=5,
            target=5000,
            opening=750,
            hot_dice_must_roll=True,
            straight=0,
            high_straight=750,
            low_straight=750,
            finish="exact",
        ),
        "diez-mil": replace(_PLAIN, dice=5, straight=0, high_straight=500, low_straight=500, winning_kind=5),
    }
)


def preset_name(rules: Rules) -> str | None:
    """The preset that these rules are, if any."""
    return next((name for name, preset in PRESETS.items() if rules == preset), None)


def _preset(name: object) -> Rules:
    """The name may be as people type it: "Five dice" is "five-dice"."""
    key = "-".join(name.lower().replace("_", " ").split()) if isinstance(name, str) else ""
    if key not in PRESETS:
        hint = near_miss(key, PRESETS) or f" The presets are {', '.join(PRESETS)}."
        raise RulesError(f"There is no preset {shown(name)}.{hint}")
    return PRESETS[key]
