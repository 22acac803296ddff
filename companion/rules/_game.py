"""A game at one moment, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from companion.rules._checks import RulesError, checked_word, shown
from companion.rules._house import PRESETS, Rules
from companion.rules._moves import Roll
from companion.rules._scoring import LegalKeep

MAX_PLAYERS = 12

Ending = Literal["bank", "bust", "overshoot", "void", "win"]


class IllegalMove(ValueError):
    """A move that the rules do not allow now. The message says why."""


@dataclass(frozen=True)
class Player:
    name: str
    total: int = 0
    open: bool = False
    busts: int = 0  # in a row


@dataclass(frozen=True)
class Offer:
    """What a bank leaves to roll on. `odd` says that the odd die is among the dice."""

    points: int
    dice: int
    odd: bool = False


@dataclass(frozen=True, kw_only=True)
class Game:
    """Immutable. Start one with `new_game`, and get the next with `play`.

    Players are numbered from 0 in the order in which they joined; `seats` is the order of play.
    """

    rules: Rules
    players: tuple[Player, ...]
    seats: tuple[int, ...]
    player: int = 0
    turn_points: int = 0
    dice_to_roll: int
    odd_free: bool  # the odd die is among the dice to roll
    thrown: Roll | None = None  # the throw that waits for a keep
    keeps: tuple[LegalKeep, ...] = ()
    pairs_step: int = 0
    last_round: tuple[int, ...] | None = None  # in a race, those who still have a turn
    winner: int | None = None
    _hot: bool = False
    _rolled_on: int = 0  # the points with which this turn started
    _left: tuple[int, Offer] | None = None  # who banked last, and what they left
    _ending: Ending | None = None  # how the latest move ended a turn, if it did

    @property
    def phase(self) -> Literal["roll", "keep", "over"]:
        return "over" if self.winner is not None else "keep" if self.thrown else "roll"

    @property
    def next_player(self) -> int:
        """Whose turn comes after this one."""
        at = self.seats.index(self.player) + 1
        waiting = self.last_round or self.seats
        return next((seat for seat in self.seats[at:] + self.seats[:at] if seat in waiting), self.player)

    @property
    def roll_on(self) -> Offer | None:
        """The offer that stands, until the player throws."""
        if self._left is None or self.winner is not None:
            return None
        (banker, offer), player = self._left, self.players[self.player]
        too_far = self.rules.finish == "exact" and player.total + offer.points >= self.rules.target
        return offer if player.open and banker != self.player and not too_far else None

    @property
    def to_beat(self) -> int | None:
        """The highest total, in a race's last round."""
        return None if self.last_round is None else max(self.players[seat].total for seat in self.seats)

    @property
    def can_bank(self) -> bool:
        return self.bank_refusal is None

    @property
    def bank_refusal(self) -> str | None:
        """Why the player may not bank now, if they may not."""
        if self.winner is not None:
            return "The game is over."
        if self.thrown:
            return "Keep some dice first."
        if not self.turn_points:
            return "Throw the dice first."
        if self._hot and self.rules.hot_dice_must_roll:
            return "Hot dice must be thrown again."
        return shortfall(self, self.turn_points)


def new_game(players: Sequence[str], rules: Rules = PRESETS["classic"]) -> Game:
    """A game before its first throw. Raises `RulesError` unless there are 1 to 12 names."""
    if not isinstance(players, list | tuple):
        raise RulesError(f'Players must be a list of names such as ["A", "B"], not {shown(players)}.')
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise RulesError(f"A game takes 1 to {MAX_PLAYERS} players, not {len(players):,}.")
    return Game(
        rules=rules,
        players=tuple(newcomer(rules, name) for name in players),
        seats=tuple(range(len(players))),
        dice_to_roll=rules.dice,
        odd_free=rules.odd_die,
    )


def newcomer(rules: Rules, name: str) -> Player:
    return Player(checked_word("A player's name", name), open=rules.opening == 0)


def in_turn(game: Game) -> bool:
    """Whether the player has thrown yet."""
    return game.thrown is not None or game.turn_points > 0


def ending(game: Game) -> Ending | None:
    """How the move that led here ended a turn, if it did."""
    return game._ending


def rolled_on(game: Game) -> int:
    """The points with which the turn under way started."""
    return game._rolled_on


def shortfall(game: Game, points: int) -> str | None:
    """Why a turn of so many points is too little to bank, if it is."""
    rules, player, to_beat = game.rules, game.players[game.player], game.to_beat
    if not player.open and points < rules.opening:
        return f"{player.name} needs {rules.opening:,} in one turn to go down, and has {points:,}."
    if points < rules.turn_minimum:
        return f"A turn must bank at least {rules.turn_minimum:,}, and {player.name} has {points:,}."
    if to_beat is not None and player.total + points <= to_beat:
        return f"{player.name} must beat {to_beat:,}, and would have {player.total + points:,}."
    return None


def changed(game: Game, **changes: Any) -> Game:
    """`dataclasses.replace` at a tenth of its cost, which is most of a replay's."""
    copy = object.__new__(Game)
    object.__setattr__(copy, "__dict__", game.__dict__ | changes)
    return copy


def turn_ended(game: Game, how: Ending | None, left: tuple[int, Offer] | None = None) -> Game:
    """The start of the next turn, or the end of a race."""
    waiting = game.last_round
    if waiting is not None:
        waiting = tuple(seat for seat in waiting if seat != game.player)
        if not waiting:
            return won(game, max(game.seats, key=lambda seat: game.players[seat].total), how)
    return _cleared(game, player=game.next_player, last_round=waiting, _left=left, _ending=how)


def won(game: Game, winner: int, how: Ending | None) -> Game:
    return _cleared(game, player=winner, winner=winner, last_round=None, _left=None, _ending=how)


def with_player(game: Game, index: int, player: Player) -> Game:
    return changed(game, players=(*game.players[:index], player, *game.players[index + 1 :]))


def _cleared(game: Game, **changes: Any) -> Game:
    dice, odd = game.rules.dice, game.rules.odd_die
    return changed(
        game,
        turn_points=0,
        dice_to_roll=dice,
        odd_free=odd,
        thrown=None,
        keeps=(),
        _hot=False,
        _rolled_on=0,
        **changes,
    )
