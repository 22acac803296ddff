"""A turn whose throws do not give its score. It keeps its player, its throws and its last points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.referee import costs
from companion.referee.account import Account, Step, position_of
from companion.referee.beam import after_the_end
from companion.referee.evidence import NOT_THROWN, Piece, Sighting, Tap
from companion.referee.past_turns import PastTurn, Revision
from companion.referee.sheet import MISFITS, Fault, Line, LineDie, after_line, roll_of
from companion.referee.ways import is_legal, turn_end
from companion.rules import Bank, Game, IllegalMove, Keep, Roll, Score, Skip
from companion.rules.internal import ending, in_turn, still_to_play, turn_of

_LIKELY = 0.5  # a probability of being thrown


class UnfitTurn:
    """Writes the lines of one such turn, for one account. Unlike a search, this always succeeds."""

    def __init__(self, account: Account, turn: PastTurn, revision: Revision, is_last: bool) -> None:
        self._account = account
        self._turn = turn
        self._revision = revision
        self._is_under_way = is_last and not (turn.old and turn.old.ending) and not self._ending_tap()
        self._game = account.game
        self._lines: list[Line] = []
        self._cost = costs.UNFIT
        self._player: int | None = None  # until the turn has begun, and once it has ended
        self._still_fits = True  # all of the turn so far has been played through the rules

    def step(self) -> Step:
        own = [piece for piece in self._turn.pieces if piece.id in self._turn.own]
        for piece in self._turn.pieces:
            if own and piece is own[0]:
                self._begin(piece)
            self._take(piece)
            if own and piece is own[-1]:
                self._end(piece)
        return Step(self._cost, tuple(self._lines))

    def _begin(self, first: Piece) -> None:
        player = self._turn.player
        if player is None:
            self._cost += costs.LAST_RESORT
            return
        if self._game.winner is None:
            self._end_the_turn_before(first)
        if self._game.winner is None and player in still_to_play(self._game):
            self._player = player
            if player != self._game.player:
                self._cost += costs.SKIPPED

    def _end_the_turn_before(self, first: Piece) -> None:
        """As the old sheet did if that still can be, else with its best bank, or failing that with
        nothing."""
        if self._add(self._old_lines_before_the_turn(first)) and not in_turn(self._game):
            return
        if in_turn(self._game):
            end = turn_end(self._game)
            fault: Fault | None = None if end.points else "unfit"
            self._add([Line(first.id, move, inferred=True, fault=fault) for move in end.moves])
            self._cost += costs.CHANGE if end.points and self._was_seen_by_camera() else costs.LAST_RESORT

    def _was_seen_by_camera(self) -> bool:
        """Whether the turn before may have been banked with no tap."""
        last = self._account.last and self._revision.pieces[self._account.last.piece]
        return isinstance(last, Sighting) and last.source != "typed"

    def _old_lines_before_the_turn(self, first: Piece) -> list[Line]:
        span = self._revision.old_spans.get(first.id, range(0))
        sheet = self._revision.before.sheet
        endings = [index for index in span if sheet.lines[index].inferred and sheet.ending(index)]
        if not endings or position_of(sheet.games[span.start]) != position_of(self._game):
            return []
        return list(sheet.lines[span.start : endings[-1] + 1])

    def _take(self, piece: Piece) -> None:
        if self._game.winner is not None:
            self._lines.append(after_the_end(piece))
        elif isinstance(piece, Sighting):
            self._take_sighting(piece)
        elif piece.takes_no_turn:
            self._add([Line(piece.id, piece.move)])
            if self._lines and self._lines[-1].piece == piece.id and ending(self._game):
                self._player = None  # its player has left the game
        elif self._player is not None and self._still_fits and piece.id in self._turn.own:
            self._take_tap(piece)

    def _take_tap(self, tap: Tap) -> None:
        thrown = self._game.thrown
        if tap.move is None and self._game.roll_on:
            self._lines.append(Line(tap.id))
        elif isinstance(tap.move, Keep) and thrown and tap.shown in (None, tuple(sorted(thrown.dice))):
            self._add_within_the_turn([Line(tap.id, tap.move)])

    def _take_sighting(self, sighting: Sighting) -> None:
        old_lines = self._revision.old_lines(sighting.id)
        if sighting.is_throw is False:
            return
        if any(line.fault in MISFITS and line.fault != "unfit" for line in old_lines):
            self._cost += costs.MISFIT  # an account that plays this turn pays for that fault too
        if sighting.id not in self._turn.own:
            self._cost += costs.NO_THROW + costs.UNFIT_THROW
            self._lines += [line for line in old_lines if line.fault == "misfit"]
            return
        dice = self._dice_of(sighting, old_lines)
        if self._player is None:
            self._lines += [Line(sighting.id, None, dice, fault="misfit")] if dice else []
            return
        self._cost += costs.UNFIT_THROW + self._account.habits.side_cost(self._player, sighting)
        self._still_fits = self._still_fits and self._play_throw(sighting, dice, old_lines)
        if dice and not self._still_fits:
            self._lines.append(Line(sighting.id, None, dice))

    def _play_throw(self, sighting: Sighting, dice: tuple[LineDie, ...], old_lines: Sequence[Line]) -> bool:
        assert self._player is not None
        old_keeps = [line for line in old_lines[-2:] if line.inferred and isinstance(line.move, Keep)]
        keeps = old_keeps if self._game.thrown else []
        roll = roll_of(dice, turn_of(self._game, self._player))
        old_roll = next((line.move for line in old_lines if line.dice and not line.inferred), None)
        if self._is_under_way and isinstance(old_roll, Roll):
            # Play must be able to go on from where the table stands, so the turn keeps its old moves.
            roll = replace(old_roll, player=roll.player)
        return self._add_within_the_turn([*keeps, Line(sighting.id, roll, dice)])

    def _dice_of(self, sighting: Sighting, old_lines: Sequence[Line]) -> tuple[LineDie, ...]:
        """The dice that counted before, as players have corrected them."""
        old = next((line for line in old_lines if line.dice and not line.inferred), None)
        old_faces = {die.key: die.face for die in old.dice} if old else {}
        if sighting.thrown_keys is not None:
            keys = set[int | None](sighting.thrown_keys)
        elif old and old.fault != "after_the_end":
            keys = set(old_faces)
        else:
            keys = {die.key for die in sighting.dice if die.thrown * die.is_die >= _LIKELY}
        return tuple(
            LineDie(die.stated or old_faces.get(die.key, die.face), die.key, die.odd)
            for die in sighting.dice
            if die.stated or (die.key in keys and die.stated != NOT_THROWN)
        )

    def _end(self, last: Piece) -> None:
        if self._player is None or self._game.winner is not None:
            return
        if self._is_under_way:
            self._mark_the_first_throw()
            return
        game = turn_of(self._game, self._player)
        player = None if in_turn(game) else game.player
        stated = self._ending_tap()
        if (
            stated
            and isinstance(stated.move, Score | Skip)
            and is_legal(game, replace(stated.move, player=None))
        ):
            self._add([Line(last.id, replace(stated.move, player=player))])
        else:
            move = next(move for move in self._last_scores(game) if is_legal(game, move))
            self._add([Line(last.id, replace(move, player=player), fault="unfit")])
        self._player = None

    def _ending_tap(self) -> Tap | None:
        taps = (piece for piece in reversed(self._turn.pieces) if isinstance(piece, Tap))
        return next((tap for tap in taps if isinstance(tap.move, Bank | Score | Skip)), None)

    def _last_scores(self, game: Game) -> Iterator[Score | Skip]:
        """Moves that give the turn its last points, the plainest first. None opens a player too low."""
        old = self._turn.old
        if old and old.ending == "bust":
            yield Score(0)
        elif old and old.ending == "bank":
            offer = self._revision.before.sheet.games[old.stop].roll_on
            odd_left = offer.odd if offer and game.rules.odd_die else None
            score = Score(old.points, old.left, odd_left=odd_left)
            yield score
            if game.players[game.player].open or old.points >= game.rules.opening:
                yield replace(score, stands=True)
        yield Skip()

    def _mark_the_first_throw(self) -> None:
        for index, line in enumerate(self._lines):
            if line.dice and not line.inferred and line.piece in self._turn.own:
                self._lines[index] = replace(line, fault="unfit")
                return

    def _add_within_the_turn(self, lines: Sequence[Line]) -> bool:
        """Adds them if they are legal and do not end the turn, which it is for the last points to do."""
        after = _played(self._game, lines)
        if after is None or (ending(after) and not self._is_under_way):
            return False
        return self._add(lines)

    def _add(self, lines: Sequence[Line]) -> bool:
        after = _played(self._game, lines)
        if after is not None:
            self._game = after
            self._lines += lines
        return after is not None


def _played(game: Game, lines: Sequence[Line]) -> Game | None:
    """None if the rules refuse one of the lines."""
    try:
        for line in lines:
            game = after_line(game, line)
    except IllegalMove:
        return None
    return game
