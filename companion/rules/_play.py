"""`play(game, move) -> game`: the rules of a turn."""

from companion.rules import _seating
from companion.rules._checks import RulesError, checked_dice, checked_number, checked_score, shown
from companion.rules._endings import turn_ended, won
from companion.rules._game import (
    Ending,
    Game,
    IllegalMove,
    Offer,
    Player,
    changed,
    rest_of_round,
    shortfall,
    still_to_play,
    with_player,
)
from companion.rules._house import finish_of, most_dice_left
from companion.rules._moves import (
    Adjust,
    Bank,
    End,
    Join,
    Keep,
    Leave,
    Move,
    Open,
    Rename,
    Reseat,
    ReseatNextRound,
    Roll,
    Score,
    Skip,
)
from companion.rules._position import (
    bust_penalty,
    dice_left,
    dice_next,
    in_turn,
    lands,
    name_of,
    nobody_has_played,
    overshoots,
    rolled_on,
    third_bust_is_next,
)
from companion.rules._scoring import alike_after, keeps_of, shows_three_pairs, wins_outright
from companion.words import say


def play(game: Game, move: Move) -> Game:
    """The game after a move. Raises `IllegalMove`, saying why, if the rules do not allow it."""
    if move.player is not None or game.winner is not None:
        game = turn_of(game, move.player)
    if game._ending:
        game = changed(game, _ending=None)
    try:
        return _played(game, move)
    except RulesError as error:
        raise IllegalMove(str(error)) from None


def turn_of(game: Game, player: int | None) -> Game:
    """The game with everyone before `player` skipped. Raises `IllegalMove` if that cannot be."""
    if game.winner is not None:
        raise IllegalMove(say("illegal.won", name=name_of(game, game.winner)))
    if player is None:
        return game
    _seating.check_seated(game, player)
    if player != game.player and in_turn(game):
        raise IllegalMove(say("illegal.in_turn", name=name_of(game)))
    if player not in still_to_play(game):
        raise IllegalMove(say("illegal.no_turn_left", name=name_of(game, player)))
    if player != game.player and nobody_has_played(game):
        return changed(game, player=player)  # this says who begins, and costs nobody a turn
    while game.player != player:
        game = turn_ended(game, None, game._last_bank)
    return game


def _played(game: Game, move: Move) -> Game:
    match move:
        case Roll():
            return _roll(game, checked_dice(move.dice), move.odd)
        case Keep():
            return _keep(game, tuple(sorted(checked_dice(move.dice))), move.odd)
        case Bank():
            if refusal := game.bank_refusal:
                raise IllegalMove(refusal)
            return _banked(game, Offer(game.turn_points, game.dice_to_roll, game.odd_free))
        case Score():
            return _score(game, move)
        case Skip():
            return turn_ended(game, "void", game._last_bank)
    return _played_without_a_turn(game, move)


def _played_without_a_turn(game: Game, move: Move) -> Game:
    match move:
        case Join():
            return _seating.join(game, move.name)
        case Leave():
            return _seating.leave(game, move.who)
        case Rename():
            return _seating.rename(game, move.who, move.name)
        case Reseat():
            return _seating.reseat(game, tuple(move.seats))
        case ReseatNextRound():
            return _seating.reseat_next_round(game, tuple(move.seats))
        case Open():
            return _seating.make_open(game, move.who)
        case End():
            return _seating.end(game, move.when)
        case Adjust():
            return _seating.adjust(game, move.who, move.points)
    raise IllegalMove(f"{shown(move)} is not a move.")


def _roll(before: Game, dice: tuple[int, ...], odd: int | None) -> Game:
    game = _with_dice_in_hand(before, len(dice))
    rules = game.rules
    if game.odd_free and odd is None:
        raise IllegalMove('The odd die is in this throw: say which face it shows, with "odd".')
    if odd is not None and not game.odd_free:
        raise IllegalMove(say("illegal.odd_die"))

    keeps = keeps_of(rules, dice, odd, game.pairs_step, game.alike)
    if rules.three_pairs_rise and shows_three_pairs(dice, odd):
        game = changed(game, pairs_step=(game.pairs_step + 1) % 3)  # this throw still scores as before
    if wins_outright(rules, dice, odd):
        return won(game, game.player, "win")
    if not keeps:
        return _bust(game, all_dice=len(dice) == rules.dice)
    if overshoots(game, keeps[-1].points):  # even the smallest keep does
        return _overshot(game)
    return changed(
        game, thrown=Roll(dice, odd), keeps=keeps, dice_to_roll=len(dice), _hot=False, _last_bank=None
    )


