"""What the caller says. Each sentence has an id that a correction changes, so an outdated one is dropped."""

import zlib
from collections.abc import Iterator
from typing import Any

from companion.referee import Sheet, common_start, points_rolled_on
from companion.rules import Adjust, Bank, Join, Keep, Leave, Roll, Score, Skip
from companion.rules.internal import in_turn, needs_exactly
from companion.table.views.notes import plays_for_score, round_of
from companion.table.views.stories import ending_of, led_to, name_of, seen_faces, story_of
from companion.words import listed, say

Call = dict[str, Any]


def call(anchor: object, kind: str, text: str, player: int | None = None) -> Call:
    return {"id": f"{anchor}-{zlib.crc32(text.encode()):x}", "kind": kind, "text": text, "player": player}


def calls(sheet: Sheet, start: int, game_number: int) -> Iterator[Call]:
    """The sentences for the lines from `start` on. Nothing is said of a throw that is only guessed."""
    for index in range(start, len(sheet.lines)):
        line = sheet.lines[index]
        if line.move and not (line.dice and line.inferred):
            for kind, text in (*_move_words(sheet, index), *_ending_words(sheet, index)):
                yield call(f"{game_number}-{line.piece}", kind, text, sheet.before(index).player)


def what_changed(before: Sheet, now: Sheet, by_camera: bool) -> str:
    """Lines that players had been told are rewritten: the referee's new story, and totals that differ."""
    sentences = (
        [say("notice.change_of_mind", story=story)]
        if by_camera and (story := _new_story(before, now))
        else []
    )
    totals = [
        say("notice.total", name=new.name, total=new.total)
        for old, new in zip(before.game.players, now.game.players, strict=False)
        if old.total != new.total
    ]
    return " ".join([*sentences, *([say("notice.totals", totals=listed(totals))] if totals else [])])


def _new_story(before: Sheet, now: Sheet) -> str | None:
    old, new = ([(line.piece, line.move) for line in sheet.lines] for sheet in (before, now))
    same = common_start(old, new)
    if same == len(old):
        return None
    piece = old[same][0] if same == len(new) else min(old[same][0], new[same][0], key=abs)
    was, index = before.line_of(piece), now.line_of(piece)
    if index is None or not now.lines[index].move:
        return None if was is None else say("story.no_throw", dice=seen_faces(before.lines[was]))
    if was is None or sorted(before.lines[was].faces) != sorted(now.lines[index].faces):
        return say("story.threw", name=name_of(now.before(index)), dice=seen_faces(now.lines[index]))
    return story_of(*led_to(now, index))


def _move_words(sheet: Sheet, index: int) -> Iterator[tuple[str, str]]:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    name = name_of(before)
    match move := line.move:
        case Roll():
            points, dice = points_rolled_on(before, move), seen_faces(line)
            more = say("call.odd_die", face=move.odd) if move.odd else ""
            more = say("call.unseen") if len(dice) < len(line.dice) else more
            yield (
                "throw",
                say(
                    "call.roll_on" if points else "call.throw", name=name, points=points, dice=dice, more=more
                ),
            )
        case Keep() if not sheet.ending(index) and not _banks_next(sheet, index):
            kind = "hot" if after.dice_to_roll == after.rules.dice else "keep"
            yield kind, say(f"call.{kind}", name=name, dice=move.dice, points=after.turn_points)
        case Skip():
            yield "notice", say("call.nothing" if in_turn(before) else "call.skipped", name=name)
        case Join():
            yield "notice", say("call.join", name=move.name)
        case Adjust():
            was, now = before.players[move.who], after.players[move.who]
            code = "call.gains" if move.points > 0 else "call.loses"
            yield "notice", say(code, name=now.name, points=abs(now.total - was.total), total=now.total)
        case Leave():
            yield "notice", say("call.leave", name=name_of(before, move.who))


def _ending_words(sheet: Sheet, index: int) -> Iterator[tuple[str, str]]:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    was, now, how = before.players[before.player], after.players[before.player], sheet.ending(index)
    if how == "bank":
        start = index - (isinstance(line.move, Bank) and isinstance(sheet.lines[index - 1].move, Keep))
        banked = ending_of(
            sheet.before(start), [each.move for each in sheet.lines[start : index + 1] if each.move]
        )
        kind = "bank" if was.open else "open"
        yield kind, say(f"call.{kind}", banked=banked, total=now.total)
    elif how == "bust" and len(seen_faces(line)) == len(line.dice):
        typed = [say("call.nothing", name=was.name)] * isinstance(line.move, Score)
        lost = [say("call.drops", name=was.name, total=now.total)] * (now.total < was.total)
        yield "bust", " ".join([say("call.bust", bust=after.rules.bust_word), *typed, *lost])
    elif how == "overshoot":
        yield "bust", say("call.overshoot", name=was.name, points=needs_exactly(before, before.player))
    if after.winner is not None:
        winner, code = after.players[after.winner], "call.win_alike" if how == "win" else "call.win"
        code = "call.scored" if plays_for_score(after) else code
        yield "win", say(code, name=winner.name, total=winner.total, alike=after.rules.winning_kind)
    elif after.to_beat is not None and before.to_beat is None:
        yield "notice", say("call.last_round", points=after.to_beat)
    elif how and after.turns and round_of(before) < round_of(after) == after.rules.rounds:
        yield "notice", say("call.final_round")


def _banks_next(sheet: Sheet, index: int) -> bool:
    return any(isinstance(line.move, Bank) for line in sheet.lines[index + 1 : index + 2])
