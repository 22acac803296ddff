"""What the caller says, in full and in brief.

Each sentence has an id that a correction changes, so that the page can drop an outdated one.
"""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from companion.referee import Line, Ruling, Sheet, at_stake, best_keep, common_start, points_rolled_on
from companion.rules import Adjust, Bank, Game, Join, Keep, Leave, Open, ReseatNextRound, Roll, Score, Skip
from companion.rules.internal import dice_left, in_turn, name_of, needs_exactly
from companion.table.views.notes import next_order, plays_for_score, round_of
from companion.table.views.shapes import Call
from companion.table.views.stories import led_to, seen_faces, story_of, story_of_ending
from companion.text import joined, listed
from companion.words import say

LONG_CHAIN = 3  # roll-ons in a row that are worth a cheer
_CHEERS = ("hot", "chain", "open", "lead")  # the kinds of call that celebrate points


class Words(NamedTuple):
    """One thing to tell. Where `brief` is None, the brief call says nothing of it."""

    kind: str
    text: str  # for the full call, and for screen readers
    brief: str | None = None
    banner: str | None = None  # a few large words, shown for a moment


def always(kind: str, text: str, banner: str | None = None) -> Words:
    """For what both calls say in the same words."""
    return Words(kind, text, text, banner)


def call(anchor: object, words: Words, rewritten: bool = False) -> Call:
    checksum = zlib.crc32(words.text.encode())
    return {
        "id": f"{anchor}-{checksum:x}",
        "kind": words.kind,
        "text": words.text,
        "brief": words.brief,
        "rewritten": rewritten,
        "banner": words.banner,
    }


def calls(ruling: Ruling, start: int, news_from: int, game_number: int) -> Iterator[Call]:
    """The sentences for the lines from `start` on. Those before line `news_from` are marked as rewritten.

    Nothing is said of a throw that is only guessed.
    """
    sheet = ruling.sheet
    for index in range(start, len(sheet.lines)):
        line = sheet.lines[index]
        if line.move and not (line.dice and line.inferred):
            for tell in (_move_words, _ending_words, _standing_words):
                for words in _without_cheers_for_guesses(ruling, index, tell(sheet, index)):
                    yield call(f"{game_number}-{line.piece}", words, rewritten=index < news_from)


def _without_cheers_for_guesses(ruling: Ruling, index: int, said: Iterator[Words]) -> Iterator[Words]:
    """Points that rest on a stand-in are told plainly, and win nothing."""
    guessed = [turn for turn in ruling.guessed_turns if turn.start <= index]
    in_guessed_turn = any(index < turn.stop for turn in guessed)
    total_is_guessed = any(turn.player == ruling.sheet.before(index).player for turn in guessed)
    for words in said:
        if words.kind == "win" and ruling.winner is None:
            continue
        if words.kind == "lead" and total_is_guessed:
            continue
        if not in_guessed_turn:
            yield words
        elif words.kind in ("bank", "open"):
            yield words._replace(kind="notice", banner=None)
        elif words.kind not in _CHEERS:
            yield words


def leader(game: Game) -> int | None:
    """The one player who is ahead of all the others, with points to show for it."""
    top = max(game.players[seat].total for seat in game.seats)
    ahead = [seat for seat in game.seats if game.players[seat].total == top]
    if len(game.seats) > 1 and len(ahead) == 1 and top > 0:
        return ahead[0]
    return None


def what_changed(before: Sheet, now: Sheet, by_camera: bool) -> str:
    """Lines that players had been told are rewritten: the referee's new story, and totals that differ."""
    sentences = []
    if by_camera and (story := _new_story(before, now)):
        sentences.append(say("notice.change_of_mind", story=story))
    pairs = zip(before.game.players, now.game.players, strict=False)
    totals = [say("notice.total", name=b.name, total=b.total) for a, b in pairs if a.total != b.total]
    if totals:
        sentences.append(say("notice.totals", totals=listed(totals)))
    return joined(sentences)


