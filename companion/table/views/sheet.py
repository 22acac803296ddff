"""The score sheet of any game, turn by turn."""

from dataclasses import replace

from companion.records import Label, Lineup, Match, Settings, rounds_of
from companion.referee import Piece, Ruling, Sighting, Turn
from companion.rules import Rules
from companion.table.views.game import step_words
from companion.table.views.questions import question_about
from companion.table.views.shapes import SheetView, TurnView
from companion.table.views.throws import throw_view
from companion.words import say


def sheet_view(
    match: Match, ruling: Ruling, undo: Label | None, redo: Label | None, settings: Settings, lineup: Lineup
) -> SheetView:
    number, people, sheet, game = match.number, lineup.names, ruling.sheet, ruling.sheet.game
    if number != settings.live:  # a past game's pictures of dice may be gone
        ruling = replace(ruling, evidence=tuple(map(_without_pictures, ruling.evidence)))
    colours = lineup.colours
    rounds = rounds_of(sheet)
    turns = [turn for each in rounds for turn in each.values() if turn]
    round_of = {turn.start: n for n, each in enumerate(rounds) for turn in each.values() if turn}
    late = sum(line.fault == "after_the_end" for line in sheet.lines)
    return {
        "id": number,
        "started": match.started,
        "rules_name": settings.rules_name(game.rules),
        "rules": game.rules.to_dict(),
        "winner": ruling.winner,
        "players": [
            {
                "id": who,
                "name": people[who],
                "colour": colours[who],
                "total": player.total,
                "has_left": who not in game.seats,
                "computer": match.computers.get(who),
            }
            for who, player in enumerate(game.players)
        ],
        # The players in the order of the first round, and then those who came later.
        "columns": list(dict.fromkeys([*(rounds[0] if rounds else ()), *game.seats, *range(len(people))])),
        "rounds": [{"skipped": [who for who, turn in each.items() if not turn]} for each in rounds],
        "turns": [_turn_view(ruling, turn, round_of[turn.start], number) for turn in turns],
        # Each follows so many of the turns above.
        "adjustments": [
            {"player": who, "points": points, "after": sum(turn.stop <= line for turn in turns)}
            for line, who, points in sheet.adjustments()
        ],
        # The one throw that showed the winning bank is no play.
        "note": say("sheet.after_the_end") if late > 1 else None,
        "undo": step_words("undo", undo),
        "coached": any(level != "off" for level in lineup.coached),
        "redo": step_words("redo", redo),
    }


def _without_pictures(piece: Piece) -> Piece:
    if isinstance(piece, Sighting):
        return replace(piece, dice=tuple(replace(die, crop=None) for die in piece.dice))
    return piece


def _turn_view(ruling: Ruling, turn: Turn, round_number: int, game: int) -> TurnView:
    sheet = ruling.sheet
    lines = range(turn.start, turn.stop)
    return {
        "id": turn.id,
        "player": turn.player,
        "points": turn.points,
        "total": sheet.games[turn.stop].players[turn.player].total,
        "outcome": turn.ending or "playing",
        "rolled_on": turn.rolled_on,
        "left": turn.left,
        "text": _outcome_words(turn, sheet.game.rules),
        "round": round_number,
        "throws": [throw_view(ruling, index) for index in lines if sheet.lines[index].dice],
        "score_is_typed": ruling.has_stated_score(turn),
        "questions": [question_about(ruling, mark, game) for mark in ruling.marks if mark.line in lines],
    }


def _outcome_words(turn: Turn, rules: Rules) -> str:
    code: str = turn.ending or "playing"
    if code == "bank" and turn.left:
        code = "bank_left"
    elif code == "bust" and turn.points:
        code = "bust_losing"
    values = {"bust": rules.bust_word, "alike": rules.winning_kind, "left": turn.left}
    text = say(f"turn.{code}", points=abs(turn.points), **values)
    return say("turn.rolled_on", points=turn.rolled_on, rest=text) if turn.rolled_on else text
