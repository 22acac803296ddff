"""The referee's faults and doubts as questions, with answers of one tap. None of them stops play."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.referee import HINDSIGHT, Doubt, Line, Ruling, Tap, bank_refusal, counts_expected
from companion.rules import Game, Roll
from companion.rules.internal import in_turn, name_of
from companion.table.draft import sighting_in
from companion.table.views.shapes import Button, QuestionView
from companion.table.views.stories import button, led_to, seen_faces, story_button
from companion.table.views.throws import loose_throw, throw_view
from companion.text import listed
from companion.words import say

_UNTIL_ANSWERED = ("held", "waiting")  # the others are asked for a round or so, and then only marked


@dataclass(frozen=True)
class _Question:
    text: str
    answers: list[Button] = field(default_factory=list)
    add_die: bool = False
    missed_throw: bool = False  # one may be typed in before this one


def marked_lines(ruling: Ruling) -> list[int]:
    """The lines that do not fit and that players have not yet spoken of, one for each piece of evidence."""
    accepted = {piece.id for piece in ruling.evidence if piece.accepted}
    marked = {
        line.piece: index
        for index, line in reversed(list(enumerate(ruling.sheet.lines)))
        if line.fault not in (None, "after_the_end") and (line.piece not in accepted or line.fault == "held")
    }
    return sorted(marked.values())


def open_question(ruling: Ruling, game: int) -> QuestionView | None:
    """What the table asks now: about the latest evidence in doubt, or else about a repair."""
    lines, marked = ruling.sheet.lines, marked_lines(ruling)
    recent = {lines[index].piece: index for index in marked if lines[index].fault not in _UNTIL_ANSWERED}
    for piece in reversed(ruling.evidence[-HINDSIGHT:]):
        if piece.id in recent:
            return question_about(ruling, recent[piece.id], game)
        if ruling.doubt and ruling.doubt.piece == piece.id:
            return _doubt_view(ruling, ruling.doubt, game)
    index = next((index for index in marked if lines[index].fault in _UNTIL_ANSWERED), None)
    return None if index is None else question_about(ruling, index, game)


def question_about(ruling: Ruling, index: int, game: int) -> QuestionView:
    line = ruling.sheet.lines[index]
    own = None if line.fault in _UNTIL_ANSWERED else ruling.sheet.line_of(line.piece)
    question = _about_a_turn(ruling, index) if own is None else _about_a_throw(ruling, index, own)
    return _view(ruling, f"{line.piece} {line.fault}", question, own, game)


def thrown_again(ruling: Ruling, index: int) -> list[Button]:
    """If the throw on line `index` is one die, and all the others of the throw before still lie there."""
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    before = next(sheet.throws(before=index), None)
    if before is None or len(seen_faces(line)) != 1:
        return []
    lying = {key for die in sighting_in(ruling.evidence, line.piece).dice for key in (die.key, die.earlier)}
    gone = [die for die in sheet.lines[before].dice if die.key not in lying]
    if len(gone) != 1 or gone[0].key is None or len(sheet.lines[before].dice) == 1:
        return []
    earlier = {"before": sheet.lines[before].piece, "die": gone[0].key}
    return [button(say("answer.cocked", face=gone[0].face), "thrown_again", throw=line.piece, **earlier)]


def no_throw(throw: int, code: str = "answer.no_throw") -> Button:
    return button(say(code), "no_throw", throw=throw)


def _view(ruling: Ruling, key: str, question: _Question, index: int | None, game: int) -> QuestionView:
    before = None if index is None else next(ruling.sheet.throws(before=index), None)
    return {
        "id": key,
        "text": question.text,
        "throw": None if index is None else throw_view(ruling, index),
        "before": None if before is None else throw_view(ruling, before),
        "answers": [answer | {"action": answer["action"] | {"game": game}} for answer in question.answers],
        "add_die": question.add_die,
        "missed_throw": question.missed_throw,
    }


def _about_a_turn(ruling: Ruling, index: int) -> _Question:
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    if line.fault == "waiting":
        return _Question(say("ask.waiting"), [_accept(line, "answer.count_them")])
    if line.fault == "no_bank":
        return _no_bank(sheet.games[index], line, [])
    turn = next(sheet.turns(sheet.turn_start(index)))
    stand = button(say("answer.stand", points=turn.points), "settle", turn=line.piece, stands=True)
    void = button(say("answer.void"), "settle", turn=line.piece, stands=False)
    return _Question(
        say("ask.held", name=name_of(sheet.game, turn.player)), [stand] * (turn.points > 0) + [void]
    )


def _about_a_throw(ruling: Ruling, marked: int, index: int) -> _Question:
    sheet, line = ruling.sheet, ruling.sheet.lines[index]
    game, thrower, throw = sheet.games[sheet.first_line(index)], sheet.before(index), line.piece
    faces, dice = seen_faces(line), {die.key: die for die in sighting_in(ruling.evidence, throw).dice}
    match sheet.lines[marked].fault:
        case "unseen_die":
            text = say("ask.unseen_die", seen=len(faces), due=len(line.dice))
            answers = [*_other_causes(ruling, index), no_throw(throw), _accept(line, "answer.leave")]
            return _Question(text, answers, add_die=True)
        case "missed_throw":
            answers = [*_other_causes(ruling, index), no_throw(throw), _accept(line, "answer.leave")]
            return _Question(say("ask.missed_throw", dice=faces), answers, missed_throw=True)
        case "small_bank":
            return _small_bank(ruling, index)
        case "no_bank":
            return _no_bank(game, line, [*_other_causes(ruling, index), no_throw(throw)])
        case "out_of_turn":
            due = sheet.games[index].player
            answers = [
                button(say("answer.thrower", name=name_of(game, who)), "thrower", throw=throw, player=who)
                for who in (thrower.player, due)
            ]
            text = say("ask.out_of_turn", name=name_of(thrower), due=name_of(game, due))
            return _Question(text, [*answers, no_throw(throw)], missed_throw=True)
        case "extra_die":
            taken = {die.key for die in line.dice}
            others = {die.face: die.key for die in dice.values() if die.key not in taken and die.thrown > 0.1}
            answers = [
                _set_face("answer.thrown_too", throw, key, face) for face, key in sorted(others.items())
            ]
            text = say("ask.extra_die", name=name_of(thrower), dice=faces)
            return _Question(text, [_accept(line, "answer.right"), *answers, no_throw(throw)])
        case "cocked":
            die = next(dice[each.key] for each in line.dice if each.key is not None and dice[each.key].cocked)
            counts = _set_face("answer.counts", throw, die.key, die.face)
            return _Question(say("ask.cocked", face=die.face), [counts, no_throw(throw, "answer.all_again")])
        case "odd_die":
            return _odd_die(line)
    return _misfit(ruling, index)


def _small_bank(ruling: Ruling, index: int) -> _Question:
    sheet = ruling.sheet
    turn = next(sheet.turns(sheet.turn_start(index - 1)))
    values = {"name": name_of(sheet.game, turn.player), "points": turn.points}
    banked = button(say("answer.banked", **values), "accept", piece=sheet.lines[index].piece)
    bust = button(say("answer.bust", **values), "edit_score", turn=turn.pieces[0], points=0)
    return _Question(say("ask.small_bank", **values), [banked, bust], missed_throw=True)


def _no_bank(game: Game, line: Line, others: list[Button]) -> _Question:
    nothing = button(say("answer.bust", name=name_of(game)), "accept", piece=line.piece)
    text = say("ask.no_bank", name=name_of(game), why=bank_refusal(game))
    return _Question(text, [nothing, *others], missed_throw=bool(line.dice))


def _odd_die(line: Line) -> _Question:
    if not any(die.odd for die in line.dice):
        return _Question(say("ask.odd_die_kept"), [_accept(line, "answer.not_among"), no_throw(line.piece)])
    keys = {die.face: die.key for die in line.dice if die.key is not None}
    answers = [
        button(say("answer.odd_die", face=face), "set_odd", throw=line.piece, die=key)
        for face, key in sorted(keys.items())
    ]
    return _Question(say("ask.odd_die"), [*answers, no_throw(line.piece)])


def _misfit(ruling: Ruling, index: int) -> _Question:
    game, line = ruling.sheet.games[index], ruling.sheet.lines[index]
    seen, most, ignore = len(line.dice), game.rules.dice, no_throw(line.piece, "answer.ignore")
    if in_turn(game) and seen == most and game.next_player in sighting_in(ruling.evidence, line.piece).not_by:
        text = say("ask.computer_next", name=name_of(game), next=name_of(game, game.next_player))
        return _Question(text, [ignore, button(say("answer.end_turn"), "end_turn")])
    if seen > most:
        keys = {die.face: die.key for die in line.dice}
        answers = [
            button(say("answer.not_there", face=face), "remove_die", throw=line.piece, die=key)
            for face, key in sorted(keys.items())
        ]
        return _Question(say("ask.too_many", seen=seen, most=most), [*answers, ignore])
    if seen in counts_expected(game):  # it is what came after that does not fit
        answers = [button(say("answer.was_thrown"), "was_thrown", throw=line.piece), ignore]
        return _Question(say("ask.was_thrown", dice=line.faces), answers)
    code = "ask.misfit" if in_turn(game) or game.players[game.player].open else "ask.not_down"
    text = say(code, seen=seen, name=name_of(game), due=listed(counts_expected(game), "or"))
    return _Question(text, [*_other_causes(ruling, index), ignore], add_die=seen < most, missed_throw=True)


def _other_causes(ruling: Ruling, index: int) -> Iterator[Button]:
    """For a count that does not fit: the fault may lie with the throw before."""
    sheet = ruling.sheet
    if (before := next(sheet.throws(before=index), None)) is None:
        return
    earlier = sheet.lines[before]
    if len(earlier.dice) == len(seen_faces(sheet.lines[index])):
        yield button(say("answer.rethrow", dice=seen_faces(earlier)), "no_throw", throw=earlier.piece)
    yield from thrown_again(ruling, index)
    if earlier.move and any(isinstance(tap, Tap) and tap.throw == earlier.piece for tap in ruling.evidence):
        yield button(say("answer.wrong_keep"), "keep", throw=earlier.piece, dice=[])


def _doubt_view(ruling: Ruling, doubt: Doubt, game: int) -> QuestionView:
    throws = [
        next((line for line in lines if line.dice and not line.inferred), None) for lines in doubt.options
    ]
    counted = [line for line in throws if line and isinstance(line.move, Roll)]
    index, key = ruling.sheet.line_of(doubt.piece), f"{doubt.piece} doubt"
    if index is None or len(counted) < len(throws):
        line = next(filter(None, throws))
        answers = [button(say("answer.was_thrown"), "was_thrown", throw=doubt.piece), no_throw(doubt.piece)]
        view = _view(
            ruling, key, _Question(say("ask.was_thrown", dice=seen_faces(line)), answers), index, game
        )
        return view | {"throw": view["throw"] or loose_throw(ruling, line)}
    if sorted(seen_faces(counted[0])) != sorted(seen_faces(counted[1])):
        return _view(ruling, key, _which_dice(counted[0], counted[1]), index, game)
    return _view(ruling, key, _which_story(led_to(ruling.sheet, index)[0], doubt, counted[0]), index, game)


def _which_dice(ours: Line, theirs: Line) -> _Question:
    throw, same_dice = ours.piece, {die.key for die in ours.dice} == {die.key for die in theirs.dice}
    answers = []
    for line, other in (ours, theirs), (theirs, ours):
        label = say("dice", dice=seen_faces(line))
        own, others = (
            [die for die in a.dice if die not in b.dice and die.key is not None]
            for a, b in ((line, other), (other, line))
        )
        if own:
            label = say("answer.face", face=own[0].face) if same_dice else label
            answers.append(button(label, "set_face", throw=throw, die=own[0].key, value=own[0].face))
        else:
            answers.append(button(label, "remove_die", throw=throw, die=others[0].key))
    if not same_dice:
        return _Question(say("ask.dice"), [*answers, no_throw(throw)])
    face, other_face = (answer["action"]["value"] for answer in answers)
    return _Question(say("ask.face", face=face, other=other_face), [*answers, no_throw(throw)])


def _which_story(game: Game, doubt: Doubt, line: Line) -> _Question:
    stories = ([each.move for each in lines if each.move] for lines in doubt.options)
    answers = list(
        {(each := story_button(game, doubt.piece, moves))["label"]: each for moves in stories}.values()
    )
    throwers = {(answer["action"]["begins_turn"], answer["action"]["player"]) for answer in answers}
    if len(throwers) == 1:
        code = "ask.keep" if in_turn(game) else "ask.story"
    elif throwers == {(False, game.player), (True, game.next_player)}:
        code = "ask.hot_dice" if len(line.dice) == game.rules.dice else "ask.roll_on"
    else:
        code = "ask.story"
    text = say(code, name=name_of(game), other=name_of(game, game.next_player), dice=seen_faces(line))
    return _Question(text, [*answers, no_throw(doubt.piece)], add_die=len(line.dice) < game.rules.dice)


def _accept(line: Line, code: str) -> Button:
    return button(say(code), "accept", piece=line.piece)


def _set_face(code: str, throw: int, key: int, face: int) -> Button:
    return button(say(code, face=face), "set_face", throw=throw, die=key, value=face)
