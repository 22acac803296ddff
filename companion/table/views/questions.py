"""The referee's faults and doubts as questions. None of them stops play."""

import zlib
from dataclasses import dataclass, field

from companion.referee import (
    GUESSED,
    HINDSIGHT,
    Doubt,
    Line,
    Mark,
    Ruling,
    Sheet,
    bank_refusal,
    counts_expected,
)
from companion.rules import Game, Roll
from companion.rules.internal import in_turn, name_of
from companion.table.draft import sighting_in
from companion.table.views.answers import as_it_stands, causes_before, likely_scores, no_throw, scored
from companion.table.views.shapes import Button, QuestionView, ThrowView
from companion.table.views.stories import button, seen_faces, story_button, story_of
from companion.table.views.throws import loose_throw, throw_view
from companion.text import joined, listed
from companion.words import say

_MAY_BE_THROWN = 0.1


@dataclass(frozen=True)
class _Question:
    text: str
    answers: list[Button] = field(default_factory=list)
    add_die: bool = False
    missed_throw: bool = False  # one may be typed in before this one
    die: int | None = None  # the key of the die that it is about
    turn_line: int | None = None  # a line of the turn that it is about, if that is not the throw's own


def open_question(ruling: Ruling, game: int) -> QuestionView | None:
    """What the table asks now. A fault is asked about for a round or so and then only marked, but a turn that
    does not fit, or a guess that stands in the way of a win, until it is answered."""
    lines = ruling.sheet.lines
    if turn := ruling.guess_behind_the_win:
        guesses = [mark for mark in ruling.marks if mark.fault in GUESSED and mark.line < turn.stop]
        return question_about(ruling, guesses[-1], game)
    first_marks = {lines[mark.line].piece: mark for mark in reversed(ruling.marks) if mark.fault != "doubted"}
    for piece in reversed(ruling.evidence[-HINDSIGHT:]):
        if piece.id in first_marks and first_marks[piece.id].fault != "unfit":
            return question_about(ruling, first_marks[piece.id], game)
        if ruling.doubt and ruling.doubt.piece == piece.id:
            return _doubt_view(ruling, ruling.doubt, game)
    unfit = next((mark for mark in ruling.marks if mark.fault == "unfit"), None)
    return None if unfit is None else question_about(ruling, unfit, game)


def question_about(ruling: Ruling, mark: Mark, game: int) -> QuestionView:
    sheet, line = ruling.sheet, ruling.sheet.lines[mark.line]
    if mark.fault == "unfit":
        return _unfit_view(ruling, mark, game)
    index = next(
        n for n in range(mark.line, len(sheet.lines)) if sheet.lines[n].dice and not sheet.lines[n].inferred
    )
    question = _about_a_throw(ruling, mark, index)
    # An answer may leave the same fault in another form, which is a new question and is spoken again.
    key = f"{line.piece} {mark.fault} {zlib.crc32(question.text.encode()):x}"
    return _view(ruling, key, question, index, game)


def _view(ruling: Ruling, key: str, question: _Question, index: int | None, game: int) -> QuestionView:
    before = None if index is None else next(ruling.sheet.throws(before=index), None)
    return {
        "id": key,
        "text": question.text,
        "about": _which_turn(ruling.sheet, index if question.turn_line is None else question.turn_line),
        "throw": None if index is None else throw_view(ruling, index),
        "before": None if before is None else throw_view(ruling, before),
        "die": question.die,
        "answers": [answer | {"action": answer["action"] | {"game": game}} for answer in question.answers],
        "add_die": question.add_die,
        "missed_throw": question.missed_throw,
        "turn": None,
        "turn_throws": [],
    }


def _which_turn(sheet: Sheet, index: int | None) -> str:
    """Such as "A, turn 3". With no line, it is the turn under way."""
    start = sheet.turn_start(len(sheet.lines) if index is None else index)
    turn = next(sheet.turns(start), None)
    player = sheet.games[start].player if turn is None else turn.player
    earlier = sum(sheet.before(line).player == player for line in range(start) if sheet.ending(line))
    return say("ask.about", name=name_of(sheet.game, player), number=earlier + 1)


