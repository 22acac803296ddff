"""The question for a doubt: two or three close accounts of one sighting."""

from collections.abc import Sequence

from companion.referee import Doubt, Line, Sheet
from companion.rules import Game, Move
from companion.rules.internal import in_turn, name_of
from companion.table.views.answers import Question, no_throw
from companion.table.views.shapes import Button
from companion.table.views.stories import button, seen_faces, stated_story, story_button, story_of
from companion.text import joined
from companion.words import say

_Option = Sequence[Line]  # one account's lines for the sighting


def doubt_question(sheet: Sheet, doubt: Doubt) -> Question:
    throws = [seen_throw(option) for option in doubt.options]
    counted = [line for line in throws if line and line.move]
    index = sheet.line_of(doubt.piece)
    if index is None or len(counted) < len(throws):
        return _whether_thrown(next(line for line in throws if line))
    game = sheet.games[sheet.first_line(index)]
    ours, theirs = counted[:2]
    if _seen_keys(ours) == _seen_keys(theirs) and seen_faces(ours) != seen_faces(theirs):
        return _which_face(ours, theirs)
    if sorted(seen_faces(ours)) != sorted(seen_faces(theirs)):
        return _which_dice(game, doubt, counted)
    return _which_story(game, doubt, ours)


def seen_throw(option: _Option) -> Line | None:
    return next((line for line in option if line.dice and not line.inferred), None)


def _whether_thrown(line: Line) -> Question:
    answers = [button(say("answer.was_thrown"), "was_thrown", throw=line.piece), no_throw(line.piece)]
    return Question(say("ask.was_thrown", dice=seen_faces(line)), answers)


def _which_face(ours: Line, theirs: Line) -> Question:
    pairs = zip(ours.dice, theirs.dice, strict=False)
    one, other = next(pair for pair in pairs if pair[0].face != pair[1].face)
    answers = [
        button(say("answer.face", face=die.face), "set_face", throw=ours.piece, die=die.key, value=die.face)
        for die in (one, other)
    ]
    text = say("ask.face", face=one.face, other=other.face)
    return Question(text, [*answers, no_throw(ours.piece)], die=one.key)


def _which_dice(game: Game, doubt: Doubt, throws: list[Line]) -> Question:
    """Each answer names the dice and tells the story that goes with them, since it decides that too."""
    answers: dict[frozenset[int], Button] = {}
    for option, line in zip(doubt.options, throws, strict=True):
        label = say("answer.dice_and_story", dice=seen_faces(line), story=story_of(game, _moves(option)))
        if _has_missed_throw(option):
            answer = button(label, "was_thrown", throw=doubt.piece)
        else:
            answer = story_button(game, doubt.piece, _moves(option), label)
        answer["action"]["dice"] = _seen_keys(line)
        answers.setdefault(frozenset(_seen_keys(line)), answer)
    sentences = [say("ask.dice")]
    throwers = {line.move.player for line in throws if line.move}
    if len(throwers) > 1 and in_turn(game):
        sentences.append(say("ask.decides_bank", name=name_of(game)))
    return Question(joined(sentences), [*answers.values(), no_throw(doubt.piece)])


def _which_story(game: Game, doubt: Doubt, line: Line) -> Question:
    """A story with a missed throw in it is answered by typing that throw."""
    whole = [_moves(option) for option in doubt.options if not _has_missed_throw(option)]
    by_story = {stated_story(game, moves).model_dump_json(): moves for moves in whole}
    stories = [stated_story(game, moves) for moves in by_story.values()]
    throwers = {(story.begins_turn, story.player) for story in stories}
    if len(throwers) == 1 and len(stories) > 1 and in_turn(game):
        code = "ask.keep"
    elif throwers == {(False, game.player), (True, game.next_player)}:
        code = "ask.hot_dice" if len(line.dice) == game.rules.dice else "ask.roll_on"
    else:
        code = "ask.story"
    answers = [story_button(game, doubt.piece, moves) for moves in by_story.values()]
    return Question(
        say(code, name=name_of(game), other=name_of(game, game.next_player), dice=seen_faces(line)),
        [*answers, no_throw(doubt.piece)],
        add_die=len(seen_faces(line)) < game.rules.dice,
        missed_throw=len(whole) < len(doubt.options),
    )


def _moves(option: _Option) -> list[Move]:
    return [line.move for line in option if line.move]


def _has_missed_throw(option: _Option) -> bool:
    return any(line.fault == "missed_throw" for line in option)


def _seen_keys(line: Line) -> list[int]:
    return [die.key for die in line.dice if die.key is not None]
