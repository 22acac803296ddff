"""What the caller says. Each sentence has an id that a correction changes, so an outdated one is dropped."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from companion.referee import Line, Sheet, at_stake, best_keep, common_start, points_rolled_on
from companion.rules import Adjust, Bank, Game, Join, Keep, Leave, Roll, Score, Skip
from companion.rules.internal import dice_left, in_turn, name_of, needs_exactly
from companion.table.views.notes import plays_for_score, round_of
from companion.table.views.shapes import Call
from companion.table.views.stories import led_to, seen_faces, story_of, story_of_ending
from companion.text import joined, listed
from companion.words import say

LONG_CHAIN = 3  # roll-ons in a row that are worth a cheer


class _Words(NamedTuple):
    kind: str
    text: str
    banner: str | None = None  # a moment's few large words


def call(anchor: object, kind: str, text: str, banner: str | None = None) -> Call:
    return {"id": f"{anchor}-{zlib.crc32(text.encode()):x}", "kind": kind, "text": text, "banner": banner}


def calls(sheet: Sheet, start: int, game_number: int) -> Iterator[Call]:
    """The sentences for the lines from `start` on. Nothing is said of a throw that is only guessed."""
    for index in range(start, len(sheet.lines)):
        line = sheet.lines[index]
        if line.move and not (line.dice and line.inferred):
            for words in (*_move_words(sheet, index), *_ending_words(sheet, index)):
                yield call(f"{game_number}-{line.piece}", *words)


def leader(game: Game) -> int | None:
    """The one player who is ahead of all the others, with points to show for it."""
    top = max(game.players[seat].total for seat in game.seats)
    ahead = [seat for seat in game.seats if game.players[seat].total == top]
    return ahead[0] if len(ahead) == 1 < len(game.seats) and top > 0 else None


def what_changed(before: Sheet, now: Sheet, by_camera: bool) -> str:
    """Lines that players had been told are rewritten: the referee's new story, and totals that differ."""
    story = _new_story(before, now) if by_camera else None
    sentences = [say("notice.change_of_mind", story=story)] if story else []
    pairs = zip(before.game.players, now.game.players, strict=False)
    totals = [say("notice.total", name=b.name, total=b.total) for a, b in pairs if a.total != b.total]
    if totals:
        sentences.append(say("notice.totals", totals=listed(totals)))
    return joined(sentences)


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


def _move_words(sheet: Sheet, index: int) -> Iterator[_Words]:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    name = name_of(before)
    match move := line.move:
        case Roll():
            yield _Words("throw", _throw_words(sheet, index, move))
            if (keep := best_keep(after)) and not dice_left(after, keep) and _all_seen(line):
                yield _Words("hot", say("call.hot"), say("call.hot"))
        case Keep() if not sheet.ending(index) and not _banks_next(sheet, index):
            yield _Words("keep", say("call.keep", name=name, dice=move.dice, points=after.turn_points))
        case Skip():
            yield _Words("notice", say("call.nothing" if in_turn(before) else "call.skipped", name=name))
        case Join():
            yield _Words("notice", say("call.join", name=move.name))
        case Adjust():
            was, now = before.players[move.who], after.players[move.who]
            code = "call.gains" if move.points > 0 else "call.loses"
            yield _Words(
                "notice", say(code, name=now.name, points=abs(now.total - was.total), total=now.total)
            )
        case Leave():
            yield _Words("notice", say("call.leave", name=name_of(before, move.who)))
    if (count := _roll_ons_in_a_row(sheet, index)) >= LONG_CHAIN:
        text = say("call.chain", count=count)
        yield _Words("chain", text, text)


def _throw_words(sheet: Sheet, index: int, roll: Roll) -> str:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    points, dice = points_rolled_on(before, roll), seen_faces(line)
    unseen = not _all_seen(line)
    more = say("call.unseen") if unseen else say("call.odd_die", face=roll.odd) if roll.odd else ""
    text = say(
        "call.roll_on" if points else "call.throw", name=name_of(before), points=points, dice=dice, more=more
    )
    if unseen or not (keep := best_keep(after)):
        return text
    worth = say(
        "call.worth_more" if after.turn_points else "call.worth", points=keep.points, stake=at_stake(after)
    )
    return joined([text, worth])


def _roll_ons_in_a_row(sheet: Sheet, index: int) -> int:
    """How long the chain is that line `index` adds to; 0 if that line is no roll-on."""
    count = 0
    for at in range(index, -1, -1):
        move, game = sheet.lines[at].move, sheet.before(at)
        if points_rolled_on(game, move):
            count += 1
        elif at == index or (isinstance(move, Roll | Score) and not in_turn(game)):
            break
    return count


def _ending_words(sheet: Sheet, index: int) -> Iterator[_Words]:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    was, now, how = before.players[before.player], after.players[before.player], sheet.ending(index)
    if how == "bank":
        start = index - (isinstance(line.move, Bank) and isinstance(sheet.lines[index - 1].move, Keep))
        banked = story_of_ending(
            sheet.before(start), [each.move for each in sheet.lines[start : index + 1] if each.move]
        )
        kind, banner = ("bank", None) if was.open else ("open", say("moment.open", name=was.name))
        yield _Words(kind, say(f"call.{kind}", banked=banked, total=now.total), banner)
    elif how == "bust" and _all_seen(line):
        bust = say("call.bust", bust=after.rules.bust_word)
        typed = [say("call.nothing", name=was.name)] * isinstance(line.move, Score)
        lost = [say("call.drops", name=was.name, total=now.total)] * (now.total < was.total)
        yield _Words("bust", joined([bust, *typed, *lost]), bust)
    elif how == "overshoot":
        text = say("call.overshoot", name=was.name, points=needs_exactly(before, before.player))
        yield _Words("bust", text, say("moment.overshoot"))
    if after.winner is not None:
        winner, code = after.players[after.winner], "call.win_alike" if how == "win" else "call.win"
        code = "call.scored" if plays_for_score(after) else code
        yield _Words("win", say(code, name=winner.name, total=winner.total, alike=after.rules.winning_kind))
    elif after.to_beat is not None and before.to_beat is None:
        yield _Words("last_round", say("call.last_round", points=after.to_beat), say("call.final_round"))
    elif how and after.turns and round_of(before) < round_of(after) == after.rules.rounds:
        yield _Words("last_round", say("call.final_round"), say("call.final_round"))
    elif how == "bank" and _takes_the_lead(before, after):
        text = say("call.lead", name=was.name)
        yield _Words("lead", text, text)


def _takes_the_lead(before: Game, after: Game) -> bool:
    """The first to score overtakes nobody."""
    others_scored = any(before.players[seat].total > 0 for seat in before.seats if seat != before.player)
    return others_scored and leader(before) != leader(after) == before.player


def _all_seen(line: Line) -> bool:
    return all(die.key is not None for die in line.dice)


def _banks_next(sheet: Sheet, index: int) -> bool:
    return any(isinstance(line.move, Bank) for line in sheet.lines[index + 1 : index + 2])
