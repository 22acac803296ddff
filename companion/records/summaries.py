"""A game in a few figures, which spare reading its log for lists and statistics."""

from typing import Annotated

from pydantic import BaseModel, Field, PlainSerializer, PlainValidator

from companion.records.match import Match
from companion.rules import Rules
from companion.rules.internal import Strength


class Tally(BaseModel):
    """One player's figures in one game."""

    name: str = Field(min_length=1)  # that they played under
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
    has_left: bool = False  # they left the game

    @property
    def played_for(self) -> int:
        return self.total - self.adjusted

    def is_ahead_of(self, other: "Tally") -> bool:
        """The winner may not have the highest total, as when six alike win outright."""
        return (self.won, self.total) > (other.won, other.total)


class Summary(BaseModel):
    rules: Annotated[Rules, PlainValidator(Rules.from_dict), PlainSerializer(Rules.to_dict)]
    players: list[Tally] = Field(min_length=1)

    @property
    def names(self) -> list[str]:
        return [tally.name for tally in self.players]

    @property
    def finished(self) -> bool:
        return any(tally.won for tally in self.players)

    @property
    def is_contest(self) -> bool:
        """Whether it was finished with someone there to beat. Only then is it a win or a loss."""
        stayed = [tally for tally in self.players if not tally.has_left]
        return self.finished and len(stayed) > 1


def summary(match: Match) -> Summary:
    sheet = match.ruling.sheet
    game = sheet.game
    finished_turns = [turn for turn in sheet.turns() if turn.thrown and turn.ending]
    adjustments = list(sheet.adjustments())
    tallies = []
    for number, player in enumerate(game.players):
        turns = [turn for turn in finished_turns if turn.player == number]
        roll_ons = [turn for turn in turns if turn.rolled_on]
        tally = Tally(
            name=player.name,
            total=player.total,
            won=match.ruling.winner == number,
            turns=len(turns),
            banked=sum(max(0, turn.points) for turn in turns),
            best=max([0, *(turn.points for turn in turns)]),
            busts=[turn.ending for turn in turns].count("bust"),
            roll_ons=len(roll_ons),
            rolled_on=sum(max(0, turn.points) for turn in roll_ons),
            adjusted=sum(points for _, who, points in adjustments if who == number),
            computer=match.computers.get(number),
            has_left=number not in game.seats,
        )
        tallies.append(tally)
    return Summary.model_construct(rules=game.rules, players=tallies)
