"""Which question the table asks, and all that the page shows with it. No question stops play."""

import zlib

from companion.referee import GUESSED, HINDSIGHT, Doubt, Mark, Ruling, Sheet
from companion.rules.internal import name_of
from companion.table.views.answers import Question, likely_scores
from companion.table.views.doubt_questions import doubt_question, seen_throw
from companion.table.views.fault_questions import fault_question
from companion.table.views.shapes import QuestionView
from companion.table.views.throws import loose_throw, throw_view
from companion.words import say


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
    return _view(ruling, line.piece, fault_question(ruling, mark, index), index, game)


def _view(ruling: Ruling, subject: int, question: Question, index: int | None, game: int) -> QuestionView:
    """`subject` is the id of the throw or turn that it is about, and `index` the line of that throw."""
    before = None if index is None else next(ruling.sheet.throws(before=index), None)
    return {
        # An answer may leave the same fault in another form. That is a new question, and is spoken again.
        "id": f"{subject}-{zlib.crc32(question.text.encode()):x}",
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
    question = Question(text, likely_scores(sheet, turn), turn_line=mark.line)
    throws = [throw_view(ruling, index) for index in range(turn.start, turn.stop) if sheet.lines[index].dice]
    view = _view(ruling, turn.id, question, None, game)
    return view | {"turn": turn.id, "turn_throws": throws}


def _doubt_view(ruling: Ruling, doubt: Doubt, game: int) -> QuestionView:
    index = ruling.sheet.line_of(doubt.piece)
    view = _view(ruling, doubt.piece, doubt_question(ruling.sheet, doubt), index, game)
    if index is None:  # the best account takes it for no throw, so a rival's dice are shown
        rivals = (seen_throw(option) for option in doubt.options)
        view["throw"] = loose_throw(ruling, next(line for line in rivals if line))
    return view
