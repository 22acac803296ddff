"""What a question is made of, and answers that several share. Each states something that was a guess."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.referee import Ruling, Sheet, Tap, Turn, at_stake, is_legal, points_of
from companion.rules import Keep, Score
from companion.rules.internal import in_turn, name_of, turn_of
from companion.table.draft import sighting_in
from companion.table.taps import Story
from companion.table.views.shapes import Button
from companion.table.views.stories import button, led_to, seen_faces, story_button
from companion.words import say


@dataclass(frozen=True)
class Question:
    """In words, with the ways to answer it."""

    text: str
    answers: list[Button] = field(default_factory=list)
    add_die: bool = False
    missed_throw: bool = False  # one may be typed in before this one
    die: int | None = None  # the key of the die that it is about
    turn_line: int | None = None  # a line of the turn that it is about, if that is not the throw's own


def no_throw(throw: int, code: str = "answer.no_throw") -> Button:
    return button(say(code), "no_throw", throw=throw)


def as_it_stands(sheet: Sheet, index: int, label: str) -> Button:
    """The throw on line `index` came about just as the sheet has it."""
    game, moves = led_to(sheet, index)
    return story_button(game, sheet.lines[index].piece, moves, label)


def scored(sheet: Sheet, turn: Turn, points: int) -> Button:
    code = "answer.scored" if points else "answer.bust"
    label = say(code, name=name_of(sheet.game, turn.player), points=points)
    return button(label, "edit_score", turn=turn.id, points=points)


def likely_scores(sheet: Sheet, turn: Turn) -> list[Button]:
    """The points that the turn has, what its throws add up to, and nothing."""
    game = turn_of(sheet.games[turn.stop - 1], None)
    has = max(0, points_of(sheet, turn))
    candidates = [points for points in (has, at_stake(game)) if points and is_legal(game, Score(points))]
    if turn.ending:
        candidates.insert(0, has)
    return [scored(sheet, turn, points) for points in dict.fromkeys([*candidates, 0])]


def thrown_again(ruling: Ruling, index: int) -> list[Button]:
    """If the throw on line `index` is one die, and all the others of the throw before still lie there."""
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    before = next(sheet.throws(before=index), None)
    if before is None or len(seen_faces(line)) != 1:
        return []
    lying = {key for die in sighting_in(ruling, line.piece).dice for key in (die.key, die.earlier)}
    gone = [die for die in sheet.lines[before].dice if die.key not in lying]
    if len(gone) != 1 or gone[0].key is None or len(sheet.lines[before].dice) == 1:
        return []
    earlier = {"before": sheet.lines[before].piece, "die": gone[0].key}
    return [button(say("answer.cocked", face=gone[0].face), "thrown_again", throw=line.piece, **earlier)]


def causes_before(ruling: Ruling, index: int) -> Iterator[Button]:
    """For a count of dice that does not fit: the fault may lie with the throw or the tap before."""
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    start, faces = sheet.first_line(index), seen_faces(line)
    game = sheet.games[start]
    if start and sheet.lines[start - 1].rolls_on and len(faces) == game.rules.dice:
        story = Story(player=game.player, begins_turn=True).model_dump()
        yield button(say("story.fresh", name=name_of(game)), "thrower", throw=line.piece, story=story)
    before = next(sheet.throws(before=index), None)
    if before is None:
        return
    earlier = sheet.lines[before]
    came_just_before = before == start - 1 and earlier.move is not None and earlier.fault is None
    is_alike = len(earlier.dice) == len(faces) and sorted(earlier.faces) != sorted(faces)
    if came_just_before and is_alike and not _was_tapped_for_another(ruling, index, before):
        yield button(say("answer.rethrow", dice=seen_faces(earlier)), "no_throw", throw=earlier.piece)
    yield from thrown_again(ruling, index)
    keep = ruling.pieces[sheet.lines[start - 1].piece]
    if isinstance(keep, Tap) and isinstance(keep.move, Keep) and in_turn(game):
        keeps = sheet.games[before + 1].keeps
        if any(len(earlier.dice) - len(other.dice) == len(faces) % game.rules.dice for other in keeps):
            yield button(say("answer.wrong_keep"), "keep", throw=earlier.piece, dice=[])


def _was_tapped_for_another(ruling: Ruling, index: int, before: int) -> bool:
    """Whether players have said that the turn of line `index` was not that of the thrower before."""
    turn = ruling.sheet.turn_at(index)
    stated = {ruling.pieces[piece].by for piece in turn.pieces} - {None}
    return bool(stated) and turn.player != ruling.sheet.turn_at(before).player
