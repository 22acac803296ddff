"""What else follows from a game's position, beyond the public attributes of `Game`."""

from companion.rules._game import Ending, Game
from companion.rules._house import blank_cost, finish_of
from companion.rules._scoring import LegalKeep
from companion.words import say


def name_of(game: Game, who: int | None = None) -> str:
    """By default, of the player whose turn it is."""
    return game.players[game.player if who is None else who].name


def in_turn(game: Game) -> bool:
    """Whether the player has thrown yet."""
    return game.thrown is not None or game.turn_points > 0


def nobody_has_played(game: Game) -> bool:
    """Whether the game's first turn has yet to end."""
    return game._starter is None


def has_hot_dice(game: Game) -> bool:
    """Whether the keep just made left no die, so that all are thrown again."""
    return game._hot


def ending(game: Game) -> Ending | None:
    """How the move that led here ended a turn, if it did."""
    return game._ending


def rolled_on(game: Game, takes_offer: bool) -> int:
    """The points with which the turn started or, if its player takes an offer that stands, will start."""
    return game.roll_on.points if takes_offer and game.roll_on else game._rolled_on


def dice_left(game: Game, keep: LegalKeep) -> int:
    """How many dice a keep from the waiting throw leaves; 0 is hot dice."""
    return game.dice_to_roll - len(keep.dice)


def dice_next(game: Game, keep: LegalKeep) -> int:
    """How many dice there are to throw after that keep."""
    return dice_left(game, keep) or game.rules.dice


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


def third_bust_is_next(game: Game, who: int) -> bool:
    """Whether a player's next bust is a third in a row, and that is punished."""
    return game.rules.three_busts > 0 and game.players[who].busts == 2


def bust_penalty(game: Game, all_dice: bool = False) -> int:
    """What a bust would now take off the player's total, if it came with all the dice or with fewer."""
    penalty = 0
    if third_bust_is_next(game, game.player):
        penalty += game.rules.three_busts
    if all_dice:
        penalty += blank_cost(game.rules)
    return penalty if game.rules.below_zero else min(penalty, game.players[game.player].total)


def placings(game: Game) -> list[int]:
    """The seated players, the winner or else the highest total first. Of equal totals, the first reached."""
    when = {who: place for place, who in enumerate(game._reached)}
    return sorted(
        game.seats, key=lambda who: (who != game.winner, -game.players[who].total, when.get(who, -1))
    )


def last_round_was_called(game: Game) -> bool:
    """Whether the table has said that the game ends with this round."""
    return game._after_call is not None


def end_refusal(game: Game) -> str | None:
    """Why the table may not end the game early, if it may not."""
    if game.winner is not None:
        return say("illegal.over")
    # Penalties may have taken all that a player scored, and a total may come from an adjustment alone.
    if not any(who in game._have_banked or game.players[who].total > 0 for who in game.seats):
        return say("illegal.nobody_scored")
    return None
