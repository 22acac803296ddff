"""A game at one moment: its players, whose turn it is and comes next, and what may be banked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.rules._checks import RulesError, checked_name, shown
from companion.rules._house import PRESETS, Rules, finish_of, least_points
from companion.rules._moves import Roll
from companion.rules._options import STEP
from companion.rules._scoring import Alike, LegalKeep
from companion.words import say

MAX_PLAYERS = 12

Phase = Literal["roll", "keep", "over"]
# How a turn ended. "void" is with no score and no bust, and "win" is by a throw that wins outright.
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
    players: tuple[Player, ...]  # with those who have gone
    seats: tuple[int, ...]
    next_seats: tuple[int, ...] | None = None  # an order of play that waits for the next round
    player: int = 0
    turn_points: int = 0
    dice_to_roll: int
    odd_free: bool  # the odd die is among the dice to roll
    thrown: Roll | None = None  # the throw that waits for a keep
    keeps: tuple[LegalKeep, ...] = ()
    pairs_step: int = 0  # 0, 1 or 2: how far three pairs have risen
    alike: Alike = ()
    turns: tuple[int, ...] = ()  # in a game of fixed rounds, how many each player has had
    winner: int | None = None
    ended_early: bool = False  # the game is over because the table ended it

    # This turn.
    _hot: bool = False  # the latest keep used up the dice
    _rolled_on: int = 0  # the points with which the turn started
    _last_bank: tuple[int, Offer] | None = None  # who banked and what they offer, until the next throw
    _ending: Ending | None = None  # how the latest move ended a turn, if it did

    # This round.
    _starter: int | None = None  # who began it; None until the game's first turn has ended
    _previous_player: int | None = None
    _after_target: tuple[int, ...] | None = None  # once the target is reached, those who still have a turn
    _after_call: tuple[int, ...] | None = None  # the same, once the table has called the last round

    # The game so far.
    _reached: tuple[int, ...] = ()  # the players, in the order in which their totals last changed
    _have_banked: frozenset[int] = frozenset()

    @property
    def phase(self) -> Phase:
        if self.winner is not None:
            return "over"
        return "keep" if self.thrown else "roll"

    @property
    def next_player(self) -> int:
        """Whose turn comes after this one; the same player, if nobody else has a turn to come."""
        waiting = still_to_play(self)
        for who in rest_of_round(self) + next_round(self):
            if who in waiting and who != self.player:
                return who
        return self.player

    @property
    def roll_on(self) -> Offer | None:
        """The offer that stands, until the player throws."""
        if self._last_bank is None:
            return None
        banker, offer = self._last_bank
        player = self.players[self.player]
        if banker == self.player or not player.open:
            return None
        if finish_of(self.rules) == "exact" and player.total + offer.points >= self.rules.target:
            return None
        return offer

    @property
    def last_round(self) -> tuple[int, ...] | None:
        """Who still has a turn, once the target is reached or the table has called the last round."""
        if self._after_target is None and self._after_call is None:
            return None
        return still_to_play(self)

    @property
    def to_beat(self) -> int | None:
        """The highest total, in a last round."""
        return None if self.last_round is None else highest_total(self)

    @property
    def can_bank(self) -> bool:
        must_roll = self._hot and self.rules.hot_dice_must_roll
        return not (self.thrown or must_roll) and self.turn_points >= least_to_bank(self)

    @property
    def bank_refusal(self) -> str | None:
        """Why the player may not bank now, if they may not."""
        if self.winner is not None:
            return say("illegal.over")
        if self.thrown:
            return say("illegal.keep_first")
        if not self.turn_points:
            return say("illegal.throw_first")
        if self._hot and self.rules.hot_dice_must_roll:
            return say("illegal.hot_dice")
        return shortfall(self, self.turn_points)


def new_game(players: Sequence[str], rules: Rules = PRESETS["classic"]) -> Game:
    """A game before its first throw. Raises `RulesError` unless there are 1 to 12 names."""
    if not isinstance(players, list | tuple):
        raise RulesError(f'Players must be a list of names such as ["A", "B"], not {shown(players)}.')
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise RulesError(say("invalid.players", most=MAX_PLAYERS, n=len(players)))
    return Game(
        rules=rules,
        players=tuple(newcomer(rules, name) for name in players),
        seats=tuple(range(len(players))),
        dice_to_roll=rules.dice,
        odd_free=rules.odd_die,
        turns=(0,) * len(players) if rules.rounds else (),
    )


def newcomer(rules: Rules, name: str) -> Player:
    return Player(checked_name(name), open=rules.opening == 0)


def changed(game: Game, **changes: object) -> Game:
    """The same as `dataclasses.replace`, which is ten times slower and would take most of a replay's time."""
    copy = object.__new__(Game)
    object.__setattr__(copy, "__dict__", game.__dict__ | changes)
    return copy


