"""The live game, for the table's screen."""

from companion.records import Label, Lineup, Match
from companion.referee import Ruling, Sheet, at_stake, bank_refusal, banks, best_keep
from companion.rules import Game, Keep
from companion.rules.internal import (
    dice_next,
    has_hot_dice,
    in_turn,
    name_of,
    third_bust_is_next,
)
from companion.table.live import Live
from companion.table.views.announcements import announcements
from companion.table.views.calls import leader, what_changed
from companion.table.views.house_rules import card_view
from companion.table.views.inference import inference_view, next_throws
from companion.table.views.notes import notes, plays_for_score, seat_note
from companion.table.views.pad import pad_view
from companion.table.views.provisional import provisional_bank
from companion.table.views.questions import open_question
from companion.table.views.results import points_lost, results_view, ways_to_end
from companion.table.views.shapes import BankView, GameView, LatestThrow, RollOnView, Seat
from companion.table.views.throws import scoring_groups, throw_view
from companion.text import joined
from companion.words import say


def game_view(live: Live, match: Match, passed_on: bool = False) -> GameView:
    """`passed_on` says that another player has been seen to take the dice."""
    lineup, news = live.lineup(match), live.news
    ruling = lineup.named_ruling(match.ruling)
    sheet, game = ruling.sheet, ruling.sheet.game
    # A roll-on that a player has tapped is shown as under way, though the rules begin it only with a throw.
    taken = game.roll_on if sheet.rolling_on else None
    dice_to_roll = taken.dice if taken else game.dice_to_roll
    view: GameView = {
        "id": match.number,
        "started": match.started,
        "rules_name": live.settings.rules_name(game.rules),
        "rules": game.rules.to_dict(),
        "card": card_view(game.rules),
        "phase": game.phase,
        "player": game.player,
        "next_player": game.next_player,
        "next_seats": list(game.next_seats) if game.next_seats else None,
        "winner": ruling.winner,
        "players": [_player(match, lineup, ruling, seat) for seat in game.seats],
        "turn_points": game.turn_points,
        "at_stake": taken.points if taken else at_stake(game),
        "dice_to_roll": dice_to_roll,
        "next_throw": taken.dice if taken else _next_throw(game),
        "next_throws": list(next_throws(ruling, match.computers)),
        "odd_free": taken.odd if taken else game.odd_free,
        "begun": any(not line.takes_no_turn for line in sheet.lines),
        "headline": _headline(game, dice_to_roll),
        "notes": list(notes(live, match)),
        "summary": _summary(game),
        "throw": None,
        "kept": [],
        "inference": None,
        "rolled_on": None,
        "bank": _bank(ruling),
        "provisional": provisional_bank(game, match) if passed_on else None,
        "roll_on": _roll_on(sheet, match),
        "pad": pad_view(ruling, match.computers) if game.winner is None else None,
        "ways_to_end": ways_to_end(game) if game.winner is None else None,
        "results": results_view(live, match, sheet),
        "question": open_question(ruling, match.number),
        "confirm": None,
        "changed": None,
        "notice": news.notice,
        "undo": step_words("undo", lineup.named_label(match.undo_label)),
        "last_change": _change_words(lineup.named_label(match.undo_label)),
        "redo": step_words("redo", lineup.named_label(match.redo_label)),
        "calls": [],
    }
    if (latest := sheet.latest_throw()) is not None:
        view["throw"] = _latest_throw(ruling, latest)
        view["inference"], view["rolled_on"] = inference_view(ruling, latest)
        if in_turn(game):
            view["kept"] = _kept_earlier(sheet, latest)
    if news.gap and game.winner is None:
        view["confirm"] = joined([news.gap, _summary(game)])
    if news.before:
        view["changed"] = what_changed(lineup.named_sheet(news.before), sheet, news.by_camera) or None
    if ruling.guess_behind_the_win:
        view["headline"] = view["summary"] = say("headline.one_question")
        view["results"] = None
        view["notes"] = []
    view["calls"] = list(announcements(live, ruling, view))
    return view


def step_words(kind: str, label: Label | None) -> str | None:
    return say(kind, change=_change_words(label)) if label else None


