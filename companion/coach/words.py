"""The coach's sentences."""

from companion.coach.choices import Choice
from companion.coach.odds import Odds
from companion.coach.plan import Basis, points_needed
from companion.coach.throws import UNIT
from companion.rules import Game, LegalKeep
from companion.rules.internal import faces, finish_of
from companion.text import Text

_MOST_LISTED = 4

# Each verb as an order, as a noun and in the past.
DO, DOING, DID = range(3)


def phrase(choice: Choice, form: int, *, keep: bool = True, action: bool = True) -> str:
    keeping = _keeping(choice.keep)[form] if keep and choice.keep else ""
    return both(keeping, _doing(choice)[form] if action and choice.do else "")


def both(first: str, second: str) -> str:
    """Either may be empty."""
    return Text("{first} and {second}", first=first, second=second) if first and second else first or second


def _keeping(keep: LegalKeep) -> tuple[str, ...]:
    dice, odd = faces(keep.dice), keep.odd
    if odd:
        dice = Text("{dice} (odd {odd} included)", dice=dice, odd=odd)
    return Text("keep {dice}", dice=dice), Text("keeping {dice}", dice=dice), Text("kept {dice}", dice=dice)


def _doing(choice: Choice) -> tuple[str, ...]:
    dice, points = choice.dice, choice.points
    match choice.do:
        case "throw":
            return (
                Text("throw {dice:dice}", dice=dice),
                Text("throwing {dice:dice}", dice=dice),
                Text("threw {dice:dice}", dice=dice),
            )
        case "bank":
            return (
                Text("bank {points:,}", points=points),
                Text("banking {points:,}", points=points),
                Text("banked {points:,}", points=points),
            )
        case "roll_on":
            return (
                Text("roll on {points:,} with {dice:dice}", points=points, dice=dice),
                Text("rolling on {points:,} with {dice:dice}", points=points, dice=dice),
                Text("rolled on {points:,} with {dice:dice}", points=points, dice=dice),
            )
    return Text("start fresh"), Text("starting fresh"), Text("started fresh")


def percent(chance: float, digits: int = 0) -> str:
    """Never rounds a doubt to a certainty."""
    least = 10.0 ** -(digits + 2)

    def shown(share: float) -> str:
        return Text(f"{{share:.{digits}%}}", share=share)

    if 1e-12 < chance < least / 2:
        return Text("under {chance}", chance=shown(least))
    if 1e-12 < 1 - chance < least / 2:
        return Text("over {chance}", chance=shown(1 - least))
    return shown(chance)


def roughly(chance: str, basis: Basis) -> str:
    return Text("about {chance}", chance=chance) if basis == "estimate" else chance


def percents(first: float, second: float) -> tuple[str, str]:
    """With a decimal if it takes one to tell them apart."""
    digits = int(percent(first) == percent(second))
    return percent(first, digits), percent(second, digits)


def bust_odds(game: Game, choices: list[Choice]) -> str:
    """In an order that gives no advice away."""
    throws = {(c.dice, c.bust) for c in choices if c.do not in ("bank", None)}
    if not throws:
        return Text("No throw can follow this one.")
    chances = []
    for dice, bust in sorted(throws)[:_MOST_LISTED]:
        with_odd = any(other == dice and chance > bust for other, chance in throws)
        text = Text("{chance} with {dice:dice}", chance=percent(bust), dice=dice)
        chances.append(Text("{text} (the odd die in)", text=text) if with_odd else text)
    return Text("{bust} chance: {chances:and}.", bust=game.rules.bust_word, chances=chances)


def advice(odds: Odds, game: Game, basis: Basis, choices: list[Choice]) -> str:
    order = phrase(choices[0], DO)
    return Text("{order:capital}: {reason}.", order=order, reason=_reason(odds, game, basis, choices))


def _reason(odds: Odds, game: Game, basis: Basis, choices: list[Choice]) -> str:
    best, needed = choices[0], points_needed(game)
    if best.wins:
        return Text("that wins the game")
    if best.do is None:
        return Text("that overshoots and ends the turn, but nothing else is better")
    rival = next((c for c in choices if c.do != best.do), choices[1] if len(choices) > 1 else None)
    if rival and rival.doomed and not best.doomed:
        return Text("a bank now would lose for certain")
    if not game.players[game.player].open and best.points < needed and finish_of(game.rules) != "exact":
        chance = percent(float(odds.reach((needed - best.points) // UNIT, best.hand)))
        aim = Text("take the lead") if game.last_round and needed > game.rules.opening else Text("go down")
        return Text(
            "you need {needed:,} to {aim}, and your chance of that is {chance} at best",
            needed=needed,
            aim=aim,
            chance=chance,
        )
    if rival is None:
        if basis == "turn":
            return Text("the turn averages {mean:,.0f} points from here", mean=best.mean)
        chance = roughly(percent(best.worth), basis)
        return Text("your chance of winning is {chance}", chance=chance)
    other = phrase(rival, DOING, keep=rival.keep != best.keep)
    if basis == "turn":
        return _points_reason(game, best, rival, other)
    ours, theirs = percents(best.worth, rival.worth)
    close, ours = ours == theirs, roughly(ours, basis)
    if close:
        return Text("it is a close call with {other}, at {ours} to win", other=other, ours=ours)
    return Text(
        "that wins {ours} of games, against {theirs} for {other}", ours=ours, theirs=theirs, other=other
    )


def _points_reason(game: Game, best: Choice, rival: Choice, other: str) -> str:
    if best.mean >= rival.mean and best.do == "bank" and rival.do != "bank":
        return Text("{other} averages only {mean:,.0f} points", other=other, mean=rival.mean)
    if best.mean >= rival.mean and rival.do == "bank":
        return Text("that averages {mean:,.0f} points, which beats {other}", mean=best.mean, other=other)
    if best.mean >= rival.mean:
        return Text(
            "that averages {mean:,.0f} points, against {mean2:,.0f} for {other}",
            mean=best.mean,
            mean2=rival.mean,
            other=other,
        )
    if not game.players[game.player].open:
        return Text("going down comes before points")
    return Text("{other} averages more points, but this is better for winning the game", other=other)