def _new_story(before: Sheet, now: Sheet) -> str | None:
    """What the referee now says of the first throw where the two sheets differ."""
    old = [(line.piece, line.move) for line in before.lines]
    new = [(line.piece, line.move) for line in now.lines]
    same = common_start(old, new)
    if same == len(old):
        return None
    # Throws are numbered up from 1 and taps down from -1, so the earlier of two is the nearer to 0.
    piece = min((lines[same][0] for lines in (old, new) if same < len(lines)), key=abs)
    was_at, now_at = before.line_of(piece), now.line_of(piece)
    if now_at is None or not now.lines[now_at].move:
        return None if was_at is None else say("story.no_throw", dice=seen_faces(before.lines[was_at]))
    if was_at is None or sorted(before.lines[was_at].faces) != sorted(now.lines[now_at].faces):
        return say("story.threw", name=name_of(now.before(now_at)), dice=seen_faces(now.lines[now_at]))
    return story_of(*led_to(now, now_at))


def _move_words(sheet: Sheet, index: int) -> Iterator[Words]:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    name = name_of(before)
    match move := line.move:
        case Roll():
            yield Words("throw", _throw_in_full(sheet, index, move), _throw_in_brief(sheet, index, move))
            if (keep := best_keep(after)) and not dice_left(after, keep) and _all_seen(line):
                yield always("hot", say("call.hot"), banner=say("call.hot"))
        case Keep() if not sheet.ending(index) and not _banks_next(sheet, index):
            yield Words("keep", say("call.keep", name=name, dice=move.dice, points=after.turn_points))
        case Skip():
            yield always("notice", say("call.nothing" if in_turn(before) else "call.skipped", name=name))
        case Join():
            yield always("notice", say("call.join", name=name_of(after, after.seats[-1])))
        case Adjust():
            was, now = before.players[move.who], after.players[move.who]
            code = "call.gains" if move.points > 0 else "call.loses"
            yield always(
                "notice", say(code, name=now.name, points=abs(now.total - was.total), total=now.total)
            )
        case Open():
            yield always("notice", say("call.excused", name=name_of(after, move.who)))
        case ReseatNextRound() if after.next_seats:
            yield always("notice", next_order(after))
        case Leave():
            yield always("notice", say("call.leave", name=name_of(before, move.who)))
    if (count := _roll_ons_in_a_row(sheet, index)) >= LONG_CHAIN:
        text = say("call.chain", count=count)
        yield Words("chain", text, banner=text)


def _throw_in_full(sheet: Sheet, index: int, roll: Roll) -> str:
    before, after, line = sheet.before(index), sheet.games[index + 1], sheet.lines[index]
    more = ""
    if not _all_seen(line):
        more = say("call.unseen")
    elif roll.odd:
        more = say("call.odd_die", face=roll.odd)
    points = points_rolled_on(before, roll)
    code = "call.roll_on" if points else "call.throw"
    thrown = say(code, name=name_of(before), points=points, dice=seen_faces(line), more=more)
    keep = best_keep(after)
    if keep is None or not _all_seen(line):
        return thrown
    worth = "call.worth_more" if after.turn_points else "call.worth"
    return joined([thrown, say(worth, points=keep.points, stake=at_stake(after))])


def _throw_in_brief(sheet: Sheet, index: int, roll: Roll) -> str | None:
    """What it is worth. A turn's first throw names its player, so that a wrong guess at that is heard."""
    before, after = sheet.before(index), sheet.games[index + 1]
    keep = best_keep(after)
    if keep is None or not _all_seen(sheet.lines[index]):
        return None
    if in_turn(before):
        return say("brief.worth_more", points=keep.points, stake=at_stake(after))
    code = "brief.roll_on" if points_rolled_on(before, roll) else "brief.worth"
    return say(code, name=name_of(before), points=at_stake(after))


