"""A game at one moment, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from companion.rules._checks import RulesError, checked_name, shown
from companion.rules._house import PRESETS, Rules, blank_cost, finish_of, least_points
from companion.rules._moves import Roll
from companion.rules._options import STEP
from companion.rules._scoring import Alike, LegalKeep
from companion.words import say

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
    alike: Alike = ()
    turns: tuple[int, ...] = ()  # in a game of fixed rounds, how many each player has had
    next_seats: tuple[int, ...] | None = None  # an order of play that waits for the next round
    winner: int | None = None
    ended_early: bool = False  # the game is over because the table ended it
    _starter: int | None = None  # who begins each round; None until the first turn has ended
    _previous_player: int | None = None  # who had the turn before this one
    _after_target: tuple[int, ...] | None = None  # once the target is reached, those who still have a turn
    _after_call: tuple[int, ...] | None = None  # the same, once the table has called the last round
    _reached: tuple[int, ...] = ()  # the players, in the order in which their totals last changed
    _have_banked: frozenset[int] = frozenset()
    _hot: bool = False
    _rolled_on: int = 0  # the points with which this turn started
    _left: tuple[int, Offer] | None = None  # who banked last, and what they left
    _ending: Ending | None = None  # how the latest move ended a turn, if it did

    @property
    def phase(self) -> Literal["roll", "keep", "over"]:
        return "over" if self.winner is not None else "keep" if self.thrown else "roll"

    @property
    def next_player(self) -> int:
        """Whose turn comes after this one; the same player, if nobody's does."""
        after = turn_ended(self, None)
        return after.player if self.winner is None and after.winner is None else self.player

    @property
    def last_round(self) -> tuple[int, ...] | None:
        """Who still has a turn, once the target is reached or the table has called the last round."""
        if self._after_target is None and self._after_call is None:
            return None
        return still_to_play(self)

    @property
    def roll_on(self) -> Offer | None:
        """The offer that stands, until the player throws."""
        if self._left is None or self.winner is not None:
            return None
        (banker, offer), player = self._left, self.players[self.player]
        too_far = finish_of(self.rules) == "exact" and player.total + offer.points >= self.rules.target
        return offer if player.open and banker != self.player and not too_far else None

    @property
    def to_beat(self) -> int | None:
        """The highest total, in a last round."""
        return None if self.last_round is None else max(self.players[seat].total for seat in self.seats)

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


def name_of(game: Game, who: int | None = None) -> str:
    """By default, of the player whose turn it is."""
    return game.players[game.player if who is None else who].name


def in_turn(game: Game) -> bool:
    """Whether the player has thrown yet."""
    return game.thrown is not None or game.turn_points > 0


def has_hot_dice(game: Game) -> bool:
    """Whether the keep just made left no die, so that all are thrown again."""
    return game._hot


def ending(game: Game) -> Ending | None:
    """How the move that led here ended a turn, if it did."""
    return game._ending


def rolled_on(game: Game, takes_offer: bool) -> int:
    """The points with which the turn started or, if its player takes an offer that stands, will start."""
    return game.roll_on.points if takes_offer and game.roll_on else game._rolled_on


def still_to_play(game: Game) -> tuple[int, ...]:
    """The players who have a turn to come, or are in it."""
    waiting = _allowed_by_the_rules(game)
    if game._after_call is None:
        return waiting
    return tuple(who for who in waiting if who in game._after_call)


def _allowed_by_the_rules(game: Game) -> tuple[int, ...]:
    """Those who would have a turn to come if the table had not called the last round."""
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
    first = _next_starter(game, last_to_play=rest_of_round(game)[-1])
    return seats_from(game.next_seats or game.seats, first)


def last_round_was_called(game: Game) -> bool:
    """Whether the table has said that the game ends with this round."""
    return game._after_call is not None


def end_refusal(game: Game) -> str | None:
    """Why the table may not end the game early, if it may not."""
    if game.winner is not None:
        return say("illegal.over")
    if not any(who in game._have_banked or game.players[who].total > 0 for who in game.seats):
        return say("illegal.nobody_scored")
    return None


def must_take_lead(game: Game) -> bool:
    """Whether the player may bank only a total above `to_beat`."""
    return game._after_target is not None and game.rules.finish == "race" and game.rules.must_beat


def placings(game: Game) -> list[int]:
    """The seated players, the winner or else the highest total first. Of equal totals, the first reached."""
    when = {who: place for place, who in enumerate(game._reached)}
    return sorted(
        game.seats, key=lambda who: (who != game.winner, -game.players[who].total, when.get(who, -1))
    )


def needs_exactly(game: Game, who: int) -> int | None:
    """What a player's total lacks of an exact finish; None under any other."""
    return game.rules.target - game.players[who].total if finish_of(game.rules) == "exact" else None


def overshoots(game: Game, points: int) -> bool:
    """Whether keeping so many more points would pass an exact finish."""
    need = needs_exactly(game, game.player)
    return need is not None and game.turn_points + points > need


def lands(game: Game, points: int) -> bool:
    """Whether keeping so many more points would win by an exact finish."""
    return game.turn_points + points == needs_exactly(game, game.player)


def dice_left(game: Game, keep: LegalKeep) -> int:
    """How many dice a keep from the waiting throw leaves; 0 is hot dice."""
    return game.dice_to_roll - len(keep.dice)


