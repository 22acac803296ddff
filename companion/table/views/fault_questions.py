"""The question for each fault that the referee can find in a throw."""

from companion.referee import Line, Mark, Ruling, Sheet, bank_refusal, counts_expected
from companion.rules.internal import in_turn, name_of
from companion.table.draft import sighting_in
from companion.table.views.answers import Question, as_it_stands, causes_before, no_throw, scored
from companion.table.views.stories import button, seen_faces
from companion.text import listed
from companion.words import say

_MAY_BE_THROWN = 0.1


def fault_question(ruling: Ruling, mark: Mark, index: int) -> Question:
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


def _stand_in(ruling: Ruling, mark: Mark, index: int) -> Question:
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
    return Question(text, answers, add_die=has_room, missed_throw=True, turn_line=mark.line)


def _maybe_missed(sheet: Sheet, mark: Mark, index: int) -> Question:
    line = sheet.lines[index]
    banked = index > sheet.first_line(index) and sheet.ending(index - 1) == "bank"
    if not banked:
        answers = [as_it_stands(sheet, index, say("answer.nothing_missed"))]
        return Question(say("ask.unread_throw", dice=seen_faces(line)), answers, missed_throw=True)
    turn = sheet.turn_at(index - 1)
    values = {"name": name_of(sheet.game, turn.player), "points": turn.points}
    answers = [as_it_stands(sheet, index, say("answer.banked", **values)), scored(sheet, turn, 0)]
    code = "ask.small_bank" if mark.fault == "small_bank" else "ask.unread_bank"
    return Question(say(code, **values), answers, missed_throw=True, turn_line=index - 1)


def _no_bank(ruling: Ruling, index: int) -> Question:
    sheet = ruling.sheet
    game = sheet.games[sheet.first_line(index)]
    nothing = as_it_stands(sheet, index, say("answer.bust", name=name_of(game)))
    answers = [nothing, *causes_before(ruling, index), no_throw(sheet.lines[index].piece)]
    text = say("ask.no_bank", name=name_of(game), why=bank_refusal(game))
    return Question(text, answers, missed_throw=True, turn_line=index - 1)


def _out_of_turn(sheet: Sheet, index: int) -> Question:
    throw, game = sheet.lines[index].piece, sheet.games[index]
    thrower, due = sheet.before(index).player, game.player
    answers = [
        button(say("answer.thrower", name=name_of(game, who)), "thrower", throw=throw, player=who)
        for who in (thrower, due)
    ]
    text = say("ask.out_of_turn", name=name_of(game, thrower), due=name_of(game, due))
    return Question(text, [*answers, no_throw(throw)], missed_throw=True)


def _extra_die(ruling: Ruling, index: int) -> Question:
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
    return Question(text, [*answers, no_throw(line.piece)])


def _cocked(ruling: Ruling, line: Line) -> Question:
    thrown = {die.key for die in line.dice}
    dice = sighting_in(ruling, line.piece).dice
    die = next(die for die in dice if die.key in thrown and die.cocked and not die.stated)
    counts = button(
        say("answer.counts", face=die.face), "set_face", throw=line.piece, die=die.key, value=die.face
    )
    answers = [counts, no_throw(line.piece, "answer.all_again")]
    return Question(say("ask.cocked", face=die.face), answers, die=die.key)


def _odd_die(line: Line) -> Question:
    if not any(die.odd for die in line.dice):
        not_among = button(say("answer.not_among"), "set_odd", throw=line.piece, die=None)
        return Question(say("ask.odd_die_kept"), [not_among, no_throw(line.piece)])
    keys = {die.face: die.key for die in line.dice if die.key is not None}
    answers = [
        button(say("answer.odd_die", face=face), "set_odd", throw=line.piece, die=key)
        for face, key in sorted(keys.items())
    ]
    return Question(say("ask.odd_die"), [*answers, no_throw(line.piece)])


def _doubted(sheet: Sheet, index: int) -> Question:
    line = sheet.lines[index]
    answers = [button(say("answer.right"), "was_thrown", throw=line.piece), no_throw(line.piece)]
    return Question(say("ask.doubted", dice=seen_faces(line)), answers)


def _misfit(ruling: Ruling, index: int) -> Question:
    game, line = ruling.sheet.games[index], ruling.sheet.lines[index]
    sighting = sighting_in(ruling, line.piece)
    seen, most, ignore = len(line.dice), game.rules.dice, no_throw(line.piece, "answer.ignore")
    is_latest = index == len(ruling.sheet.lines) - 1
    if is_latest and in_turn(game) and seen == most and game.next_player in sighting.not_by:
        text = say("ask.computer_next", name=name_of(game), next=name_of(game, game.next_player))
        return Question(text, [ignore, button(say("answer.end_turn"), "end_turn")])
    if seen > most:
        keys = {die.face: die.key for die in line.dice}
        answers = [
            button(say("answer.not_there", face=face), "remove_die", throw=line.piece, die=key)
            for face, key in sorted(keys.items())
        ]
        return Question(say("ask.too_many", seen=seen, most=most), [*answers, ignore])
    causes = list(causes_before(ruling, index))
    if seen in counts_expected(game) and not causes and not sighting.is_throw:
        answers = [button(say("answer.was_thrown"), "was_thrown", throw=line.piece), ignore]
        return Question(say("ask.was_thrown", dice=line.faces), answers)
    if seen in counts_expected(game):
        return Question(say("ask.no_place", dice=line.faces), [*causes, ignore], missed_throw=True)
    code = "ask.misfit" if in_turn(game) or game.players[game.player].open else "ask.not_down"
    text = say(code, seen=seen, name=name_of(game), due=listed(counts_expected(game), "or"))
    return Question(text, [*causes, ignore], add_die=seen < most, missed_throw=True)
