"""Standings, head-to-head and personal bests. Computers are opponents, and have no figures of their own."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from companion.records.games import PastGame
from companion.records.names import name_key
from companion.records.settings import COLOURS, Settings
from companion.records.summaries import Tally, own_score
from companion.rules.internal import Strength


class PersonView(TypedDict):
    name: str
    colour: int


Person = PersonView


class KnownPlayers(TypedDict):
    """What New game offers. The last four are of the last game."""

    players: list[PersonView]
    last_players: list[str]
    computers: dict[str, Strength]
    head_starts: dict[str, int]
    down: list[str]


class Contender(PersonView):
    wins: int
    place: int


class HeadToHead(TypedDict):
    games: int
    last_played: float
    players: list[Contender]


def head_to_head(games: Sequence[PastGame], people: Sequence[PersonView]) -> HeadToHead | None:
    wins, dates = Counter[str](), []
    for game in games:
        stayed = {tally.name: tally for tally in game.summary.players if not tally.left}
        if game.summary.finished and all(person["name"] in stayed for person in people):
            dates.append(game.started)
            wins.update(name for name, tally in stayed.items() if tally.won)
    if len(people) < 2 or not dates:
        return None
    counts = sorted((wins[person["name"]] for person in people), reverse=True)
    rows = [
        Contender(**person, wins=wins[person["name"]], place=counts.index(wins[person["name"]]) + 1)
        for person in people
    ]
    return {
        "games": len(dates),
        "last_played": max(dates),
        "players": sorted(rows, key=lambda row: row["place"]),
    }


def scores_alone(games: Sequence[PastGame], number: int) -> tuple[int | None, int | None]:
    this = next(game.summary for game in games if game.number == number)
    name, rules = this.players[0].name, this.house_rules
    others = [own_score(game.summary, name, rules) for game in games if game.number != number]
    return own_score(this, name, rules), max((each for each in others if each is not None), default=None)


class Rival(Person):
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


class PersonsFigures(Person):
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


class _Played(NamedTuple):
    game: PastGame
    tally: Tally

    @property
    def to_the_end(self) -> bool:
        return self.game.summary.finished and not self.tally.left

    @property
    def is_result(self) -> bool:
        """A win or a loss. A game alone is neither."""
        return self.to_the_end and len(self.game.summary.players) > 1


def statistics(games: Sequence[PastGame], settings: Settings, at_table: Sequence[str]) -> Statistics:
    """`games` come latest first, so a name is spelt as it last was. `at_table` play in the live game."""
    people: dict[str, list[_Played]] = {}
    for game in games:
        for tally in game.summary.players:
            if not tally.computer and (tally.turns or (game.summary.finished and not tally.left)):
                people.setdefault(name_key(tally.name), []).append(_Played(game, tally))
    names = {key: played[0].tally.name for key, played in people.items()}
    colours = _colours(names.values(), settings, at_table)
    known = {key: Person(name=name, colour=colours[key]) for key, name in names.items()}
    rows = [_figures(known[key], played, known) for key, played in people.items()]
    rows.sort(key=_standing, reverse=True)
    standings = [_standing(row) for row in rows]
    for row in rows:
        row["place"] = standings.index(_standing(row)) + 1 if row["games"] else None
    finished = sum(game.summary.finished for game in games)
    return {"finished": finished, "unfinished": len(games) - finished, "players": rows}


def _standing(row: PersonsFigures) -> tuple[int, bool, int]:
    """Most wins, then from the fewest games."""
    return row["wins"], row["games"] > 0, -row["games"]


def _colours(names: Iterable[str], settings: Settings, at_table: Sequence[str]) -> dict[str, int]:
    """As the table shows them, or would. Those who have none get the least used."""
    colours = {name_key(name): colour for name, colour in settings.colours.items()}
    colours |= zip(map(name_key, at_table), settings.colours_of(at_table), strict=True)
    for key in map(name_key, names):
        if key not in colours:
            colours[key] = min(range(COLOURS), key=list(colours.values()).count)
    return colours


def _figures(person: Person, played: list[_Played], known: dict[str, Person]) -> PersonsFigures:
    tallies, results = [each.tally for each in played], [each.tally for each in played if each.is_result]
    turns = sum(tally.turns for tally in tallies)
    return {
        **person,
        "games": len(results),
        "wins": sum(tally.won for tally in results),
        "turns": turns,
        "mean_turn": round(sum(tally.banked for tally in tallies) / turns) if turns else None,
        "bust_rate": sum(tally.busts for tally in tallies) / turns if turns else None,
        "roll_ons": sum(tally.roll_ons for tally in tallies),
        "roll_on_points": sum(tally.rolled_on for tally in tallies),
        "bests": _bests(played),
        "rivals": _rivals(played, known),
        "place": None,
    }


def _bests(played: list[_Played]) -> Bests:
    def best(among: Iterable[_Played], value: Callable[[Tally], int], sign: int = 1) -> Best | None:
        """Of equals, the first that was reached."""
        scored = [each for each in among if value(each.tally) > 0]
        found = max(reversed(scored), key=lambda each: sign * value(each.tally), default=None)
        return found and Best(value=value(found.tally), game=found.game.number, started=found.game.started)

    wins = (each for each in played if each.is_result and each.tally.won)
    return {
        "turn": best(played, lambda tally: tally.best),
        "score": best(
            (each for each in played if each.to_the_end), lambda tally: tally.total - tally.adjusted
        ),
        "quickest_win": best(wins, lambda tally: tally.turns, sign=-1),
    }


def _rivals(played: list[_Played], known: dict[str, Person]) -> list[Rival]:
    """How often each other person finished behind this one, and ahead. The most often met come first."""
    met, ahead, behind = Counter[str](), Counter[str](), Counter[str]()
    for game, own in (each for each in played if each.is_result):
        for other in game.summary.players:
            if (key := name_key(other.name)) != name_key(own.name) and not (other.left or other.computer):
                met[key] += 1
                ahead[key] += (own.won, own.total) > (other.won, other.total)
                behind[key] += (own.won, own.total) < (other.won, other.total)
    return [{**known[key], "ahead": ahead[key], "behind": behind[key]} for key, _ in met.most_common()]