def _unfit_view(ruling: Ruling, mark: Mark, game: int) -> QuestionView:
    sheet = ruling.sheet
    turn = sheet.turn_at(mark.line)
    text = say("ask.unfit", name=name_of(sheet.game, turn.player))
    question = _Question(text, likely_scores(sheet, turn), turn_line=mark.line)
    throws = [throw_view(ruling, index) for index in range(turn.start, turn.stop) if sheet.lines[index].dice]
    view = _view(ruling, f"{turn.id} unfit", question, None, game)
    return view | {"turn": turn.id, "turn_throws": throws}


def _about_a_throw(ruling: Ruling, mark: Mark, index: int) -> _Question:
    """`index` is the line of the throw that was seen, which for a missed one comes after the mark."""
    match mark.fault:
        case "unseen_die" | "missed_throw":
            return _stand_in(ruling, mark, index)
        case "small_bank" | "unread_throw":
            return _maybe_missed(ruling.sheet, mark, index)
        case "no_bank":
            return _no_bank(ruling, index)
        case "out_of_turn":
            return _out_of_turn(ruling.sheet, index)
        case "extra_die":
            return _extra_die(ruling, index)
        case "cocked":
            return _cocked(ruling, ruling.sheet.lines[index])
        case "odd_die":
            return _odd_die(ruling.sheet.lines[index])
        case "doubted":
            return _doubted(ruling.sheet, index)
    return _misfit(ruling, index)


def _stand_in(ruling: Ruling, mark: Mark, index: int) -> _Question:
    """Too few dice may mean one on the floor or a whole throw unseen, so both can always be put right."""
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    faces, turn = seen_faces(line), sheet.turn_at(mark.line)
    answers = [*causes_before(ruling, index), no_throw(line.piece)]
    if turn.ending and turn.ending != "win":
        answers.append(scored(sheet, turn, max(0, turn.points)))
    if mark.fault == "unseen_die":
        text = say("ask.unseen_die", seen=len(faces), due=len(line.dice))
    else:
        text = say("ask.missed_throw", dice=faces)
    has_room = len(faces) < sheet.game.rules.dice
    return _Question(text, answers, add_die=has_room, missed_throw=True, turn_line=mark.line)


def _maybe_missed(sheet: Sheet, mark: Mark, index: int) -> _Question:
    line = sheet.lines[index]
    banked = index > sheet.first_line(index) and sheet.ending(index - 1) == "bank"
    if not banked:
        answers = [as_it_stands(sheet, index, say("answer.nothing_missed"))]
        return _Question(say("ask.unread_throw", dice=seen_faces(line)), answers, missed_throw=True)
    turn = sheet.turn_at(index - 1)
    values = {"name": name_of(sheet.game, turn.player), "points": turn.points}
    answers = [as_it_stands(sheet, index, say("answer.banked", **values)), scored(sheet, turn, 0)]
    code = "ask.small_bank" if mark.fault == "small_bank" else "ask.unread_bank"
    return _Question(say(code, **values), answers, missed_throw=True, turn_line=index - 1)


def _no_bank(ruling: Ruling, index: int) -> _Question:
    sheet = ruling.sheet
    game = sheet.games[sheet.first_line(index)]
    nothing = as_it_stands(sheet, index, say("answer.bust", name=name_of(game)))
    answers = [nothing, *causes_before(ruling, index), no_throw(sheet.lines[index].piece)]
    text = say("ask.no_bank", name=name_of(game), why=bank_refusal(game))
    return _Question(text, answers, missed_throw=True, turn_line=index - 1)


def _out_of_turn(sheet: Sheet, index: int) -> _Question:
    throw, game = sheet.lines[index].piece, sheet.games[index]
    thrower, due = sheet.before(index).player, game.player
    answers = [
        button(say("answer.thrower", name=name_of(game, who)), "thrower", throw=throw, player=who)
        for who in (thrower, due)
    ]
    text = say("ask.out_of_turn", name=name_of(game, thrower), due=name_of(game, due))
    return _Question(text, [*answers, no_throw(throw)], missed_throw=True)


