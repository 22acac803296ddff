"""What the caller says. Each sentence has an id that a correction changes, so an outdated one is dropped."""

import zlib
from collections.abc import Iterator

from companion.records.sheet import Sheet, points_taken
from companion.referee.questions import name_of
from companion.rules import Bank, Game, Join, Keep, Leave, Roll, Score, Skip
from companion.rules._game import ending, in_turn
from companion.rules._play import count_of_dice, faces

Call = dict[str, str]


def call(anchor: object, kind: str, text: str) -> Call:
    return {"id": f"{anchor}-{zlib.crc32(text.encode()):x}", "kind": kind, "text": text}


def calls(sheet: Sheet, start: int, game_number: int) -> Iterator[Call]:
    """The sentences for the lines from `start` on."""
    for index in range(start, len(sheet.lines)):
        seen = sheet.lines[index].seen
        anchor = f"{game_number}-{f't{seen.id}' if seen else index}"
        for kind, text in (*_move_words(sheet, index), *_ending_words(sheet, index)):
            yield call(anchor, kind, text)


def bank_words(sheet: Sheet, index: int) -> str:
    """For the line that put points on a total: "A kept 1 5 and banked 450"."""
    before, after = sheet.before(index), sheet.games[index + 1]
    keeps = (line.move for line in sheet.lines[max(0, index - 1) : index + 1])
    kept = "".join(
        f"kept {faces(move.dice)} and " for move in keeps if isinstance(move, Keep) and in_turn(before)
    )
    banked = after.players[before.player].total - before.players[before.player].total
    return f"{name_of(before)} {kept}banked {banked:,}"


def offer_words(game: Game) -> str:
    offer = game.roll_on
    return f"{offer.points:,} with {count_of_dice(offer.dice)}" if offer else ""


def _move_words(sheet: Sheet, index: int) -> Iterator[tuple[str, str]]:
    before, after, move = sheet.before(index), sheet.games[index + 1], sheet.lines[index].move
    who = name_of(before)
    match move:
        case Roll():
            taken = points_taken(before, move)
            start = f"rolled on {taken:,} and " if taken else ""
            odd = f", odd die {move.odd}" if move.odd else ""
            yield "throw", f"{who} {start}threw {faces(move.dice)}{odd}."
        case Keep() if not ending(after) and not _banks_next(sheet, index):
            if after.dice_to_roll == after.rules.dice:
                yield "hot", f"Hot dice! {who} has {after.turn_points:,}."
            else:
                yield "keep", f"{who} kept {faces(move.dice)}, for {after.turn_points:,}."
        case Skip():
            yield "notice", f"{who} scores nothing." if in_turn(before) else f"{who} is skipped."
        case Join():
            yield "notice", f"{move.name} joins the game."
        case Leave():
            yield "notice", f"{name_of(before, move.who)} leaves the game."


def _ending_words(sheet: Sheet, index: int) -> Iterator[tuple[str, str]]:
    before, after = sheet.before(index), sheet.games[index + 1]
    was, now, how = before.players[before.player], after.players[before.player], ending(after)
    if how == "bank":
        if was.open:
            yield "bank", f"{bank_words(sheet, index)}, and has {now.total:,}."
        else:
            yield "open", f"{bank_words(sheet, index)}, and is down!"
    elif how == "bust":
        typed = f" {was.name} scores nothing." if isinstance(sheet.lines[index].move, Score) else ""
        lost = f" The third in a row: {was.name} drops to {now.total:,}." if now.total < was.total else ""
        yield "bust", f"{after.rules.bust_word}!{typed}{lost}"
    elif how == "overshoot":
        yield "bust", f"Too many! {was.name} needs exactly {after.rules.target - was.total:,}."
    if after.winner is not None:
        winner = after.players[after.winner]
        way = f"{after.rules.winning_kind} alike" if how == "win" else f"{winner.total:,}"
        yield "win", f"{winner.name} wins with {way}!"
    elif after.to_beat is not None and before.to_beat is None:
        yield "notice", f"Last round! The score to beat is {after.to_beat:,}."


def _banks_next(sheet: Sheet, index: int) -> bool:
    return any(isinstance(line.move, Bank) for line in sheet.lines[index + 1 : index + 2])