def _change_words(label: Label | None) -> str | None:
    return say(f"change.{label.code}", **label.values) if label else None


def _player(match: Match, lineup: Lineup, ruling: Ruling, seat: int) -> Seat:
    game = ruling.sheet.game
    player = game.players[seat]
    return {
        "id": seat,
        "name": player.name,
        "total": player.total,
        "colour": lineup.colours[seat],
        "computer": match.computers.get(seat),
        "open": player.open,
        "busts": player.busts,
        "note": seat_note(game, seat),
        "leads": seat == (leader(game) if game.winner is None else ruling.winner),
        "guessed": any(turn.player == seat for turn in ruling.guessed_turns),
        "warning": third_bust_is_next(game, seat),
        "coach": lineup.coached[seat],
    }


def _latest_throw(ruling: Ruling, index: int) -> LatestThrow:
    view = throw_view(ruling, index)
    lost = points_lost(ruling.sheet, index) if view["bust"] else 0
    return {**view, "groups": scoring_groups(ruling.sheet, index), "lost": lost}


def _next_throw(game: Game) -> int:
    """How many dice there are to throw, after the best keep if none was chosen."""
    keep = best_keep(game)
    return dice_next(game, keep) if keep else game.dice_to_roll


def _bank(ruling: Ruling) -> BankView:
    game = ruling.sheet.game
    bank = next(banks(game), None)
    if bank is None:
        why_not = _why_no_bank(game)
        return {
            "allowed": False,
            "points": at_stake(game),
            "why_not": why_not,
            "why_less": None,
            "wins": False,
        }
    why_less = None
    if bank.keep and bank.points < at_stake(game):
        why_less = say("bank.not_hot_dice", dice=bank.keep.dice)
    is_guessed = any(turn.player == game.player for turn in ruling.guessed_turns)
    wins = bank.game.winner == game.player and not (plays_for_score(game) or is_guessed)
    return {"allowed": True, "points": bank.points, "why_not": None, "why_less": why_less, "wins": wins}


def _why_no_bank(game: Game) -> str | None:
    short = game.rules.opening - at_stake(game)
    if short > 0 and not game.players[game.player].open:
        return say("bank.to_go_down", points=short)
    return bank_refusal(game)


def _headline(game: Game, count: int) -> str:
    if game.winner is not None and plays_for_score(game):
        return say("headline.scored", name=name_of(game), total=game.players[0].total)
    if game.winner is not None:
        return say("headline.wins", name=name_of(game))
    if game.thrown:
        return say("headline.turn", name=name_of(game))
    return say("headline.hot" if has_hot_dice(game) else "headline.to_throw", name=name_of(game), count=count)


def _summary(game: Game) -> str:
    if game.winner is not None:
        return say("headline.wins", name=name_of(game))
    if in_turn(game):
        return say("summary.in_turn", name=name_of(game), points=at_stake(game))
    return _offer("summary.offer", game) if game.roll_on else say("summary.fresh", name=name_of(game))


def _offer(code: str, game: Game) -> str:
    assert game.roll_on
    return say(code, name=name_of(game), points=game.roll_on.points, count=game.roll_on.dice)


def _kept_earlier(sheet: Sheet, latest: int) -> list[int]:
    """The dice that are out: those kept this turn before the latest throw, since all were last thrown."""
    kept: list[int] = []
    for index in range(sheet.turn_start(latest), latest):
        if isinstance(move := sheet.lines[index].move, Keep):
            kept = [] if has_hot_dice(sheet.games[index + 1]) else [*kept, *move.dice]
    return kept


def _roll_on(sheet: Sheet, match: Match) -> RollOnView | None:
    bank = next(banks(sheet.game), None)
    game = bank.game if bank else sheet.game
    if not game.roll_on or game.player in match.computers:
        return None
    return {
        "label": _offer("roll_on.takes" if sheet.rolling_on else "roll_on.offer", game),
        "player": game.player,
        "points": game.roll_on.points,
        "dice": game.roll_on.dice,
        "banked": bank is None,
        "action": None if sheet.rolling_on else {"type": "roll_on"},
    }
