"""A game in a few figures, which spare reading its log for lists and statistics."""

import json
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field, field_validator
from typing_extensions import TypedDict

from companion.records.match import Match
from companion.records.names import name_key
from companion.records.settings import Settings
from companion.records.store import GameRow
from companion.rules import Rules
from companion.rules.internal import Strength


class Tally(BaseModel):
    name: str = Field(min_length=1)  # as the person is called today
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
    left: bool = False


class Summary(BaseModel):
    rules: dict[str, Any]
    players: list[Tally] = Field(min_length=1)

    @field_validator("rules")
    @classmethod
    def _make_sense(cls, rules: dict[str, Any]) -> dict[str, Any]:
        _rules_from(json.dumps(rules))
        return rules

    @property
    def house_rules(self) -> Rules:
        return _rules_from(json.dumps(self.rules))

    @property
    def finished(self) -> bool:
        return any(tally.won for tally in self.players)

    def places_of(self, name: str) -> list[int]:
        """The numbers under which a person played."""
        key = name_key(name)
        return [
            n for n, tally in enumerate(self.players) if name_key(tally.name) == key and not tally.computer
        ]


@lru_cache(maxsize=64)
def _rules_from(text: str) -> Rules:
    """A club's thousand games have a few sets of rules between them."""
    return Rules.from_dict(json.loads(text))


def summary(match: Match) -> Summary:
    sheet = match.ruling.sheet
    game, tallies = sheet.game, []
    finished = [turn for turn in sheet.turns() if turn.thrown and turn.ending]
    for number, (player, name) in enumerate(zip(game.players, match.people, strict=True)):
        turns = [turn for turn in finished if turn.player == number]
        tally = Tally(
            name=name,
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
            left=number not in game.seats,
        )
        tallies.append(tally)
    return Summary(rules=game.rules.to_dict(), players=tallies)


def own_score(summary: Summary, name: str, rules: Rules) -> int | None:
    """What a person scored, adjustments aside, if they finished this game alone under these rules."""
    tally, *others = summary.players
    is_theirs = summary.places_of(name) and not others
    counts = is_theirs and tally.won and summary.house_rules == rules
    return tally.total - tally.adjusted if counts else None


class ListedPlayer(TypedDict):
    name: str
    total: int
    computer: Strength | None
    left: bool


class ListedGame(TypedDict):
    id: int
    started: float
    live: bool
    damaged: bool
    players: list[ListedPlayer]
    rules_name: str | None
    winner: str | None


def listing(row: GameRow, summary: Summary | None, damaged: bool, settings: Settings) -> ListedGame:
    """A game that cannot be read has no summary."""
    tallies = summary.players if summary else []
    return {
        "id": row.number,
        "started": row.started,
        "live": row.number == settings.live,
        "damaged": damaged,
        "players": [
            {"name": tally.name, "total": tally.total, "computer": tally.computer, "left": tally.left}
            for tally in tallies
        ],
        "rules_name": settings.rules_name(summary.house_rules) if summary else None,
        "winner": next((tally.name for tally in tallies if tally.won), None),
    }
