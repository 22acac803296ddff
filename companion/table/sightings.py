"""The tracker's observations, as evidence."""

import hashlib
import math
from collections.abc import Collection
from dataclasses import replace

from companion.records import SECOND_LOOK, Label
from companion.referee import NOT_THROWN, SeenDie, Sighting, Tap
from companion.rules import Keep
from companion.rules.internal import name_of
from companion.table.draft import Draft
from companion.table.live import Live, Seen
from companion.table.odd_die import odd_die
from companion.vision.observations import Observation, ObservedDie
from companion.words import say

_MOST_DICE = 24  # in view; the likeliest to be thrown are taken
_LIKELY = 0.5
_SAME_PLACE = 0.4  # die edges
_IN_A_PHOTO = 0.4  # the probability that a die was thrown, where kept ones may lie beside it
_MAY_BE_THROWN = 0.02  # the picture of any other die is not stored


def add_observation(live: Live, observation: Observation) -> int | None:
    """As a new throw of the live game, or as a second look at the last. Raises `Refused`.

    Returns the id of the sighting that it made or revised, if it did.
    """
    match, state = live.playing(), live.settings.state
    game = live.lineup(match).named_game(match.ruling.sheet.game)
    draft = Draft(match, match.ruling)
    last = live.last_seen
    is_known = last is not None and last.observation == observation.id
    if last and is_known and last.game == match.number and last.throw in match.ruling.pieces:
        throw = _look_again(live, draft, last.throw, observation)
    elif game.winner is not None or (is_known and not observation.asked_for):
        return None  # the game is over, or players have undone this throw
    elif game.player in match.computers:
        if observation.asked_for or any(die.thrown > _LIKELY for die in observation.dice):
            live.tell(say("notice.computers_turn", name=name_of(game)))
        return None
    else:
        throw = _add(live, draft, observation)
    if observation.asked_for and state == live.settings.state:
        live.tell(say("notice.counted_already"))
    return throw


def mark_doubted(live: Live, throws: Collection[int]) -> None:
    """The camera could not see well as it read these throws of the live game. No score changes."""
    match = live.playing()
    evidence = [
        replace(piece, doubted=True) if isinstance(piece, Sighting) and piece.id in throws else piece
        for piece in match.ruling.evidence
    ]
    live.annotate(replace(match.ruling, evidence=tuple(evidence)), Label(SECOND_LOOK))


def _add(live: Live, draft: Draft, observation: Observation) -> int | None:
    sighting, crops = _sighting_of(draft, draft.new_throw_id(), observation)
    if _lies_as_before(draft, sighting):
        return None
    missed = max([sighting.missed, *_unread_since_the_last_throw(draft)])
    draft.evidence.append(replace(sighting, missed=missed, is_throw=observation.asked_for or None))
    live.see(draft, crops)
    if not observation.photo:
        live.last_seen = Seen(observation.id, live.playing().number, sighting.id)
    return sighting.id


def _look_again(live: Live, draft: Draft, throw: int, observation: Observation) -> int | None:
    second, crops = _sighting_of(draft, throw, observation)
    sighting = _revised(draft.sighting(throw), second)
    if observation.asked_for and not sighting.is_throw:
        sighting = replace(sighting, is_throw=None)
    if _would_overrule_a_tap(draft, sighting):
        return None
    draft.put(sighting)
    live.see(draft, crops)
    return throw


def _would_overrule_a_tap(draft: Draft, sighting: Sighting) -> bool:
    """Once players have tapped on from a throw, it stays as they saw it. A chosen keep only has to be
    there."""
    faces = [die.shows for die in sighting.dice if die.thrown > _LIKELY or die.stated]
    for piece in draft.evidence[draft.index(sighting.id) + 1 :]:
        if isinstance(piece, Sighting):
            if piece.by is not None:
                return True
        elif not (piece.takes_no_turn or _is_chosen_from(piece, faces)):
            return True
    return False