def _extra_die(ruling: Ruling, index: int) -> _Question:
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    faces, taken = seen_faces(line), [die.key for die in line.dice if die.key is not None]
    in_view = sighting_in(ruling, line.piece).dice
    others = [
        die for die in in_view if die.key not in taken and die.thrown > _MAY_BE_THROWN and die.stated is None
    ]
    answers = [button(say("answer.right"), "was_thrown", throw=line.piece, dice=taken)]
    for face, key in sorted({die.face: die.key for die in others}.items()):
        label = say("answer.thrown_too", face=face)
        answers.append(button(label, "was_thrown", throw=line.piece, dice=[*taken, key]))
    text = say("ask.extra_die", name=name_of(sheet.before(index)), dice=faces)
    return _Question(text, [*answers, no_throw(line.piece)])


def _cocked(ruling: Ruling, line: Line) -> _Question:
    thrown = {die.key for die in line.dice}
    dice = sighting_in(ruling, line.piece).dice
    die = next(die for die in dice if die.key in thrown and die.cocked and not die.stated)
    counts = button(
        say("answer.counts", face=die.face), "set_face", throw=line.piece, die=die.key, value=die.face
    )
    answers = [counts, no_throw(line.piece, "answer.all_again")]
    return _Question(say("ask.cocked", face=die.face), answers, die=die.key)


def _odd_die(line: Line) -> _Question:
    if not any(die.odd for die in line.dice):
        not_among = button(say("answer.not_among"), "set_odd", throw=line.piece, die=None)
        return _Question(say("ask.odd_die_kept"), [not_among, no_throw(line.piece)])
    keys = {die.face: die.key for die in line.dice if die.key is not None}
    answers = [
        button(say("answer.odd_die", face=face), "set_odd", throw=line.piece, die=key)
        for face, key in sorted(keys.items())
    ]
    return _Question(say("ask.odd_die"), [*answers, no_throw(line.piece)])


def _doubted(sheet: Sheet, index: int) -> _Question:
    line = sheet.lines[index]
    answers = [button(say("answer.right"), "was_thrown", throw=line.piece), no_throw(line.piece)]
    return _Question(say("ask.doubted", dice=seen_faces(line)), answers)


def _misfit(ruling: Ruling, index: int) -> _Question:
    game, line = ruling.sheet.games[index], ruling.sheet.lines[index]
    sighting = sighting_in(ruling, line.piece)
    seen, most, ignore = len(line.dice), game.rules.dice, no_throw(line.piece, "answer.ignore")
    is_latest = index == len(ruling.sheet.lines) - 1
    if is_latest and in_turn(game) and seen == most and game.next_player in sighting.not_by:
        text = say("ask.computer_next", name=name_of(game), next=name_of(game, game.next_player))
        return _Question(text, [ignore, button(say("answer.end_turn"), "end_turn")])
    if seen > most:
        keys = {die.face: die.key for die in line.dice}
        answers = [
            button(say("answer.not_there", face=face), "remove_die", throw=line.piece, die=key)
            for face, key in sorted(keys.items())
        ]
        return _Question(say("ask.too_many", seen=seen, most=most), [*answers, ignore])
    causes = list(causes_before(ruling, index))
    if seen in counts_expected(game) and not causes and not sighting.is_throw:
        answers = [button(say("answer.was_thrown"), "was_thrown", throw=line.piece), ignore]
        return _Question(say("ask.was_thrown", dice=line.faces), answers)
    if seen in counts_expected(game):
        return _Question(say("ask.no_place", dice=line.faces), [*causes, ignore], missed_throw=True)
    code = "ask.misfit" if in_turn(game) or game.players[game.player].open else "ask.not_down"
    text = say(code, seen=seen, name=name_of(game), due=listed(counts_expected(game), "or"))
    return _Question(text, [*causes, ignore], add_die=seen < most, missed_throw=True)


# Doubts.