def _roll_ons_in_a_row(sheet: Sheet, index: int) -> int:
    """How long the chain is that line `index` adds to; 0 if that line is no roll-on."""
    if not points_rolled_on(sheet.before(index), sheet.lines[index].move):
        return 0
    count = 0
    for earlier in range(index, -1, -1):
        move, game = sheet.lines[earlier].move, sheet.before(earlier)
        if points_rolled_on(game, move):
            count += 1
        elif isinstance(move, Roll | Score) and not in_turn(game):
            break  # this turn began afresh, and the chain with it
    return count


def _ending_words(sheet: Sheet, index: int) -> Iterator[Words]:
    """How line `index` ended its turn, if it did."""
    how, before = sheet.ending(index), sheet.before(index)
    if how == "bank":
        yield _bank_words(sheet, index)
    elif how == "bust" and _all_seen(sheet.lines[index]):
        yield _bust_words(sheet, index)
    elif how == "overshoot":
        text = say("call.overshoot", name=name_of(before), points=needs_exactly(before, before.player))
        yield always("bust", text, banner=say("moment.overshoot"))


def _bank_words(sheet: Sheet, index: int) -> Words:
    before, after = sheet.before(index), sheet.games[index + 1]
    was, now = before.players[before.player], after.players[before.player]
    start = index
    if isinstance(sheet.lines[index].move, Bank) and isinstance(sheet.lines[index - 1].move, Keep):
        start = index - 1  # the keep is told in the same sentence
    moves = [line.move for line in sheet.lines[start : index + 1] if line.move]
    banked = story_of_ending(sheet.before(start), moves)
    points = now.total - was.total
    brief = say("brief.bank", name=was.name, points=points)
    if not was.open:
        return Words("open", say("call.open", banked=banked), brief, say("moment.open", name=was.name))
    text = say("call.bank", banked=banked, total=now.total)
    return Words("bank", text, brief, say("moment.bank", name=was.name, points=points))


def _bust_words(sheet: Sheet, index: int) -> Words:
    before, after = sheet.before(index), sheet.games[index + 1]
    was, now = before.players[before.player], after.players[before.player]
    bust = say("call.bust", bust=after.rules.bust_word)
    full, brief = [bust], [say("brief.bust", bust=after.rules.bust_word, name=was.name)]
    if isinstance(sheet.lines[index].move, Score):
        full.append(say("call.nothing", name=was.name))
    if now.total < was.total:
        drops = say("call.drops", name=was.name, total=now.total)
        full.append(drops)
        brief.append(drops)
    return Words("bust", joined(full), joined(brief), bust)


def _standing_words(sheet: Sheet, index: int) -> Iterator[Words]:
    """What line `index` did to the race: a win, a last round or a new leader."""
    before, after, how = sheet.before(index), sheet.games[index + 1], sheet.ending(index)
    if after.winner is not None:
        winner = after.players[after.winner]
        code = "call.win"
        if plays_for_score(after):
            code = "call.scored"
        elif how == "win":
            code = "call.win_alike"
        yield always("win", say(code, name=winner.name, total=winner.total, alike=after.rules.winning_kind))
    elif after.to_beat is not None and before.to_beat is None:
        yield always("last_round", say("call.last_round", points=after.to_beat), say("call.final_round"))
    elif how and after.turns and round_of(after) == after.rules.rounds and round_of(before) < round_of(after):
        yield always("last_round", say("call.final_round"), say("call.final_round"))
    elif how == "bank" and _takes_the_lead(before, after):
        text = say("call.lead", name=name_of(before))
        yield Words("lead", text, banner=text)


def _takes_the_lead(before: Game, after: Game) -> bool:
    """The first to score overtakes nobody."""
    others_scored = any(before.players[seat].total > 0 for seat in before.seats if seat != before.player)
    return others_scored and leader(after) == before.player and leader(before) != before.player


def _all_seen(line: Line) -> bool:
    return all(die.key is not None for die in line.dice)


def _banks_next(sheet: Sheet, index: int) -> bool:
    return index + 1 < len(sheet.lines) and isinstance(sheet.lines[index + 1].move, Bank)
