"""The live game as the page draws it. The page computes no score and words no rule."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any

from companion.records.match import Match
from companion.records.record import Seen
from companion.records.settings import Settings
from companion.records.sheet import Sheet, points_taken
from companion.referee.questions import (
    Button,
    Question,
    button,
    cocked,
    name_of,
    no_throw,
    reading_buttons,
    reading_words,
)
from companion.referee.readings import Reading, at_stake, bank_refusal, banks, readings
from companion.referee.referee import with_odd_die
from companion.rules import Game, Keep, Rules
from companion.rules._card import card
from companion.rules._game import ending, in_turn
from companion.rules._play import count_of_dice
from companion.rules._scoring import three_pairs_points
from companion.table.calls import Call, bank_words, call, calls, offer_words
from companion.table.throw_view import placed_throw, waiting_throw

CALLED_LINES = 24  # more than a caller could have left to say
# A roll-on that is not yet banked is only spoken from here up, or the caller never rests.
WORTH_OFFERING = 300


@dataclass
class News:
    """What the table has to tell beside the sheet. None of it outlives the process."""

    question: Question | None = None
    gap: str | None = None
    gaps: int = 0  # so that a second gap at the same state is spoken too
    notice: Call | None = None
    called_from: int = 0  # earlier lines are old news, even if an undo makes them the latest


def game_view(match: Match, settings: Settings, news: News) -> dict[str, Any]:
    sheet, game = match.sheet, match.sheet.game
    latest, colours = sheet.latest_throw(), settings.colours_of([player.name for player in game.players])
    bank = next(banks(game), None)
    inference, rolled_on = _inference(sheet) if not sheet.queue else (None, None)
    view = {
        "id": match.number,
        "rules_name": settings.rules_name(game.rules),
        "rules": game.rules.to_dict(),
        "card": card_view(game.rules),
        "phase": game.phase,
        "player": game.player,
        "winner": game.winner,
        "players": [_player(game, seat, settings) | {"colour": colours[seat]} for seat in game.seats],
        "turn_points": game.turn_points,
        "at_stake": at_stake(game),
        "dice_to_roll": game.dice_to_roll,
        "odd_free": game.odd_free,
        "kept": _kept_earlier(sheet, latest[0]) if latest and in_turn(game) else [],
        "headline": _headline(game),
        "notes": list(_notes(game)),
        "summary": _summary(game),
        "throw": latest and placed_throw(sheet, *latest),
        "bank": {
            "allowed": bank is not None,
            "points": bank.points if bank else at_stake(game),
            "why_not": None if bank else bank_refusal(game),
            "wins": bank is not None and bank.game.winner == game.player,
        },
        "roll_on": _roll_on(sheet),
        "rolled_on": rolled_on,
        "inference": inference,
        "question": news.question and _question(sheet, news.question),
        "confirm": f"{news.gap} {_summary(game)}" if news.gap and game.winner is None else None,
        "undo": match.undo_label and f"Undo {match.undo_label}",
        "redo": match.redo_label and f"Redo {match.redo_label}",
    }
    start = max(news.called_from, len(sheet.lines) - CALLED_LINES)
    prompts = (call(f"s{settings.state}.{news.gaps}", kind, text) for kind, text in _prompts(sheet, view))
    return view | {"calls": [*calls(sheet, start, match.number), *filter(None, [news.notice]), *prompts]}


@lru_cache(maxsize=8)
def card_view(rules: Rules) -> list[dict[str, Any]]:
    return [
        {"title": title, "lines": [asdict(line) for line in lines]} for title, lines in card(rules).items()
    ]


def _player(game: Game, seat: int, settings: Settings) -> dict[str, Any]:
    player, rules, notes = game.players[seat], game.rules, []
    if rules.finish == "exact" and player.open and game.winner is None:
        notes.append(f"Needs exactly {rules.target - player.total:,}")
    if rules.three_busts and player.busts:
        notes.append(f"{rules.bust_word} × {player.busts}")
    if game.last_round and seat in game.last_round:
        notes.append("Last turn")
    return {
        "id": seat,
        **asdict(player),
        "note": " · ".join(notes),
        "warning": bool(rules.three_busts) and player.busts == 2,
        "coach": settings.coached.get(player.name, "off"),
    }


def _headline(game: Game) -> str:
    if game.winner is not None:
        return f"{name_of(game)} wins!"
    if game.thrown:
        return f"{name_of(game)}'s turn"
    if game.turn_points and game.dice_to_roll == game.rules.dice:
        return f"Hot dice for {name_of(game)}"
    return f"{name_of(game)} to throw {count_of_dice(game.dice_to_roll)}"


def _summary(game: Game) -> str:
    if game.winner is not None:
        return _headline(game)
    if in_turn(game):
        return f"It is {name_of(game)}'s turn, with {at_stake(game):,} at stake."
    offer = f", who may roll on {offer_words(game)}" if game.roll_on else ", from 0"
    return f"The next throw is by {name_of(game)}{offer}."


def _notes(game: Game) -> Iterator[str]:
    rules, player = game.rules, game.players[game.player]
    if game.winner is not None:
        return
    if rules.three_pairs and rules.three_pairs_rise:
        yield f"The next three pairs are worth {three_pairs_points(rules, game.pairs_step):,}."
    if game.to_beat is not None:
        yield f"Last round: the score to beat is {game.to_beat:,}."
    if rules.finish == "exact":
        yield f"{player.name} needs exactly {rules.target - player.total - game.turn_points:,} more."
    if rules.three_busts and player.busts == 2:
        yield f"One more {rules.bust_word} costs {player.name} {rules.three_busts:,}."


def _kept_earlier(sheet: Sheet, latest: int) -> list[int]:
    """The dice that are out: those kept this turn before the latest throw, since all were last thrown."""
    kept: list[int] = []
    for index in range(sheet.turn_start(latest), latest):
        if isinstance(move := sheet.lines[index].move, Keep):
            hot = sheet.games[index + 1].dice_to_roll == sheet.game.rules.dice
            kept = [] if hot else [*kept, *move.dice]
    return kept


def _roll_on(sheet: Sheet) -> dict[str, Any] | None:
    bank = next(banks(sheet.game), None)
    game = bank.game if bank else sheet.game
    if not game.roll_on:
        return None
    taken = not bank and sheet.lines[-1].why == "roll_on"
    return {
        "label": f"{name_of(game)} rolls on {offer_words(game)}",
        "player": game.player,
        "points": game.roll_on.points,
        "dice": game.roll_on.dice,
        "action": None if taken else {"type": "roll_on"},
    }


def _inference(sheet: Sheet) -> tuple[dict[str, Any] | None, Button | None]:
    """What the latest throw was taken to mean, and the button that makes it a roll-on instead."""
    latest = sheet.latest_throw()
    if latest is None:
        return None, None
    index, seen = latest
    start, before = sheet.inferred_from(index), sheet.before(index)
    game, moves = sheet.games[start], [line.move for line in sheet.lines[start:index]]
    found = with_odd_die(readings(game, len(seen.dice)), seen)
    others = [
        r
        for r in found
        if (r.thrower, len(r.moves), r.moves[:1]) != (before.player, len(moves), tuple(moves[:1]))
    ]
    taken = points_taken(before, sheet.lines[index].move)
    if moves and ending(sheet.games[index]) == "bank":
        text = bank_words(sheet, index - 1) + (f"; {name_of(before)} rolled on" if taken else "")
    elif ruled := next((reading for reading in found if reading not in others), None):
        text = reading_words(game, ruled)
    else:
        text = f"{name_of(before)} threw"
    late = next((reading for reading in others if reading.kind == "roll_on" and not taken), None)
    alternatives = [*reading_buttons(game, seen, others), *cocked(sheet, index, seen), no_throw(seen)]
    return {"text": text, "alternatives": alternatives}, _rolled_on(seen, late) if late else None


def _rolled_on(seen: Seen, reading: Reading) -> Button:
    label = f"That was {name_of(reading.game)} rolling on {offer_words(reading.game)}"
    return button(label, "thrower", throw=seen.id, player=reading.thrower)


def _question(sheet: Sheet, question: Question) -> dict[str, Any]:
    return {
        "text": question.text,
        "throw": question.seen and waiting_throw(question.seen),
        "answers": question.answers,
        "add_die": question.add_die,
        "queued": sum(isinstance(item, Seen) for item in sheet.queue[1:]),
    }


def _prompts(sheet: Sheet, view: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What is open now, said after what has happened."""
    game, offer = sheet.game, view["roll_on"]
    if view["question"]:
        yield "question", view["question"]["text"]
    elif view["confirm"]:
        yield "notice", view["confirm"]
    elif view["bank"]["wins"]:
        yield "offer", f"{name_of(game)} can bank {view['bank']['points']:,} and win!"
    elif offer and not offer["action"]:
        yield "offer", f"{offer['label']}."
    elif offer and (game.roll_on or offer["points"] >= WORTH_OFFERING):
        dice = count_of_dice(offer["dice"])
        yield "offer", f"{name_of(game, offer['player'])} may roll on {offer['points']:,} with {dice}."
    elif game.winner is None and not in_turn(game):
        yield "notice", f"{name_of(game)} to throw."
