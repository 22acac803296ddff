"""The coach's figures in words: the chances of a bust, advice with its reason, and the review's mistakes."""

from typing import Literal

from typing_extensions import TypedDict

from companion.coach import Assessment, Basis, Choice, Mistake
from companion.rules import Game, LegalKeep
from companion.rules.internal import least_to_bank, must_take_lead, name_of
from companion.words import say

_MOST_LISTED = 4
_Tense = Literal["do", "doing", "did"]


class AdvisedKeep(TypedDict):
    dice: list[int]
    odd: int | None


class KeepFigures(AdvisedKeep):
    mean: float | None
    bust: float | None


class Advice(TypedDict):
    ready: bool
    bust: float | None
    text: str | None
    keep: AdvisedKeep | None
    do: str | None
    keeps: list[KeepFigures]
    basis: str | None


def advice_view(game: Game, found: Assessment | None, level: str) -> Advice:
    """At the level "odds", only the chances of a bust."""
    if found is None:
        return _without_advice(say("odds.not_ready"))
    choices = found.choices
    keeps = [
        _keep_figures(keep, [choice for choice in choices if choice.keep == keep]) for keep in game.keeps
    ]
    if level == "odds":
        # The choice with the most points is the one that the table shows, whatever the coach thinks of it.
        shown = max(choices, key=lambda choice: (choice.points, choice.do != "bank", -choice.dice))
        return _without_advice(_bust_chances(game, choices)) | {
            "ready": True,
            "bust": shown.bust,
            "keeps": [keep | {"mean": None} for keep in keeps],
            "basis": "estimate" if found.rough else "turn",
        }
    best = choices[0]
    return {
        "ready": True,
        "bust": best.bust,
        "text": say("advice", order=_phrase("do", best), reason=_reason(game, found)),
        "keep": {"dice": list(best.keep.dice), "odd": best.keep.odd} if best.keep else None,
        "do": best.do,
        "keeps": keeps,
        "basis": "estimate" if found.rough else found.basis,
    }


def mistake_text(mistake: Mistake) -> str:
    game = mistake.game
    best = mistake.best
    made = mistake.made
    better = _phrase("doing", best, beside=made)
    if mistake.basis == "turn":
        verdict = say("mistake.points", better=better, points=best.mean - made.mean)
    else:
        ours, theirs = _percents(best.worth, made.worth)
        verdict = say("mistake.chance", better=better, ours=_roughly(ours, mistake.basis), theirs=theirs)
    kept = _keeping("did", made)
    if game.thrown:
        kept = say("mistake.kept_from", kept=kept, dice=game.thrown.dice)
    did = _both(kept, _next_move("did", made) if mistake.acted else "")
    return say("mistake", total=game.players[game.player].total, name=name_of(game), did=did, verdict=verdict)


def _without_advice(text: str) -> Advice:
    return {
        "ready": False,
        "bust": None,
        "text": text,
        "keep": None,
        "do": None,
        "keeps": [],
        "basis": "turn",
    }


def _keep_figures(keep: LegalKeep, choices: list[Choice]) -> KeepFigures:
    mean = max(choice.mean for choice in choices)
    return {"dice": list(keep.dice), "odd": keep.odd, "mean": mean, "bust": choices[0].bust}


def _bust_chances(game: Game, choices: list[Choice]) -> str:
    """In an order that gives no advice away."""
    throws = {(choice.dice, choice.bust) for choice in choices if choice.bust is not None}
    if not throws:
        return say("odds.no_throw")
    chances = []
    for dice, bust in sorted(throws)[:_MOST_LISTED]:
        # Of two hands with as many dice, the one with the odd die busts less often.
        with_odd = any(other == dice and chance > bust for other, chance in throws)
        text = say("odds.with_dice", chance=_percent(bust), dice=dice)
        chances.append(say("odds.with_odd", text=text) if with_odd else text)
    return say("odds.bust", bust=game.rules.bust_word, chances=chances)


def _reason(game: Game, found: Assessment) -> str:
    basis = found.basis
    best = found.choices[0]
    rival = _rival(found.choices)
    if best.wins:
        return say("reason.wins")
    if best.do is None:
        return say("reason.overshoots")
    if rival and rival.doomed and not best.doomed:
        return say("reason.bank_loses")
    if found.going_down is not None:
        needed = least_to_bank(game)
        aim = say("aim.lead" if must_take_lead(game) and needed > game.rules.opening else "aim.go_down")
        return say("reason.needed", needed=needed, aim=aim, chance=_percent(found.going_down))
    if rival is None and basis == "turn":
        return say("reason.mean", mean=best.mean)
    if rival is None:
        return say("reason.chance", chance=_roughly(_percent(best.worth), basis))
    other = _phrase("doing", rival, beside=best)
    if basis == "turn":
        return _points_reason(game, best, rival, other)
    ours, theirs = _percents(best.worth, rival.worth)
    code = "reason.close" if ours == theirs else "reason.wins_more"
    return say(code, ours=_roughly(ours, basis), theirs=theirs, other=other)


def _rival(choices: list[Choice]) -> Choice | None:
    """What the best choice is compared with: the best that does something else, or else the second best."""
    best, *others = choices
    different = [choice for choice in others if choice.do != best.do]
    return next(iter(different or others), None)


def _points_reason(game: Game, best: Choice, rival: Choice, other: str) -> str:
    if best.mean < rival.mean:
        return say(
            "reason.for_winning" if game.players[game.player].open else "reason.going_down", other=other
        )
    if rival.do == "bank":
        return say("reason.beats_bank", mean=best.mean, other=other)
    if best.do == "bank":
        return say("reason.averages_only", other=other, mean=rival.mean)
    return say("reason.averages_more", mean=best.mean, theirs=rival.mean, other=other)


def _phrase(tense: _Tense, choice: Choice, beside: Choice | None = None) -> str:
    """A choice in words. Its keep is left out if the choice that it stands `beside` has the same."""
    same_keep = beside and beside.keep == choice.keep
    return _both("" if same_keep else _keeping(tense, choice), _next_move(tense, choice))


def _keeping(tense: _Tense, choice: Choice) -> str:
    if choice.keep is None:
        return ""
    dice, odd = say("dice", dice=choice.keep.dice), choice.keep.odd
    return say(f"{tense}.keep", dice=say("coach.with_odd", dice=dice, odd=odd) if odd else dice)


def _next_move(tense: _Tense, choice: Choice) -> str:
    return say(f"{tense}.{choice.do}", points=choice.points, dice=choice.dice) if choice.do else ""


def _both(first: str, second: str) -> str:
    return say("coach.both", first=first, second=second) if first and second else first or second


def _percent(chance: float, tenths: bool = False) -> str:
    """A chance that would round to 0% or 100%, but is not certain, reads "under 1%" or "over 99%"."""
    code, least = ("chance.tenths", 0.001) if tenths else ("chance.whole", 0.01)
    if 1e-12 < chance < least / 2:
        return say("chance.under", chance=say(code, share=least))
    if 1e-12 < 1 - chance < least / 2:
        return say("chance.over", chance=say(code, share=1 - least))
    return say(code, share=chance)


def _percents(first: float, second: float) -> tuple[str, str]:
    """With a decimal if it takes one to tell them apart."""
    tenths = _percent(first) == _percent(second)
    return _percent(first, tenths), _percent(second, tenths)


def _roughly(chance: str, basis: Basis) -> str:
    return say("chance.about", chance=chance) if basis == "estimate" else chance
