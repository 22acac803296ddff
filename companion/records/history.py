"""Games looked back on: the score sheet, its exports, and each player's statistics."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from companion.records.settings import Settings
from companion.records.sheet import Sheet, Turn
from companion.rules import Rules
from companion.rules._play import count_of_dice, faces
from companion.table.throw_view import placed_throw


class Tally(BaseModel):
    name: str
    total: int
    won: bool
    turns: int
    banked: int
    best: int
    busts: int
    roll_ons: int
    rolled_on: int  # banked in turns that began with a roll-on


class Summary(BaseModel):
    rules: dict[str, Any]
    players: list[Tally]


def summary(sheet: Sheet) -> Summary:
    game, tallies = sheet.game, []
    finished = [turn for turn in sheet.turns() if turn.thrown and turn.ending]
    for number, player in enumerate(game.players):
        turns = [turn for turn in finished if turn.player == number]
        tally = Tally(
            name=player.name,
            total=player.total,
            won=game.winner == number,
            turns=len(turns),
            banked=sum(max(0, turn.points) for turn in turns),
            best=max([0, *(turn.points for turn in turns)]),
            busts=sum(turn.ending == "bust" for turn in turns),
            roll_ons=sum(turn.rolled_on > 0 for turn in turns),
            rolled_on=sum(max(0, turn.points) for turn in turns if turn.rolled_on),
        )
        tallies.append(tally)
    return Summary(rules=game.rules.to_dict(), players=tallies)


def listing(summary: Summary, settings: Settings) -> dict[str, Any]:
    return {
        "players": [{"name": tally.name, "total": tally.total} for tally in summary.players],
        "rules_name": settings.rules_name(Rules.from_dict(summary.rules)),
        "winner": next((tally.name for tally in summary.players if tally.won), None),
    }


def statistics(summaries: Iterable[Summary], settings: Settings) -> list[dict[str, Any]]:
    sums: dict[str, Counter[str]] = {}
    names: dict[str, str] = {}
    for tally in (tally for game in summaries for tally in game.players if tally.turns):
        own = sums.setdefault(names.setdefault(tally.name.casefold(), tally.name), Counter())
        own.update(tally.model_dump(exclude={"name", "total", "best"}), games=1)
        own["best"] = max(own["best"], tally.best)
    rows = [
        {
            "name": name,
            "colour": colour,
            "games": own["games"],
            "wins": int(own["won"]),
            "turns": own["turns"],
            "mean_turn": round(own["banked"] / own["turns"]),
            "best_turn": own["best"],
            "bust_rate": own["busts"] / own["turns"],
            "roll_ons": own["roll_ons"],
            "roll_on_points": own["rolled_on"],
        }
        for (name, own), colour in zip(sums.items(), settings.colours_of(list(sums)), strict=True)
    ]
    return sorted(rows, key=lambda row: (row["wins"], row["games"]), reverse=True)


def sheet_view(sheet: Sheet, settings: Settings, with_throws: bool) -> dict[str, Any]:
    game = sheet.game
    colours = settings.colours_of([player.name for player in game.players])
    return {
        "rules_name": settings.rules_name(game.rules),
        "target": game.rules.target,
        "winner": game.winner,
        "players": [
            {"id": number, "name": player.name, "colour": colours[number], "total": player.total}
            for number, player in enumerate(game.players)
        ],
        "turns": [
            _turn_view(sheet, turn) | {"throws": list(_throws(sheet, turn)) if with_throws else []}
            for turn in sheet.turns()
            if turn.thrown
        ],
    }


def as_csv(sheet: Sheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["turn", "player", "outcome", "points", "total", "rolled on", "throws"])
    for number, turn in enumerate((turn for turn in sheet.turns() if turn.thrown), 1):
        row, name = _turn_view(sheet, turn), sheet.game.players[turn.player].name
        # A spreadsheet runs a cell that starts with one of these, and takes a bare "1 2 3" for a date.
        name = f"'{name}" if name[0] in "=+-@＝＋－＠" else name  # noqa: RUF001
        throws = " ".join(
            f"[{faces(line.seen.faces)}]" for line in sheet.lines[turn.start : turn.stop] if line.seen
        )
        writer.writerow([number, name, row["outcome"], turn.points, row["total"], turn.rolled_on, throws])
    return text.getvalue()


def _turn_view(sheet: Sheet, turn: Turn) -> dict[str, Any]:
    after = sheet.games[turn.stop]
    words = {
        "bank": f"Banked {turn.points:,}" + (f", leaving {count_of_dice(turn.left)}" if turn.left else ""),
        "bust": after.rules.bust_word + (f", losing {-turn.points:,}" if turn.points else ""),
        "overshoot": "Too many for the exact finish",
        "void": "No score",
        "win": f"{after.rules.winning_kind} alike",
        None: "Playing",
    }[turn.ending]
    return {
        "id": turn.start,
        "player": turn.player,
        "points": turn.points,
        "total": after.players[turn.player].total,
        "outcome": turn.ending or "playing",
        "rolled_on": turn.rolled_on,
        "left": turn.left,
        "text": f"Rolled on {turn.rolled_on:,}. {words}" if turn.rolled_on else words,
    }


def _throws(sheet: Sheet, turn: Turn) -> Iterator[dict[str, Any]]:
    for index in range(turn.start, turn.stop):
        if seen := sheet.lines[index].seen:
            yield placed_throw(sheet, index, seen)
