"""Games looked back on: a summary of each, and the players' statistics."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from companion.records.match import Match
from companion.records.settings import Settings
from companion.rules import Rules
from companion.rules.internal import Strength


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
    adjusted: int = 0  # the part of the total that was not played for
    computer: Strength | None = None


class Summary(BaseModel):
    rules: dict[str, Any]
    players: list[Tally]


def summary(match: Match) -> Summary:
    sheet = match.ruling.sheet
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
            adjusted=sum(points for _, who, points in sheet.adjustments() if who == number),
            computer=match.computers.get(number),
        )
        tallies.append(tally)
    return Summary(rules=game.rules.to_dict(), players=tallies)


def own_score(summary: Summary, name: str, rules: Rules) -> int | None:
    """What a person scored, adjustments aside, if they finished this game alone under these rules."""
    tally, *others = summary.players
    is_theirs = tally.name.casefold() == name.casefold() and not (others or tally.computer)
    counts = is_theirs and tally.won and Rules.from_dict(summary.rules) == rules
    return tally.total - tally.adjusted if counts else None


def listing(summary: Summary, settings: Settings) -> dict[str, Any]:
    return {
        "players": [
            {"name": tally.name, "total": tally.total, "computer": tally.computer}
            for tally in summary.players
        ],
        "rules_name": settings.rules_name(Rules.from_dict(summary.rules)),
        "winner": next((tally.name for tally in summary.players if tally.won), None),
    }


def statistics(summaries: Iterable[Summary], settings: Settings) -> list[dict[str, Any]]:
    sums: dict[str, Counter[str]] = {}
    names: dict[str, str] = {}
    for tally in (
        tally for game in summaries for tally in game.players if tally.turns and not tally.computer
    ):
        own = sums.setdefault(names.setdefault(tally.name.casefold(), tally.name), Counter())
        own.update(tally.model_dump(exclude={"name", "total", "best", "computer"}), games=1)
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
