"""The rules in force in players' words: the rules card, and warnings about rules that never apply."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from companion.rules._house import PRESETS, Rules, counts_alike, finish_of, preset_title
from companion.rules._options import OPTIONS
from companion.rules._scoring import FACES, alike_points, joining_points, legal_keeps
from companion.text import Text, joined

_OPTIONS = {option.key: option for option in OPTIONS}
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
_ALIKE = {4: Text("Four alike"), 5: Text("Five alike"), 6: Text("Six alike")}
_BLANK = (2, 3, 4, 6, 6, 2)


@dataclass(frozen=True)
class CardLine:
    text: str
    dice: tuple[int, ...] = ()
    points: int | None = None
    our_reading: bool = False  # decides something that the usual telling of the game leaves open


def card(rules: Rules) -> dict[str, list[CardLine]]:
    return {
        Text("Scoring"): [*_scoring(rules)],
        Text("A turn"): [*_turn(rules)],
        Text("Winning"): [*_winning(rules)],
    }


def warnings(rules: Rules) -> list[str]:
    """Rules that are set but can never make a difference. One left at its default was not asked for."""
    found: list[str] = [
        Text("{title} can never count with these dice and scores.", title=_OPTIONS[key].title)
        for key in (*_GROUPS, *_ALIKE_RULES)
        if getattr(rules, key) not in (0, getattr(Rules, key)) and not _ever_counts(rules, key)
    ]
    if 0 < rules.three_ones < 300 and not rules.of_a_kind:
        found.append(Text("Three 1s are worth 300 kept one by one, so a lower score for them never counts."))
    if rules.three_pairs_rise and not rules.three_pairs:
        found.append(Text("Three pairs cannot rise while they score nothing."))
    if rules.winning_kind > _most_alike(rules):
        alike = _ALIKE[rules.winning_kind]
        found.append(Text("{alike} can never be thrown with {dice} dice.", alike=alike, dice=rules.dice))
    if rules.add_to_alike and rules.odd_die:
        found.append(Text("Dice cannot be added to a triple in a game with an odd die."))
    elif rules.add_to_alike and not any(getattr(rules, key) for key in _ALIKE_RULES):
        found.append(Text("Adding to a triple brings nothing until four, five or six alike score more."))
    if rules.blank_throw and rules.blank_penalty:
        found.append(
            Text("Nothing with all the dice scores, so it is never a bust and never costs anything.")
        )
    if rules.opening and rules.turn_minimum >= rules.opening:
        found.append(Text("Going down asks no more than every turn does, so it adds no hurdle."))
    return found


def _most_alike(rules: Rules) -> int:
    return rules.dice + rules.odd_die


def _ever_counts(rules: Rules, key: str) -> bool:
    """Whether some keep would be worth less, or be illegal, without this rule."""
    off: dict[str, object] = {key: () if isinstance(getattr(rules, key), tuple) else 0}
    without, size = replace(rules, **off), min(6, _most_alike(rules))  # type: ignore[arg-type]
    return any(
        legal_keeps(rules, dice, pairs_step=2) != legal_keeps(without, dice, pairs_step=2)
        for dice in combinations_with_replacement(FACES, size)
        if len(set(dice)) <= rules.dice  # the odd die doubles a face, but adds none
    )


def _scoring(rules: Rules) -> Iterator[CardLine]:
    yield CardLine(Text("A 1"), (1,), 100)
    yield CardLine(Text("A 5"), (5,), 50)
    if rules.three_ones:
        yield CardLine(Text("Three 1s"), (1, 1, 1), rules.three_ones)
    yield CardLine(Text("Three of any other face: 100 times the face"), (4, 4, 4), 400)
    yield from _alike(rules)
    if not alike_points(rules, 2, 4):
        yield CardLine(
            Text("A fourth 2, 3, 4 or 6 cannot be kept, and six alike are two triples."), our_reading=True
        )
    for key in _GROUPS:
        option, points = _OPTIONS[key], getattr(rules, key)
        if points and len(option.dice) <= _most_alike(rules) and len(set(option.dice)) <= rules.dice:
            rising = key == "three_pairs" and rules.three_pairs_rise
            text = option.title
            if rising:
                text = Text(
                    "{title}, then {twice:,}, then {thrice:,}, moving on whenever anyone throws them",
                    title=text,
                    twice=2 * points,
                    thrice=3 * points,
                )
            if key == "full_house":
                text, points = (
                    Text("{text}: the triple and {points:,} more", text=text, points=points),
                    points + alike_points(rules, 3, 3),
                )
            yield CardLine(text, option.dice, points)
    if rules.blank_throw:
        text = Text("Nothing to keep from all {dice} dice, which are then hot dice", dice=rules.dice)
        yield CardLine(text, _BLANK[: rules.dice] if rules.dice <= len(_BLANK) else (), rules.blank_throw)
    if rules.odd_die:
        text = Text(
            "The odd die counts as two of its face, or as one if that scores more or is the only way."
        )
        yield CardLine(text, our_reading=True)
    if counts_alike(rules) and (added := joining_points(rules, 4, 3, 1)):
        text = Text("Later dice join a kept triple, and score what they add to it. After three 4s, another")
        yield CardLine(text, (4,), added)
        yield CardLine(Text("Hot dice and the end of the turn close a triple."), our_reading=True)
    elif counts_alike(rules):
        yield CardLine(Text("Later dice join a kept triple, where that many alike would score more."))
    else:
        yield CardLine(Text("Dice from different throws never combine."))
    if preset_title(replace(rules, finish="race")) == "Farkle":
        yield CardLine(Text("These scores follow the boxed game."), our_reading=True)


def _alike(rules: Rules) -> Iterator[CardLine]:
    greed = rules.of_a_kind == PRESETS["greed"].of_a_kind
    for count, word in _ALIKE.items():
        points = alike_points(rules, 4, count)
        if points and count <= _most_alike(rules):
            times = rules.of_a_kind[count - 4] if rules.of_a_kind else 0
            flat = rules.of_a_kind_flat[count - 4] if rules.of_a_kind_flat else 0
            ways = [Text("{times} times their triple", times=times)] * bool(times) + [
                Text("{flat:,} for any face", flat=flat)
            ] * bool(flat)
            if rules.of_a_kind_add:
                more = (count - 3) * rules.of_a_kind_add
                ways.append(Text("their triple and {more:,} more", more=more))
            text: str = joined([word, ways[0]], ": ")
            if len(ways) > 1:
                text = Text("{alike}: {ways:or}, whichever is more", alike=word, ways=ways)
            yield CardLine(text, (4,) * count, points, our_reading=greed)


def _turn(rules: Rules) -> Iterator[CardLine]:
    yield CardLine(
        Text("Throw {dice} dice and keep any that score. Then throw the rest, or bank.", dice=rules.dice)
    )
    yield CardLine(
        Text("A throw with nothing to keep loses the turn's points: {bust}!", bust=rules.bust_word)
    )
    if rules.hot_dice_must_roll:
        text = Text(
            "Hot dice: with every die kept you must throw them all again. To bank instead, keep fewer."
        )
        yield CardLine(text, our_reading=True)
    else:
        yield CardLine(Text("Hot dice: with every die kept you may throw them all again, or bank."))
    if rules.opening:
        yield CardLine(
            Text("Going down: your first bank must be {opening:,} or more.", opening=rules.opening)
        )
    if rules.turn_minimum:
        yield CardLine(Text("Every bank must be {turn_minimum:,} or more.", turn_minimum=rules.turn_minimum))
    if rules.roll_on:
        who = Text("the next player, once down,") if rules.opening else Text("the next player")
        yield CardLine(
            Text(
                "Rolling on: after a bank {who} may throw just the dice that were left, starting from"
                " the points that were banked. The player before keeps those points.",
                who=who,
            )
        )
    if rules.three_busts:
        yield CardLine(
            Text(
                "A third {bust} in a row costs {three_busts:,}.",
                bust=rules.bust_word,
                three_busts=rules.three_busts,
            )
        )
    blank_costs = rules.blank_penalty and not rules.blank_throw
    if blank_costs:
        yield CardLine(
            Text(
                "A {bust} with all {dice} dice costs {blank_penalty:,}.",
                bust=rules.bust_word,
                dice=rules.dice,
                blank_penalty=rules.blank_penalty,
            )
        )
    if rules.three_busts or blank_costs:
        if rules.below_zero:
            text = Text("A total may fall below 0, and a player who is down stays down.")
        else:
            text = Text("A total never falls below 0, and a player who is down stays down.")
        yield CardLine(text, our_reading=True)


def _winning(rules: Rules) -> Iterator[CardLine]:
    target, finish = rules.target, finish_of(rules)
    if finish == "first":
        yield CardLine(Text("The first to bank a total of {target:,} or more wins.", target=target))
    elif finish == "race" and rules.must_beat:
        yield CardLine(
            Text(
                "Once someone banks {target:,}, everyone else has one more turn to beat the highest total.",
                target=target,
            )
        )
    elif finish != "exact":
        ends = {
            "race": Text("Once someone banks {target:,}, everyone else has one more turn.", target=target),
            "round": Text(
                "Once someone banks {target:,}, the round is played out, so that all have as many turns.",
                target=target,
            ),
            "rounds": Text("Everyone has {count} turn.", "Everyone has {count} turns.", count=rules.rounds),
        }
        yield CardLine(joined([ends[finish], Text("The highest total wins.")]))
        yield CardLine(Text("Of equal totals, the first to be reached wins."), our_reading=True)
    else:
        yield CardLine(
            Text(
                "Land on {target:,} exactly. A keep that goes past it ends the turn with nothing.",
                target=target,
            )
        )
        yield CardLine(
            Text("Landing on it wins at once, even on hot dice or below a minimum."), our_reading=True
        )
    if 0 < rules.winning_kind <= _most_alike(rules):
        text = Text("{alike} in one throw win the game at once.", alike=_ALIKE[rules.winning_kind])
        yield CardLine(text, (6,) * rules.winning_kind)