def with_player(game: Game, who: int, player: Player) -> Game:
    players = (*game.players[:who], player, *game.players[who + 1 :])
    if player.total == game.players[who].total:
        return changed(game, players=players)
    others = (other for other in game._reached if other != who)
    return changed(game, players=players, _reached=(*others, who))


def with_names(game: Game, names: Sequence[str]) -> Game:
    """The same position with its players renamed, in order. Further names are ignored."""
    renamed = [replace(player, name=name) for player, name in zip(game.players, names, strict=False)]
    return changed(game, players=(*renamed, *game.players[len(renamed) :]))


# The order of play.


def still_to_play(game: Game) -> tuple[int, ...]:
    """The players who have a turn to come, or are in it."""
    waiting = due_a_turn(game)
    if game._after_call is None:
        return waiting
    return tuple(who for who in waiting if who in game._after_call)


def due_a_turn(game: Game) -> tuple[int, ...]:
    """Those who would be still to play if the table had not called the last round."""
    if game.turns:
        return tuple(who for who in game.seats if game.turns[who] < game.rules.rounds)
    return game.seats if game._after_target is None else game._after_target


def seats_from(seats: tuple[int, ...], first: int) -> tuple[int, ...]:
    """The order of play, once round the table from player `first`."""
    at = seats.index(first)
    return seats[at:] + seats[:at]


def starter(game: Game) -> int:
    """Who began the round."""
    return game.player if game._starter is None else game._starter


def rest_of_round(game: Game) -> tuple[int, ...]:
    """The player, and those after them until the turn would come back to whoever began the round."""
    order = seats_from(game.seats, starter(game))
    return order[order.index(game.player) :]


def next_round(game: Game) -> tuple[int, ...]:
    """The order of play in the next round, from the player who begins it."""
    return round_after(game, last_to_play=rest_of_round(game)[-1])


def round_after(game: Game, last_to_play: int | None) -> tuple[int, ...]:
    """The order of play in the round that follows that player's turn.

    If seats change, whoever takes the starter's seat begins, unless they would then play twice running.
    So the round A B C is followed by B A C if A and B change seats, and by A C B if A and C do.
    """
    if game.next_seats is None:
        return seats_from(game.seats, starter(game))
    staying = [who for who in game.seats if who in game.next_seats]  # a player may be just leaving
    successor = game.next_seats[staying.index(starter(game))]
    return seats_from(game.next_seats, starter(game) if successor == last_to_play else successor)


# What a bank must come to.


def highest_total(game: Game) -> int:
    return max(game.players[who].total for who in game.seats)


def must_take_lead(game: Game) -> bool:
    """Whether the player may bank only a total above the highest."""
    return game._after_target is not None and game.rules.finish == "race" and game.rules.must_beat


def least_to_bank(game: Game) -> int:
    """The fewest points for which there is no `shortfall`."""
    player = game.players[game.player]
    least = least_points(game.rules, player.open)
    if must_take_lead(game):
        return max(least, highest_total(game) + STEP - player.total)
    return least


def shortfall(game: Game, points: int) -> str | None:
    """Why a turn of so many points is too little to bank, if it is."""
    rules = game.rules
    player = game.players[game.player]
    if not player.open and points < rules.opening:
        return say("illegal.opening", name=player.name, least=rules.opening, points=points)
    if points < rules.turn_minimum:
        return say("illegal.turn_minimum", least=rules.turn_minimum, name=player.name, points=points)
    total = player.total + points
    if must_take_lead(game) and total <= highest_total(game):
        return say("illegal.must_beat", name=player.name, top=highest_total(game), total=total)
    return None