def _doubt_view(ruling: Ruling, doubt: Doubt, game: int) -> QuestionView:
    index = ruling.sheet.line_of(doubt.piece)
    throws = [_seen_throw(option) for option in doubt.options]
    counted = [line for line in throws if line and isinstance(line.move, Roll)]
    if index is None or len(counted) < len(throws):
        line = next(filter(None, throws))
        answers = [button(say("answer.was_thrown"), "was_thrown", throw=doubt.piece), no_throw(doubt.piece)]
        question = _Question(say("ask.was_thrown", dice=seen_faces(line)), answers)
        view = _view(ruling, f"{doubt.piece} thrown", question, index, game)
        thrown: ThrowView = view["throw"] or loose_throw(ruling, line)
        return view | {"throw": thrown}
    before = ruling.sheet.games[ruling.sheet.first_line(index)]
    ours, theirs = counted[:2]
    if _seen_keys(ours) == _seen_keys(theirs) and seen_faces(ours) != seen_faces(theirs):
        question = _which_face(ours, theirs)
    elif sorted(seen_faces(ours)) != sorted(seen_faces(theirs)):
        question = _which_dice(before, doubt, counted)
    else:
        question = _which_story(before, doubt, ours)
    return _view(ruling, f"{doubt.piece} doubt {question.die or ''}".strip(), question, index, game)


def _seen_throw(lines: tuple[Line, ...]) -> Line | None:
    return next((line for line in lines if line.dice and not line.inferred), None)


def _seen_keys(line: Line) -> list[int]:
    return [die.key for die in line.dice if die.key is not None]


def _which_face(ours: Line, theirs: Line) -> _Question:
    pairs = zip(ours.dice, theirs.dice, strict=False)
    one, other = next(pair for pair in pairs if pair[0].face != pair[1].face)
    answers = [
        button(say("answer.face", face=die.face), "set_face", throw=ours.piece, die=die.key, value=die.face)
        for die in (one, other)
    ]
    text = say("ask.face", face=one.face, other=other.face)
    return _Question(text, [*answers, no_throw(ours.piece)], die=one.key)


def _which_dice(game: Game, doubt: Doubt, throws: list[Line]) -> _Question:
    """Each answer names the dice and tells the story that goes with them, since it decides that too."""
    answers: dict[tuple[int, ...], Button] = {}
    for option, line in zip(doubt.options, throws, strict=True):
        moves = [each.move for each in option if each.move]
        label = say("answer.dice_and_story", dice=seen_faces(line), story=story_of(game, moves))
        answer = story_button(game, doubt.piece, moves, label)
        if any(each.fault == "missed_throw" for each in option):
            answer = button(label, "was_thrown", throw=doubt.piece)
        answer["action"]["dice"] = _seen_keys(line)
        answers.setdefault(tuple(sorted(_seen_keys(line))), answer)
    sentences = [say("ask.dice")]
    if len({line.move and line.move.player for line in throws}) > 1 and in_turn(game):
        sentences.append(say("ask.decides_bank", name=name_of(game)))
    return _Question(joined(sentences), [*answers.values(), no_throw(doubt.piece)])


def _which_story(game: Game, doubt: Doubt, line: Line) -> _Question:
    """A story with a missed throw in it is answered by typing that throw."""
    whole = [option for option in doubt.options if not any(each.fault == "missed_throw" for each in option)]
    stories = ([each.move for each in option if each.move] for option in whole)
    buttons = (story_button(game, doubt.piece, moves) for moves in stories)
    answers = list({str(answer["action"]): answer for answer in buttons}.values())
    told = [answer["action"]["story"] for answer in answers]
    throwers = {(story["begins_turn"], story["player"]) for story in told}
    if len(throwers) == 1 and in_turn(game) and len(answers) > 1:
        code = "ask.keep"
    elif throwers == {(False, game.player), (True, game.next_player)}:
        code = "ask.hot_dice" if len(line.dice) == game.rules.dice else "ask.roll_on"
    else:
        code = "ask.story"
    text = say(code, name=name_of(game), other=name_of(game, game.next_player), dice=seen_faces(line))
    return _Question(
        text,
        [*answers, no_throw(doubt.piece)],
        add_die=len(seen_faces(line)) < game.rules.dice,
        missed_throw=len(whole) < len(doubt.options),
    )
