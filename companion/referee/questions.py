"""The referee's questions and their one-tap answers, in plain words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.records.record import Held, Seen
from companion.records.sheet import Sheet
from companion.referee.readings import Reading, bank_refusal, banks, counts_expected
from companion.rules import Game, LegalKeep
from companion.rules._game import in_turn
from companion.rules._play import count_of_dice, faces

MOST_KEEPS = 4  # listed for each kind of reading; ten dice have dozens

Button = dict[str, Any]


@dataclass(frozen=True)
class Question:
    text: str
    answers: list[Button]
    seen: Seen | None = None
    add_die: bool = False


def button(label: str, kind: str, **fields: object) -> Button:
    return {"label": label, "action": {"type": kind, **fields}}


def name_of(game: Game, player: int | None = None) -> str:
    return game.players[game.player if player is None else player].name


def kept_words(keep: LegalKeep) -> str:
    return faces(keep.dice) + (" with the odd die" if keep.odd else "")


def reading_words(game: Game, reading: Reading) -> str:
    """What a reading says happened, such as "A kept 1 5 and banked 450; B rolled on"."""
    who, thrower = name_of(game), name_of(reading.game)
    kept = f"kept {kept_words(reading.keep)} and " if reading.keep else ""
    if reading.kind == "on":
        hot = reading.game.dice_to_roll == game.rules.dice
        return f"{who} {kept}threw {'hot dice' if hot else 'on'}"
    offer = reading.game.roll_on
    then = f"{thrower} rolled on {offer.points:,}" if offer and reading.kind == "roll_on" else ""
    then = then or (f"{thrower} won" if reading.kind == "won" else f"{thrower} started from 0")
    if not reading.moves:
        return then
    return (
        f"{who} {kept}banked {reading.banked:,}; {then}"
        if reading.banked
        else f"{who} scored nothing; {then}"
    )


def reading_buttons(game: Game, seen: Seen, found: Iterable[Reading]) -> list[Button]:
    kinds: dict[str, list[Reading]] = {}
    for reading in found:
        kinds.setdefault(reading.kind, []).append(reading)
    return [
        button(reading_words(game, reading), "reading", throw=seen.id, key=reading.key)
        for alike in kinds.values()
        for reading in alike[:MOST_KEEPS]
    ]


def no_throw(seen: Seen, label: str = "That was no throw") -> Button:
    return button(label, "no_throw", throw=seen.id)


def first_throw(sheet: Sheet, index: int | None, seen: Seen) -> tuple[Seen, int] | None:
    """If this throw, at line `index` or waiting, may be one die's second: the throw before, and its place."""
    _, before = next(sheet.throws(before=index), (None, None))
    if before and len(seen.dice) == 1 and seen.stayed:
        for place in range(len(before.dice)):
            others = before.dice[:place] + before.dice[place + 1 :]
            if sorted(die.read_as or 0 for die in others) == sorted(seen.stayed):
                return before, place
    return None


def cocked(sheet: Sheet, index: int | None, seen: Seen) -> list[Button]:
    """For a cocked die that the camera took for flat."""
    if (first := first_throw(sheet, index, seen)) is None:
        return []
    before, place = first
    return [button(f"The {before.faces[place]} was cocked, and thrown again", "thrown_again", throw=seen.id)]


def was_it_a_throw(seen: Seen) -> Question:
    answers = [button("Yes, it was thrown", "was_thrown", throw=seen.id), no_throw(seen)]
    return Question(f"Was {faces(seen.faces)} a throw?", answers, seen)


def which_face(seen: Seen, place: int) -> Question:
    die = seen.dice[place]
    if die.cocked:
        counts = button(f"It counts as a {die.value}", "set_face", throw=seen.id, die=place, value=die.value)
        answers = [counts, no_throw(seen, "We throw them all again")]
        return Question(
            f"The {die.value} looks cocked. Throw that die again, or does it count?", answers, seen
        )
    read = button(f"It is a {die.value}", "set_face", throw=seen.id, die=place, value=die.value)
    if not die.runner_up:
        other = button("It is not a die", "remove_die", throw=seen.id, die=place)
        return Question(f"Is the marked die really a {die.value}?", [read, other, no_throw(seen)], seen)
    other = button(f"It is a {die.runner_up}", "set_face", throw=seen.id, die=place, value=die.runner_up)
    text = f"Is the marked die a {die.value} or a {die.runner_up}?"
    return Question(text, [read, other, no_throw(seen)], seen)


