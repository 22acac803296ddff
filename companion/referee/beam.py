"""The beam: the few likeliest accounts, carried forward over one piece of evidence at a time.

Say A has thrown 4 4 4 2 3 6, and then three dice are seen to roll. The beam held one account. It now tries
each way to a throw of three, and holds two: "A threw on" at a cost of 2.2, and "A banked and B rolled on" at
5.6. The first is shown. The second stays, and takes its place if later throws cost the first 3.4 more.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from companion.referee import costs
from companion.referee.account import Account, Step
from companion.referee.evidence import Piece, Sighting, Tap
from companion.referee.explanations import Explanations
from companion.referee.sheet import Line, LineDie
from companion.referee.taps import tap_steps

_WITH_FAULTS = 3  # the best accounts, for which faults are tried too

Beam = list[Account]  # the best first
# It gives back those of an account's steps that are allowed, perhaps at other costs.
Prior = Callable[[Account, Piece, Iterable[Step]], Iterable[Step]]
_Option = tuple[Account, Step]


def no_prior(account: Account, piece: Piece, steps: Iterable[Step]) -> Iterable[Step]:
    return steps


def next_beam(beam: Beam, piece: Piece, pieces: Mapping[int, Piece], prior: Prior = no_prior) -> Beam:
    """It is empty if no account can keep to what players stated. `pieces` has all the evidence by id."""
    options = sorted(_options(beam, piece, prior), key=_standing)
    kept: Beam = []
    crowding: Counter[object] = Counter()
    for option in options:
        # A tap has few steps, and any of them may be the one that the next throw needs.
        is_full = len(kept) >= costs.BEAM and isinstance(piece, Sighting)
        if is_full or _standing(option) > _standing(options[0]) + costs.MARGIN:
            break
        parent, step = option
        account = parent.after(step, pieces)
        if crowding[account.position] < costs.ALIKE and not any(_same(account, other) for other in kept):
            kept.append(account)
            crowding[account.position] += 1
    if kept and kept[0].game.winner is not None:
        return kept[:1]
    return kept


def after_the_end(piece: Piece) -> Line:
    """Evidence that came after the win is kept on the sheet, in case the win is put right."""
    dice: tuple[LineDie, ...] = ()
    if isinstance(piece, Sighting):
        dice = tuple(LineDie(die.shows, die.key) for die in piece.dice)
    return Line(piece.id, None, dice, fault="after_the_end")


def _standing(option: _Option) -> float:
    account, step = option
    return account.cost + step.cost + step.owed


def _same(one: Account, other: Account) -> bool:
    return one.last == other.last and one.game == other.game


def _options(beam: Beam, piece: Piece, prior: Prior) -> Iterator[_Option]:
    playing = [account for account in beam if account.game.winner is None]
    for account in beam:
        if account.game.winner is not None:
            yield account, Step(costs.MISFIT if playing else 0.0, (after_the_end(piece),))
    if isinstance(piece, Tap):
        for account in playing:
            yield from ((account, step) for step in prior(account, piece, tap_steps(account, piece)))
    elif piece.is_throw is False:
        yield from ((account, Step(0.0)) for account in playing)
    elif playing:
        yield from _options_for_sighting(playing, piece, prior)


def _options_for_sighting(beam: Beam, sighting: Sighting, prior: Prior) -> list[_Option]:
    """Faults can be combined in very many ways, so they are tried only where they might stay in the beam."""
    explained = [(account, Explanations(account, sighting)) for account in beam]
    options: list[_Option] = []
    for account, explanations in explained:
        options += [(account, step) for step in prior(account, sighting, explanations.plain())]
    least = min((account.cost + step.cost for account, step in options), default=beam[0].cost + costs.MISFIT)
    is_counted = any(step.lines and step.lines[-1].move for _, step in options)
    if is_counted and sighting.source == "typed" and sighting.by is not None:
        return options  # players stated all of this throw, and it fits, so there is nothing to guess
    for account, explanations in explained[:_WITH_FAULTS]:
        faulty = explanations.faulty(budget=least + costs.MARGIN - account.cost)
        options += [(account, step) for step in prior(account, sighting, faulty)]
    return options
