"""The rules card, and the words for the setup page's choices and warnings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from typing_extensions import TypedDict

from companion.rules import PRESETS, Rules
from companion.rules.internal import (
    OPTIONS,
    Option,
    alike_points,
    blank_cost,
    counts_alike,
    ever_counts,
    finish_of,
    joining_points,
    most_alike,
    preset_name,
)
from companion.table.views.shapes import CardLine, CardSection
from companion.text import joined
from companion.words import say

_GROUPS = (
    "straight",
    "high_straight",
    "low_straight",
    "full_house",
    "three_pairs",
    "four_and_pair",
    "two_triples",
)
_ALIKE_RULES = ("of_a_kind", "of_a_kind_flat", "of_a_kind_add")
_EXAMPLES = {option.key: option.dice for option in OPTIONS}
_BLANK = (2, 3, 4, 6, 6, 2)  # a throw that shows nothing, whether of five dice or of six


class ChoiceView(TypedDict):
    value: Any
    label: str


class OptionView(TypedDict):
    key: str
    section: str
    kind: str
    title: str
    about: str
    choices: list[ChoiceView]
    dice: list[int]
    limits: tuple[int, int, int]


def option_view(option: Option) -> OptionView:
    return {
        "key": option.key,
        "section": say(f"section.{option.section}"),
        "kind": option.kind,
        "title": say(f"rule.{option.key}"),
        "about": say(f"about.{option.key}"),
        "choices": [{"value": value, "label": _label(option, value)} for value in option.choices],
        "dice": list(option.dice),
        "limits": option.limits,
    }


def _label(option: Option, value: object) -> str:
    if option.kind == "word":  # any other word for a bust is the same in every language
        return say("choice.bust") if value == Rules.bust_word else str(value)
    if not value:
        return say("choice.any" if option.key in ("opening", "turn_minimum") else "choice.off")
    if option.kind in ("points", "count"):
        return say("choice.number", value=value)
    return say(f"alike.{value}" if option.key == "winning_kind" else f"choice.{option.key}.{value}")


def warnings(rules: Rules) -> list[str]:
    """Rules that are set but can never make a difference. One left at its default was not asked for."""
    found: list[str] = [
        say("warning.never_counts", title=say(f"rule.{key}"))
        for key in (*_GROUPS, *_ALIKE_RULES)
        if getattr(rules, key) not in (0, getattr(Rules, key)) and not ever_counts(rules, key)
    ]
    if 0 < rules.three_ones < 300 and not rules.of_a_kind:
        found.append(say("warning.three_ones"))
    if rules.three_pairs_rise and not rules.three_pairs:
        found.append(say("warning.no_pairs"))
    if rules.winning_kind > most_alike(rules):
        found.append(say("warning.never_thrown", alike=say(f"alike.{rules.winning_kind}"), dice=rules.dice))
    if rules.add_to_alike and rules.odd_die:
        found.append(say("warning.adding_odd_die"))
    elif rules.add_to_alike and not any(getattr(rules, key) for key in _ALIKE_RULES):
        found.append(say("warning.adding"))
    if rules.blank_throw and rules.blank_penalty:
        found.append(say("warning.blank"))
    if rules.opening and rules.turn_minimum >= rules.opening:
        found.append(say("warning.opening"))
    return found


@lru_cache(maxsize=8)
def card_view(rules: Rules) -> list[CardSection]:
    sections = {"card.scoring": _scoring, "card.turn": _turn, "section.winning": _winning}
    return [{"title": say(code), "lines": list(lines(rules))} for code, lines in sections.items()]


def _line(text: str, dice: Sequence[int] = (), points: int | None = None, ours: bool = False) -> CardLine:
    """`ours` marks our reading of a case that the usual telling of the game leaves open."""
    return {"text": text, "dice": list(dice), "points": points, "our_call": ours}


def _scoring(rules: Rules) -> Iterator[CardLine]:
    yield _line(say("card.one"), (1,), 100)
    yield _line(say("card.five"), (5,), 50)
    if rules.three_ones:
        yield _line(say("rule.three_ones"), (1, 1, 1), rules.three_ones)
    yield _line(say("card.triple"), (4, 4, 4), 400)
    yield from _alike(rules)
    if not alike_points(rules, 2, 4):
        yield _line(say("card.no_fourth"), ours=True)
    yield from _groups(rules)
    if rules.blank_throw:
        dice = _BLANK[: rules.dice] if rules.dice <= len(_BLANK) else ()
        yield _line(say("card.blank_throw", dice=rules.dice), dice, rules.blank_throw)
    if rules.odd_die:
        yield _line(say("card.odd_die"), ours=True)
    if counts_alike(rules) and (added := joining_points(rules, 4, 3, 1)):
        yield _line(say("card.join"), (4,), added)
        yield _line(say("card.join_ends"), ours=True)
    else:
        yield _line(say("card.join_if_more" if counts_alike(rules) else "card.no_joining"))
    if preset_name(replace(rules, finish="race")) == "farkle":
        yield _line(say("card.boxed"), ours=True)


def _alike(rules: Rules) -> Iterator[CardLine]:
    for count in range(4, min(6, most_alike(rules)) + 1):
        ways = []
        if rules.of_a_kind and (times := rules.of_a_kind[count - 4]):
            ways.append(say("card.times", times=times))
        if rules.of_a_kind_flat and (flat := rules.of_a_kind_flat[count - 4]):
            ways.append(say("card.flat", flat=flat))
        if rules.of_a_kind_add:
            ways.append(say("card.added", more=(count - 3) * rules.of_a_kind_add))
        if ways:
            alike = say(f"alike.{count}")
            if len(ways) > 1:
                text = say("card.best_way", alike=alike, ways=ways)
            else:
                text = joined([alike, *ways], ": ")
            is_greed = rules.of_a_kind == PRESETS["greed"].of_a_kind
            yield _line(text, (4,) * count, alike_points(rules, 4, count), ours=is_greed)


def _groups(rules: Rules) -> Iterator[CardLine]:
    for key in _GROUPS:
        text = say(f"rule.{key}")
        dice = _EXAMPLES[key]
        points = getattr(rules, key)
        can_be_thrown = len(dice) <= most_alike(rules) and len(set(dice)) <= rules.dice
        if points and can_be_thrown:
            if key == "three_pairs" and rules.three_pairs_rise:
                text = say("card.rising", title=text, twice=2 * points, thrice=3 * points)
            if key == "full_house":
                text = say("card.full_house", text=text, points=points)
                points += alike_points(rules, 3, 3)
            yield _line(text, dice, points)


def _turn(rules: Rules) -> Iterator[CardLine]:
    bust = rules.bust_word
    must_roll = rules.hot_dice_must_roll
    yield _line(say("card.throw", dice=rules.dice))
    yield _line(say("card.bust", bust=bust))
    yield _line(say("card.must_roll" if must_roll else "card.may_roll"), ours=must_roll)
    if rules.opening:
        yield _line(say("card.opening", opening=rules.opening))
    if rules.turn_minimum:
        yield _line(say("card.turn_minimum", turn_minimum=rules.turn_minimum))
    if rules.roll_on:
        yield _line(say("card.roll_on", who=say("card.next_once_down" if rules.opening else "card.next")))
    if rules.three_busts:
        yield _line(say("card.three_busts", bust=bust, three_busts=rules.three_busts))
    if blank_penalty := blank_cost(rules):
        yield _line(say("card.blank_penalty", bust=bust, dice=rules.dice, blank_penalty=blank_penalty))
    if rules.three_busts or blank_penalty:
        yield _line(say("card.below_zero" if rules.below_zero else "card.not_below_zero"), ours=True)


def _winning(rules: Rules) -> Iterator[CardLine]:
    finish = finish_of(rules)
    code = "must_beat" if finish == "race" and rules.must_beat else finish
    text = say(f"card.{code}", target=rules.target, count=rules.rounds)
    if code in ("race", "round", "rounds"):
        yield _line(joined([text, say("card.highest")]))
        yield _line(say("card.tie"), ours=True)
    else:
        yield _line(text)
    if code == "exact":
        yield _line(say("card.landing"), ours=True)
    if 0 < (count := rules.winning_kind) <= most_alike(rules):
        yield _line(say("card.winning_kind", alike=say(f"alike.{count}")), (6,) * count)
