"""Standings, head-to-head and personal bests. Computers are opponents, and have no figures of their own."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import mean
from typing import NamedTuple

from typing_extensions import TypedDict

from companion.records.games import PastGame
from companion.records.people import Person, PersonView
from companion.records.summaries import Tally


class Rival(PersonView):
    ahead: int
    behind: int


class Best(TypedDict):
    value: int
    game: int
    started: float


class Bests(TypedDict):
    turn: Best | None
    score: Best | None
    quickest_win: Best | None


class PersonsFigures(PersonView):
    games: int
    wins: int
    turns: int
    mean_turn: int | None
    bust_rate: float | None
    roll_ons: int
    roll_on_points: int
    bests: Bests
    rivals: list[Rival]
    place: int | None


class Statistics(TypedDict):
    finished: int
    unfinished: int
    players: list[PersonsFigures]


class Contender(PersonView):
    wins: int
    place: int


class HeadToHead(TypedDict):
    games: int
    last_played: float
    players: list[Contender]  # in the order of their places


class _Played(NamedTuple):
    """One person's part in one game."""

    game: PastGame
    tally: Tally

    @property
    def to_the_end(self) -> bool:
        return self.game.summary.finished and not self.tally.has_left

    @property
    def is_result(self) -> bool:
        """A win or a loss."""
        return self.game.summary.is_contest and not self.tally.has_left

    @property
    def share_beaten(self) -> float:
        """Of the opponents who stayed to the end: 1 for the winner, and 0 for whoever came last."""
        opponents = [
            other for other in self.game.summary.players if other is not self.tally and not other.has_left
        ]
        beaten = [other for other in opponents if self.tally.is_ahead_of(other)]
        return len(beaten) / len(opponents)


class _Standing(NamedTuple):
    """What decides a place, the weightiest first. Higher is better."""

    wins: int
    share_won: float
    share_beaten: float


def statistics(games: Sequence[PastGame]) -> Statistics:
    """`games` come latest first."""
    records: dict[Person, list[_Played]] = {}
    for game in games:
        for person, tally in game.players():
            played = _Played(game, tally)
            if not tally.computer and (tally.turns or played.to_the_end):
                records.setdefault(person, []).append(played)
    places = _places(records)
    in_order = [*places, *(person for person in records if person not in places)]
    finished = [game for game in games if game.summary.finished]
    return {
        "finished": len(finished),
        "unfinished": len(games) - len(finished),
        "players": [_figures(person, records[person], places.get(person)) for person in in_order],
    }


def head_to_head(games: Sequence[PastGame], people: Sequence[Person]) -> HeadToHead | None:
    """How two or more people stand, over the games that all played to the end. None if there are none."""
    records: dict[Person, list[_Played]] = {person: [] for person in people}
    dates = []
    for game in games:
        stayed = {person: tally for person, tally in game.players() if not tally.has_left}
        if game.summary.is_contest and all(person in stayed for person in records):
            dates.append(game.started)
            for person, record in records.items():
                record.append(_Played(game, stayed[person]))
    if len(records) < 2 or not dates:
        return None
    players = [
        Contender(**person.view(), wins=len(_wins(records[person])), place=place)
        for person, place in _places(records).items()
    ]
    return {"games": len(dates), "last_played": max(dates), "players": players}


def scores_alone(games: Sequence[PastGame], number: int) -> tuple[int | None, int | None]:
    """The score of game `number`, which one person finished alone, and their best other one by its rules."""
    this = next(game for game in games if game.number == number)
    scores = {
        game.number: game.summary.players[0].played_for
        for game in games
        if game.people == this.people
        and game.summary.rules == this.summary.rules
        and game.summary.finished
        and not game.summary.players[0].computer
    }
    score = scores.pop(number, None)
    return score, max(scores.values(), default=None)


def _wins(record: Iterable[_Played]) -> list[_Played]:
    return [played for played in record if played.is_result and played.tally.won]


def _places(records: dict[Person, list[_Played]]) -> dict[Person, int]:
    """Of those who have a win or a loss, the best first. Equals share a place."""
    standings = {}
    for person, record in records.items():
        if results := [played for played in record if played.is_result]:
            wins = len(_wins(results))
            share_beaten = mean(played.share_beaten for played in results)
            standings[person] = _Standing(wins, wins / len(results), share_beaten)
    best_first = sorted(standings, key=standings.__getitem__, reverse=True)
    ranked = [standings[person] for person in best_first]
    return {person: ranked.index(standings[person]) + 1 for person in best_first}


def _figures(person: Person, record: list[_Played], place: int | None) -> PersonsFigures:
    tallies = [played.tally for played in record]
    turns = sum(tally.turns for tally in tallies)
    return {
        **person.view(),
        "games": len([played for played in record if played.is_result]),
        "wins": len(_wins(record)),
        "turns": turns,
        "mean_turn": round(sum(tally.banked for tally in tallies) / turns) if turns else None,
        "bust_rate": sum(tally.busts for tally in tallies) / turns if turns else None,
        "roll_ons": sum(tally.roll_ons for tally in tallies),
        "roll_on_points": sum(tally.rolled_on for tally in tallies),
        "bests": _bests(record),
        "rivals": _rivals(person, record),
        "place": place,
    }


def _bests(record: list[_Played]) -> Bests:
    def values(among: Iterable[_Played], value_of: Callable[[Tally], int]) -> list[Best]:
        """The earliest first, so that of equals the one that was reached first is chosen."""
        found = [Best(value=value_of(tally), game=game.number, started=game.started) for game, tally in among]
        return [each for each in reversed(found) if each["value"] > 0]

    def value(best: Best) -> int:
        return best["value"]

    finished = [played for played in record if played.to_the_end]
    return {
        "turn": max(values(record, lambda tally: tally.best), key=value, default=None),
        "score": max(values(finished, lambda tally: tally.played_for), key=value, default=None),
        "quickest_win": min(values(_wins(record), lambda tally: tally.turns), key=value, default=None),
    }


def _rivals(person: Person, record: list[_Played]) -> list[Rival]:
    """How often `person` finished ahead of each other person, and behind. The most often met come first."""
    met = Counter[Person]()
    ahead = Counter[Person]()
    behind = Counter[Person]()
    for game, own in (played for played in record if played.is_result):
        for rival, theirs in game.players():
            if rival == person or theirs.has_left or theirs.computer:
                continue
            met[rival] += 1
            if own.is_ahead_of(theirs):
                ahead[rival] += 1
            elif theirs.is_ahead_of(own):
                behind[rival] += 1
    return [Rival(**rival.view(), ahead=ahead[rival], behind=behind[rival]) for rival, _ in met.most_common()]