def _is_chosen_from(tap: Tap, faces: list[int]) -> bool:
    if not isinstance(tap.move, Keep) or tap.shown is not None:
        return False
    return all(tap.move.dice.count(face) <= faces.count(face) for face in tap.move.dice)


def _unread_since_the_last_throw(draft: Draft) -> list[float]:
    """A sighting that was no throw has still brought word of any dice that rolled unread before it."""
    last_line = draft.sheet.lines[-1].piece if draft.sheet.lines else None
    suspicions = []
    for piece in reversed(draft.evidence):
        if piece.id == last_line or not isinstance(piece, Sighting):
            break
        suspicions.append(piece.missed)
    return suspicions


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
        edge=round(float(observation.edge), 2),
        grabs=tuple(tuple(map(int, grab)) for grab in observation.grabs),
        came_from=_rounded(observation.came_from),
        picked_from=_rounded(observation.picked_from),
        thrown_from=_rounded(observation.thrown_from),
        not_by=draft.computers,
        missed=round(float(observation.missed), 3),
    )
    return sighting, crops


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
    return replace(
        old,
        dice=tuple(dice.values()),
        edge=new.edge,
        grabs=new.grabs or old.grabs,
        came_from=_latest(old.came_from, new.came_from),
        picked_from=_latest(old.picked_from, new.picked_from),
        thrown_from=_latest(old.thrown_from, new.thrown_from),
    )


def _latest(old_side: float | None, new_side: float | None) -> float | None:
    return old_side if new_side is None else new_side


def _seen(die: ObservedDie, with_colour: bool) -> SeenDie:
    probabilities = dict(enumerate(die.face_probabilities, 1))
    doubt = round(min(0.5, float(1 - probabilities.pop(die.face))), 2)
    rival = max(probabilities, key=probabilities.__getitem__)
    lightness, a, b = (round(float(part), 1) for part in die.colour or (0, 0, 0))
    return SeenDie(
        key=int(die.track),
        face=die.face,
        rival=rival if doubt else 0,
        doubt=doubt,
        is_die=round(float(die.is_die), 2),
        thrown=round(float(die.thrown), 3),
        cocked=bool(die.cocked > _LIKELY),
        earlier=None if die.earlier is None else int(die.earlier),
        place=(round(float(die.place[0]), 1), round(float(die.place[1]), 1)),
        colour=(lightness, a, b) if with_colour and die.colour else None,
        crop=hashlib.sha256(die.crop).hexdigest()[:20] if die.crop and die.thrown > _MAY_BE_THROWN else None,
    )


def _lies_as_before(draft: Draft, sighting: Sighting) -> bool:
    """Whether every die that may have been thrown lies just where such a die lay at the last throw.

    While it runs, the tracker knows which dice it has reported. This is for what it cannot know: the dice of
    a photo, and those that lay there when the table was restarted. A kept die may have been slid aside since
    the throw, so the sightings after that throw are looked at too.
    """
    index = next(draft.sheet.throws(), None)
    dice = [die for die in sighting.dice if die.thrown > _MAY_BE_THROWN]
    if index is None:
        return not dice
    since = draft.evidence[draft.index(draft.sheet.lines[index].piece) :]
    earlier = [piece for piece in since if isinstance(piece, Sighting) and piece.source == sighting.source]
    return all(any(_lay_there(die, sighting, old) for old in earlier) for die in dice)


def _lay_there(die: SeenDie, sighting: Sighting, earlier: Sighting) -> bool:
    # Each sighting measures places by its own idea of a die's size, which differs after a restart.
    scale = earlier.edge / sighting.edge if earlier.edge and sighting.edge else 1.0
    places = (old.place for old in earlier.dice if die.face in (old.face, old.shows) and old.place)
    return any(math.dist((x * scale, y * scale), die.place or ()) < _SAME_PLACE for x, y in places)


def _rounded(side: float | None) -> float | None:
    return None if side is None else round(float(side), 1)
