"""The coach's sentences."""

from companion.coach.choices import Choice
from companion.coach.odds import Odds
from companion.coach.plan import Basis, points_needed
from companion.coach.throws import UNIT
from companion.rules import Game
from companion.rules.internal import count_of_dice, faces, finish_of

_MOST_LISTED = 4

# Each verb as an order, as a noun and in the past.
DO, DOING, DID = range(3)
_KEEP = "keep", "keeping", "kept"
_VERBS = {
    "throw": ("throw {dice}", "throwing {dice}", "threw {dice}"),
    "bank": ("bank {points}", "banking {points}", "banked {points}"),
    "roll_on": tuple(f"{verb} on {{points}} with {{dice}}" for verb in ("roll", "rolling", "rolled")),
    "fresh": ("start fresh", "starting fresh", "started fresh"),
}


def phrase(choice: Choice, form: int, *, keep: bool = True, action: bool = True) -> str:
    parts = []
    if keep and choice.keep:
        odd = f" (odd {choice.keep.odd} included)" if choice.keep.odd else ""
        parts.append(f"{_KEEP[form]} {faces(choice.keep.dice)}{odd}")
    if action and choice.do:
        parts.append(
            _VERBS[choice.do][form].format(dice=count_of_dice(choice.dice), points=f"{choice.points:,}")
        )
    return " and ".join(parts)


def percent(chance: float, digits: int = 0) -> str:
    """Never rounds a doubt to a certainty."""
    least = 10.0 ** -(digits + 2)
    if 1e-12 < chance < least / 2:
        return f"under {least:.{digits}%}"
    if 1e-12 < 1 - chance < least / 2:
        return f"over {1 - least:.{digits}%}"
    return f"{chance:.{digits}%}"


def percents(first: float, second: float) -> tuple[str, str]:
    """With a decimal if it takes one to tell them apart."""
    digits = int(percent(first) == percent(second))
    return percent(first, digits), percent(second, digits)


def bust_odds(game: Game, choices: list[Choice]) -> str:
    """In an order that gives no advice away."""
    throws = {(c.dice, c.bust) for c in choices if c.do not in ("bank", None)}
    if not throws:
        return "No throw can follow this one."
    listed = []
    for dice, bust in sorted(throws)[:_MOST_LISTED]:
        with_odd = any(other == dice and chance > bust for other, chance in throws)
        listed.append(f"{percent(bust)} with {count_of_dice(dice)}{' (the odd die in)' * with_odd}")
    return f"{game.rules.bust_word} chance: {', '.join(listed)}."


def advice(odds: Odds, game: Game, basis: Basis, choices: list[Choice]) -> str:
    order = phrase(choices[0], DO)
    return f"{order[0].upper()}{order[1:]}: {_reason(odds, game, basis, choices)}."


def _reason(odds: Odds, game: Game, basis: Basis, choices: list[Choice]) -> str:
    best, needed = choices[0], points_needed(game)
    if best.wins:
        return "that wins the game"
    if best.do is None:
        return "that overshoots and ends the turn, but nothing else is better"
    rival = next((c for c in choices if c.do != best.do), choices[1] if len(choices) > 1 else None)
    if rival and rival.doomed and not best.doomed:
        return "a bank now would lose for certain"
    if not game.players[game.player].open and best.points < needed and finish_of(game.rules) != "exact":
        chance = percent(float(odds.reach((needed - best.points) // UNIT, best.hand)))
        aim = "take the lead" if game.last_round and needed > game.rules.opening else "go down"
        return f"you need {needed:,} to {aim}, and your chance of that is {chance} at best"
    about = "about " * (basis == "estimate")
    if rival is None:
        if basis == "turn":
            return f"the turn averages {best.mean:,.0f} points from here"
        return f"your chance of winning is {about}{percent(best.worth)}"
    other = phrase(rival, DOING, keep=rival.keep != best.keep)
    if basis == "turn":
        return _points_reason(game, best, rival, other)
    ours, theirs = percents(best.worth, rival.worth)
    if ours == theirs:
        return f"it is a close call with {other}, at {about}{ours} to win"
    return f"that wins {about}{ours} of games, against {theirs} for {other}"


def _points_reason(game: Game, best: Choice, rival: Choice, other: str) -> str:
    if best.mean >= rival.mean and best.do == "bank" and rival.do != "bank":
        return f"{other} averages only {rival.mean:,.0f} points"
    if best.mean >= rival.mean and rival.do == "bank":
        return f"that averages {best.mean:,.0f} points, which beats {other}"
    if best.mean >= rival.mean:
        return f"that averages {best.mean:,.0f} points, against {rival.mean:,.0f} for {other}"
    if not game.players[game.player].open:
        return "going down comes before points"
    return f"{other} averages more points, but this is better for winning the game"