def _with_dice_in_hand(game: Game, count: int) -> Game:
    """The game just before a throw of so many dice. Their number says whether the player rolls on."""
    if game.thrown:
        raise IllegalMove(say("illegal.no_keep", dice=game.thrown.dice))
    offer = game.roll_on
    if offer and count == offer.dice:
        return changed(game, turn_points=offer.points, _rolled_on=offer.points, odd_free=offer.odd)
    if count == game.dice_to_roll:
        return game
    other = say("illegal.or_roll_on", dice=offer.dice) if offer and offer.dice != game.rules.dice else ""
    raise IllegalMove(say("illegal.count", name=name_of(game), due=game.dice_to_roll, other=other, n=count))


def _keep(game: Game, dice: tuple[int, ...], odd: int | None) -> Game:
    if not game.thrown:
        raise IllegalMove(say("illegal.no_throw"))
    keep = next((keep for keep in game.keeps if keep.dice == dice and keep.odd == odd), None)
    if keep is None:
        raise IllegalMove(_not_a_keep(game.thrown, dice, odd))
    if overshoots(game, keep.points):
        return _overshot(game)
    points = game.turn_points + keep.points
    if lands(game, keep.points):
        return _banked(game, Offer(points, 0))

    hot = dice_left(game, keep) == 0
    odd_die_is_left = game.odd_free and odd is None
    return changed(
        game,
        thrown=None,
        keeps=(),
        turn_points=points,
        dice_to_roll=dice_next(game, keep),
        odd_free=game.rules.odd_die if hot else odd_die_is_left,
        alike=() if hot else alike_after(game.rules, game.alike, dice),
        _hot=hot,
    )


def _not_a_keep(thrown: Roll, dice: tuple[int, ...], odd: int | None) -> str:
    kept = say("dice", dice=dice) if dice else say("illegal.nothing")
    which = ""
    if odd:
        which = say("illegal.with_odd")
    elif thrown.odd in dice:
        which = say("illegal.without_odd")
    return say("illegal.keep", kept=kept, which=which, dice=thrown.dice)


def _score(game: Game, move: Score) -> Game:
    rules = game.rules
    points = checked_score(move.points)
    left = checked_number(say("what.dice_left"), move.left, 0, most_dice_left(rules))
    if not points:
        return _bust(game)
    if move.rolled_on:
        start = rolled_on(game, takes_offer=True)
        if not start:
            raise IllegalMove(say("illegal.no_offer", name=name_of(game)))
        points += start

    more = points - game.turn_points  # the typed score takes the place of what was kept
    if overshoots(game, more):
        return _overshot(game)
    if not (move.stands or lands(game, more)) and (refusal := shortfall(game, points)):
        raise IllegalMove(refusal)

    odd_left = move.odd_left
    if odd_left is None:
        odd_left = in_turn(game) and game.odd_free
    return _banked(game, Offer(points, left, odd=rules.odd_die and (left == rules.dice or odd_left)))


def _banked(before: Game, offer: Offer) -> Game:
    """The offer's points go to the player's total, and its dice are what the bank leaves."""
    rules = before.rules
    who = before.player
    player = Player(name_of(before), before.players[who].total + offer.points, open=True)
    game = changed(with_player(before, who, player), _have_banked=before._have_banked | {who})

    if player.total >= rules.target and game._after_target is None:
        match finish_of(rules):
            case "first" | "exact":
                return won(game, who, "bank")
            case "race":
                game = changed(game, _after_target=game.seats)
            case "round":
                game = changed(game, _after_target=rest_of_round(game))
    return turn_ended(game, "bank", (who, offer) if rules.roll_on and offer.dice else None)


def _bust(game: Game, all_dice: bool = False) -> Game:
    player = game.players[game.player]
    busts = 0 if third_bust_is_next(game, game.player) else player.busts + 1
    return _lost(game, "bust", player.total - bust_penalty(game, all_dice), busts)


def _overshot(game: Game) -> Game:
    return _lost(game, "overshoot", game.players[game.player].total, busts=0)


def _lost(game: Game, ending: Ending, total: int, busts: int) -> Game:
    """The turn ends with no score, and leaves its player with this total and count of busts."""
    player = game.players[game.player]
    return turn_ended(with_player(game, game.player, Player(player.name, total, player.open, busts)), ending)
