"""What a throw means, or what to ask about it."""

from dataclasses import dataclass, replace
from itertools import combinations

from companion.records.record import Seen, Why
from companion.records.sheet import Sheet
from companion.referee import questions as ask
from companion.referee import signals
from companion.referee.questions import Question, name_of
from companion.referee.readings import Reading, banks, readings, readings_by
from companion.rules import Game, legal_keeps
from companion.rules._game import in_turn
from companion.rules._play import count_of_dice, faces
from companion.rules._scoring import wins_outright


@dataclass(frozen=True)
class Ruling:
    reading: Reading
    why: Why = "guessed"
    certain: bool = False


def rule(sheet: Sheet, seen: Seen, use_sides: bool) -> Ruling | Question:
    game, count = sheet.game, len(seen.dice)
    if not seen.sure:
        return ask.was_it_a_throw(seen)
    by_count = readings(game, count) if seen.by is None else readings_by(game, count, seen.by)
    if (place := _doubt_that_matters(game, seen, fits=bool(by_count))) is not None:
        return ask.which_face(seen, place)
    if not by_count:
        return ask.misfit(sheet, seen)
    found = with_odd_die(by_count, seen)
    if not found:
        return ask.which_odd(seen)
    if told := next((reading for reading in found if reading.key == seen.told), None):
        return Ruling(told, "seen", certain=True)
    known = signals.seats(sheet) if use_sides and seen.by is None and seen.side is not None else {}
    if not in_turn(game):
        return _turn_start(sheet, seen, found[0], known)
    if count == game.rules.dice:
        return _all_dice(sheet, seen, found, known)
    return _fewer_dice(sheet, seen, found, known)


def with_odd_die(found: list[Reading], seen: Seen) -> list[Reading]:
    return [
        reading for reading in found if reading.kind == "won" or reading.has_odd == (seen.odd is not None)
    ]


def _doubt_that_matters(game: Game, seen: Seen, fits: bool) -> int | None:
    """A cocked die, or a doubtful one whose other plausible reading would change what may be kept."""

    def outcome(throw: Seen) -> object:
        shown = game.rules, throw.faces, throw.odd_face
        return legal_keeps(*shown), wins_outright(*shown)

    for place, die in enumerate(seen.dice):
        if die.sure:
            continue
        if die.cocked:
            matters = fits
        elif die.runner_up:
            other = seen.with_die(place, replace(die, value=die.runner_up))
            matters = fits and outcome(other) != outcome(seen)
        else:  # it may be no die at all
            scores = any(
                die.value in keep.dice for keep in legal_keeps(game.rules, seen.faces, seen.odd_face)
            )
            matters = (fits and scores) or bool(readings(game, len(seen.dice) - 1))
        if matters:
            return place
    return None


def _turn_start(
    sheet: Sheet, seen: Seen, reading: Reading, known: dict[int, signals.Seat]
) -> Ruling | Question:
    due = reading.thrower
    suspect = signals.out_of_turn(known, seen.side, due)
    if suspect is not None:
        return ask.whose_throw(sheet, seen, due, suspect)
    return Ruling(reading, certain=True)


def _all_dice(
    sheet: Sheet, seen: Seen, found: list[Reading], known: dict[int, signals.Seat]
) -> Ruling | Question:
    """Hot dice, or a bank and the next player's turn."""
    game = sheet.game
    hot = next((reading for reading in found if reading.kind == "on"), None)
    bank = next((reading for reading in found if reading.kind != "on"), None)
    if hot is None or bank is None:
        return Ruling(hot, certain=True) if hot else _turn_start(sheet, seen, found[0], known)
    side = signals.side_vote(known, seen.side, game.player, game.next_player)
    wins = bank.game.players[game.player].total >= game.rules.target
    tempting = wins or hot.game.can_bank or bank.banked > hot.game.turn_points
    if side == "next" and tempting:
        return Ruling(bank)
    if (side == "same" and not wins) or (side is None and not tempting):
        return Ruling(hot)
    return ask.which_reading(game, seen, f"Did {name_of(game)} throw hot dice, or bank?", found)


def _fewer_dice(
    sheet: Sheet, seen: Seen, found: list[Reading], known: dict[int, signals.Seat]
) -> Ruling | Question:
    """Throwing on, or a bank and the next player's roll-on: they look alike in one picture."""
    game, count = sheet.game, len(seen.dice)
    on = [reading for reading in found if reading.kind == "on"]
    rolled_on = [reading for reading in found if reading.kind == "roll_on"]
    if not on:
        return _by_what_stayed(sheet, seen, rolled_on, certain=True)
    who, following = name_of(game), name_of(game, game.next_player)
    cleared = signals.cleared_vote(sheet, seen) if seen.by is None else None
    side = signals.side_vote(known, seen.side, game.player, game.next_player)
    votes, best = {cleared, side} - {None}, next(banks(game), None)
    is_next = "next" in votes and "same" not in votes
    # Few bank less than they could, so one die short is more likely a fresh turn with a die on the floor.
    poor_bank = best is not None and (not rolled_on or rolled_on[0].banked < best.points)
    if is_next and poor_bank and count == game.rules.dice - 1:
        text = f"That looks like {following}'s throw, but I see only {count_of_dice(count)}. Is one missing?"
        return ask.which_reading(game, seen, text, found)
    if rolled_on and is_next:
        return _by_what_stayed(sheet, seen, rolled_on, certain=False)
    if rolled_on and ("next" in votes or votes == {"weak"}):
        return ask.which_reading(game, seen, f"Did {who} throw on, or did {following} roll on?", found)
    return _by_what_stayed(sheet, seen, on, certain=not rolled_on)


def _by_what_stayed(sheet: Sheet, seen: Seen, found: list[Reading], certain: bool) -> Ruling | Question:
    """The keep that was tapped, else the one seen to stay or to be lifted out, else the best of its size."""
    game, watched = sheet.game, seen.stayed or seen.lifted
    stayed = _as_corrected(sheet, watched) if game.thrown and watched else []
    if not stayed:
        return Ruling(found[0], certain=certain)
    if match := next((reading for reading in found if reading.keep and reading.keep.dice in stayed), None):
        return Ruling(match, "seen", certain)
    lying, due = faces(stayed[0]), game.dice_to_roll - len(watched)
    if seen.lifted:  # they may be just the first of two grabs
        if due != len(seen.dice) + 1 or all(keep.dice != stayed[0] for keep in game.keeps):
            return Ruling(found[0], certain=certain)
        text = (
            f"{name_of(game)} lifted out {lying}, so I expected {due}, but I see {due - 1}. Is a die missing?"
        )
    elif due == len(seen.dice):
        text = f"{lying} stayed in the tray, which cannot be kept. What did {name_of(game)} keep?"
    else:
        missing = " Is a die missing?" if due > len(seen.dice) else ""
        text = f"{lying} stayed in the tray, so I expected {due}, but I see {len(seen.dice)}.{missing}"
    return ask.which_reading(game, seen, text, found)


def _as_corrected(sheet: Sheet, read: tuple[int, ...]) -> list[tuple[int, ...]]:
    """What the kept dice may show, allowing for corrections since the camera read them.

    A die that was added by hand, such as one on the floor, may be kept without being seen to stay.
    """
    _, before = next(sheet.throws())
    stayed = sorted(read)
    return [
        tuple(sorted(die.value for die in dice))
        for size in range(len(stayed), len(before.dice))
        for dice in combinations(before.dice, size)
        if sorted(die.read_as for die in dice if die.read_as) == stayed
    ]