def which_odd(seen: Seen) -> Question:
    if seen.odd is not None:
        answers = [button("It is not among these", "set_odd", throw=seen.id, die=None), no_throw(seen)]
        return Question("The odd die seems to be in this throw, but it was already kept.", answers, seen)
    places = {face: place for place, face in enumerate(seen.faces)}
    answers = [button(f"The {face}", "set_odd", throw=seen.id, die=places[face]) for face in sorted(places)]
    return Question("Which is the odd die?", [*answers, no_throw(seen)], seen)


def which_reading(game: Game, seen: Seen, text: str, found: Iterable[Reading]) -> Question:
    answers = [*reading_buttons(game, seen, found), no_throw(seen)]
    return Question(text, answers, seen, add_die=len(seen.dice) < game.rules.dice)


def whose_throw(sheet: Sheet, seen: Seen, due: int, suspect: int) -> Question:
    game = sheet.game
    answers = [
        button(f"{name_of(game, who)} threw", "thrower", throw=seen.id, player=who) for who in (due, suspect)
    ]
    # The usual cause is a roll-on that passed for the player before throwing on.
    start = sheet.turn_start(max(0, len(sheet.lines) - 1))
    for index, earlier in sheet.throws(reach=len(sheet.lines) - start):
        if not sheet.lines[index].certain and in_turn(sheet.games[index]):
            label = f"{name_of(game, due)} had rolled on with {faces(earlier.faces)}"
            answers.append(button(label, "thrower", throw=earlier.id, player=due))
    text = (
        f"That came from {name_of(game, suspect)}'s side, but it is {name_of(game, due)}'s turn. Who threw?"
    )
    return Question(text, [*answers, no_throw(seen)], seen)


def misfit(sheet: Sheet, seen: Seen) -> Question:
    """For a throw that fits nothing."""
    game, count, answers = sheet.game, len(seen.dice), []
    latest = sheet.latest_throw()
    if latest and len(latest[1].dice) == count:
        answers.append(no_throw(latest[1], f"It was a re-throw of {faces(latest[1].faces)}"))
    answers += cocked(sheet, None, seen)
    if latest and in_turn(game) and not game.thrown:
        answers.append(button("The tapped keep was wrong", "keep", throw=latest[1].id, dice=[]))
    if in_turn(game):
        banked = next((bank.points for bank in banks(game)), 0)
        answers.append(button(f"End {name_of(game)}'s turn with {banked:,}", "end_turn"))
    answers.append(no_throw(seen, "Ignore it"))
    return Question(_misfit_words(game, count), answers, seen, add_die=count < game.rules.dice)


def stand_or_void(held: Held, reason: str) -> Question:
    answers = [
        button(f"Let it stand as played: {held.as_played.points:,}", "settle", stands=True),
        button("Void it", "settle", stands=False),
    ]
    return Question(f"After that change, {held.name}'s turn no longer fits. {reason}", answers)


def _misfit_words(game: Game, count: int) -> str:
    who, thrown, full = name_of(game), count_of_dice(count), game.rules.dice
    if count > full:
        return f"I see {thrown}, but this game has {full}. Tap any that is not there."
    if count == full:
        return f"All {full} dice were thrown, but {who} could not bank. {bank_refusal(game)}"
    if game.thrown and count < game.dice_to_roll:
        return f"I see {thrown}, but no keep from {faces(game.thrown.dice)} leaves {count}. Is a die missing?"
    if not game.thrown and not game.turn_points and not game.players[game.player].open and count < full - 1:
        return f"I see {thrown}, but {who} is not down yet, so cannot roll on and must throw {full}."
    due = " or ".join(map(str, counts_expected(game)))
    missing = " Is a die missing?" if count + 1 in counts_expected(game) else ""
    return f"I see {thrown}, but expected {due}.{missing}"
