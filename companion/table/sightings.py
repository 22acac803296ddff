"""The tracker's observations, as evidence."""

import hashlib
import math
from collections.abc import Collection
from dataclasses import replace

from companion.referee import NOT_THROWN, SeenDie, Sighting
from companion.rules.internal import name_of
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.odd_die import odd_die
from companion.vision.observations import Observation, ObservedDie
from companion.words import say

_MOST_DICE = 24  # in view; the likeliest to be thrown are taken
_LIKELY = 0.5
_SAME_PLACE = 0.3  # die edges
_IN_A_PHOTO = 0.4  # the odds that a die was thrown, where kept ones may lie beside it
_MAY_BE_THROWN = 0.02  # the picture of any other die is not stored


def add_observation(live: Live, observation: Observation) -> int | None:
    """As a new throw of the live game, or as a second look at the last. Returns its id. Raises `Refused`."""
    match, state = live.playing(), live.settings.state
    draft = Draft(match, live.ruling(match))
    game, (seen, seen_in, throw) = draft.sheet.game, live.last_seen
    known = seen == observation.id
    second_look = known and seen_in == match.number and any(piece.id == throw for piece in draft.evidence)
    if second_look:
        sighting, crops = _sighting_of(draft, throw, observation)
        sighting = _revised(draft.sighting(throw), sighting)
        look_afresh = observation.asked_for and not sighting.is_throw
        draft.put(replace(sighting, is_throw=None) if look_afresh else sighting)
    elif game.winner is not None or (known and not observation.asked_for):
        return None  # the game is over, or players have undone this throw
    elif game.player in match.computers:
        if observation.asked_for or any(die.thrown > _LIKELY for die in observation.dice):
            live.tell(say("notice.computers_turn", name=name_of(game)))
        return None
    else:
        sighting, crops = _sighting_of(draft, draft.new_throw_id(), observation)
        if _is_new(sighting):
            draft.evidence.append(replace(sighting, is_throw=observation.asked_for or None))
    live.see(draft, crops)
    if not observation.photo and (second_look or _is_new(sighting)):
        live.last_seen = observation.id, match.number, sighting.id
    if observation.asked_for and state == live.settings.state:
        live.tell(say("notice.counted_already"))
    return sighting.id if second_look or _is_new(sighting) else None


def mark_doubted(live: Live, throws: Collection[int]) -> None:
    """These throws of the live game were scored while the camera could not see well."""
    match = live.playing()
    draft = Draft(match, live.ruling(match))
    for piece in list(draft.evidence):
        if isinstance(piece, Sighting) and piece.id in throws:
            draft.put(replace(piece, doubted=True))
    live.see(draft, {})


def _sighting_of(draft: Draft, throw: int, observation: Observation) -> tuple[Sighting, dict[str, bytes]]:
    """The sighting, and the pictures of its dice by key."""
    likeliest = sorted(observation.dice, key=lambda die: -die.thrown * die.is_die)[:_MOST_DICE]
    observed = [die for die in observation.dice if die in likeliest]
    has_odd_die = draft.sheet.game.rules.odd_die
    dice = [_seen(die, has_odd_die) for die in observed]
    if observation.photo:
        dice = [replace(die, key=-1 - n, thrown=_IN_A_PHOTO, earlier=None) for n, die in enumerate(dice)]
    crops = {die.crop: seen.crop for die, seen in zip(dice, observed, strict=True) if die.crop}
    if has_odd_die and (odd := odd_die(draft, [die.colour for die in dice])) is not None:
        dice[odd] = replace(dice[odd], odd=True)
    sighting = Sighting(
        id=throw,
        dice=tuple(dice),
        source="photo" if observation.photo else "camera",
        left=tuple(tuple(map(int, grab)) for grab in observation.left),
        came_from=_rounded(observation.came_from),
        picked_from=_rounded(observation.picked_from),
        thrown_from=_rounded(observation.thrown_from),
        not_by=draft.computers,
        missed=round(float(observation.missed), 3),
    )
    return _beside_the_last(draft, sighting), crops


def _is_new(sighting: Sighting) -> bool:
    return any(die.thrown > 0 for die in sighting.dice)


def _revised(old: Sighting, new: Sighting) -> Sighting:
    """The camera's second look, under all that players said of the first."""
    dice = {die.key: die for die in new.dice}
    known = {die.key for die in old.dice}
    for die in old.dice:
        if die.key in dice:
            odd = die.odd if old.odd_is_stated else dice[die.key].odd
            dice[die.key] = replace(die if die.stated is not None else dice[die.key], odd=odd)
        elif die.stated not in (None, NOT_THROWN):
            # Players vouch for a die that the camera does not have, so one that it now finds is that die.
            newcomers = [
                other for other in dice.values() if other.key not in known and other.thrown > _LIKELY
            ]
            if newcomers:
                del dice[max(newcomers, key=lambda other: other.face == die.stated).key]
            dice[die.key] = die
    sides = {"came_from": new.came_from, "picked_from": new.picked_from, "thrown_from": new.thrown_from}
    seen = {name: side for name, side in sides.items() if side is not None}
    return replace(old, dice=tuple(dice.values()), left=new.left or old.left, **seen)  # type: ignore[arg-type]


def _seen(die: ObservedDie, with_colour: bool) -> SeenDie:
    rival = max((face for face in range(1, 7) if face != die.face), key=lambda face: die.faces[face - 1])
    doubt = round(min(0.5, float(1 - die.faces[die.face - 1])), 2)
    lightness, a, b = (round(float(part), 1) for part in die.colour or (0, 0, 0))
    return SeenDie(
        key=int(die.track),
        face=die.face,
        rival=rival if doubt else 0,
        doubt=doubt,
        is_die=round(float(die.is_die), 2),
        thrown=round(float(die.thrown), 3),
        cocked=bool(die.cocked > 0.5),
        earlier=None if die.earlier is None else int(die.earlier),
        place=(round(float(die.place[0]), 1), round(float(die.place[1]), 1)),
        colour=(lightness, a, b) if with_colour and die.colour else None,
        crop=hashlib.sha256(die.crop).hexdigest()[:20] if die.crop and die.thrown > _MAY_BE_THROWN else None,
    )


def _beside_the_last(draft: Draft, sighting: Sighting) -> Sighting:
    """A die that lies just as it did at the last throw was not thrown, whatever the tracker has forgotten."""
    earlier = (draft.sighting(draft.sheet.lines[index].piece) for index in draft.sheet.throws())
    last = next((other for other in earlier if other.id < sighting.id), None)
    if last is None or last.source != sighting.source:
        return sighting

    def twin(die: SeenDie) -> SeenDie | None:
        alike = (old for old in last.dice if old.face == die.face and old.place and die.place)
        return next((old for old in alike if math.dist(old.place or (), die.place or ()) < _SAME_PLACE), None)

    twins = [twin(die) for die in sighting.dice]
    # One die may well land where another lay, but not all that seem to be thrown.
    if not all(old for die, old in zip(sighting.dice, twins, strict=True) if die.thrown > _MAY_BE_THROWN):
        return sighting
    pairs = zip(sighting.dice, twins, strict=True)
    return replace(
        sighting, dice=tuple(replace(d, thrown=0.0, earlier=old.key) if old else d for d, old in pairs)
    )


def _rounded(side: float | None) -> float | None:
    return None if side is None else round(float(side), 1)