def dice_next(game: Game, keep: LegalKeep) -> int:
    """How many dice there are to throw after that keep."""
    return dice_left(game, keep) or game.rules.dice


def third_bust_is_next(game: Game, who: int) -> bool:
    """Whether a player's next bust is a third in a row, and that is punished."""
    return game.rules.three_busts > 0 and game.players[who].busts == 2


def bust_penalty(game: Game, all_dice: bool = False) -> int:
    """What a bust would now take off the player's total, if it came with all the dice or with fewer."""
    rules, player = game.rules, game.players[game.player]
    penalty = rules.three_busts * third_bust_is_next(game, game.player) + blank_cost(rules) * all_dice
    return penalty if rules.below_zero else min(penalty, player.total)


def least_to_bank(game: Game) -> int:
    """The fewest points for which there is no `shortfall`."""
    rules, player = game.rules, game.players[game.player]
    behind = (game.to_beat or 0) - player.total if must_take_lead(game) else 0
    return max(behind + STEP, least_points(rules, player.open))


def shortfall(game: Game, points: int) -> str | None:
    """Why a turn of so many points is too little to bank, if it is."""
    rules, player, to_beat = game.rules, game.players[game.player], game.to_beat
    name, total = player.name, player.total + points
    if not player.open and points < (least := rules.opening):
        return say("illegal.opening", name=name, least=least, points=points)
    if points < (least := rules.turn_minimum):
        return say("illegal.turn_minimum", least=least, name=name, points=points)
    if to_beat is not None and must_take_lead(game) and total <= to_beat:
        return say("illegal.must_beat", name=name, top=to_beat, total=total)
    return None


def changed(game: Game, **changes: Any) -> Game:
    """`dataclasses.replace` at a tenth of its cost, which is most of a replay's."""
    copy = object.__new__(Game)
    object.__setattr__(copy, "__dict__", game.__dict__ | changes)
    return copy


def turn_ended(game: Game, how: Ending | None, left: tuple[int, Offer] | None = None) -> Game:
    """The start of the next turn, or the end of a game in which nobody has one to come."""
    who, turns = game.player, list(game.turns)
    if turns:
        turns[who] += 1
    game = changed(
        game,
        turns=tuple(turns),
        _starter=starter(game),
        _previous_player=who,
        _after_target=without(game._after_target, who),
        _after_call=without(game._after_call, who),
    )
    if not still_to_play(game):
        return played_out(game, how)
    return _cleared(_passed_on(game), _left=left, _ending=how)


def _passed_on(game: Game) -> Game:
    """The game with the next player to play. If that begins a round, any waiting seats are taken."""
    waiting = still_to_play(game)
    if game.next_seats and not any(who in waiting for who in rest_of_round(game)[1:]):
        return with_next_seats(game, last_to_play=game.player)
    others = seats_from(game.seats, game.player)[1:]
    return changed(game, player=next((who for who in others if who in waiting), game.player))


def with_next_seats(game: Game, last_to_play: int | None) -> Game:
    """The start of a round in the order that was waiting for it."""
    seats, first = game.next_seats or game.seats, _next_starter(game, last_to_play)
    waiting = still_to_play(game)
    player = next(who for who in seats_from(seats, first) if who in waiting)
    first_if_begun = None if nobody_has_played(game) else first
    return changed(game, seats=seats, next_seats=None, player=player, _starter=first_if_begun)


def _next_starter(game: Game, last_to_play: int | None) -> int:
    """Whoever takes the starter's seat begins, unless that would give them two turns running."""
    if game.next_seats is None:
        return starter(game)
    staying = [who for who in game.seats if who in game.next_seats]
    successor = game.next_seats[staying.index(starter(game))]
    return starter(game) if successor == last_to_play else successor


def without(players: tuple[int, ...] | None, who: int) -> tuple[int, ...] | None:
    return None if players is None else tuple(other for other in players if other != who)


def played_out(game: Game, how: Ending | None) -> Game:
    """The end of a game in which nobody has a turn to come. The highest total wins."""
    if _allowed_by_the_rules(game):
        return ended_early(game, how)
    if must_take_lead(game):
        # Only a typed score that the table let stand can draw level here, and the earlier seat wins.
        return won(game, max(game.seats, key=lambda who: game.players[who].total), how)
    return won(game, placings(game)[0], how)


def ended_early(game: Game, how: Ending | None) -> Game:
    return changed(won(game, placings(game)[0], how), ended_early=True)


def won(game: Game, winner: int, how: Ending | None) -> Game:
    return _cleared(
        game,
        player=winner,
        winner=winner,
        next_seats=None,
        _after_target=None,
        _after_call=None,
        _left=None,
        _ending=how,
    )


def nobody_has_played(game: Game) -> bool:
    """Whether no turn has ended yet."""
    return game._starter is None


def with_player(game: Game, who: int, player: Player) -> Game:
    if player.total != game.players[who].total:
        game = changed(game, _reached=(*(other for other in game._reached if other != who), who))
    return changed(game, players=(*game.players[:who], player, *game.players[who + 1 :]))


def _cleared(game: Game, **changes: Any) -> Game:
    dice, odd = game.rules.dice, game.rules.odd_die
    return changed(
        game,
        turn_points=0,
        dice_to_roll=dice,
        odd_free=odd,
        thrown=None,
        keeps=(),
        alike=(),
        _hot=False,
        _rolled_on=0,
        **changes,
    )
