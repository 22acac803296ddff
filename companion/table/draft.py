"""A game's evidence while a tap or a sighting changes it. Nothing counts until `Live` has committed it."""

from collections.abc import Iterable
from dataclasses import replace

from companion.records import Match, Refused, typed_dice
from companion.referee import Piece, Ruling, SeenDie, Sighting, Tap, Turn
from companion.rules import Bank, Game, Keep, Move, Roll, Score, Skip, play
from companion.rules.internal import TAKES_NO_TURN, in_turn, name_of, turn_of
from companion.words import say


def sighting_in(ruling: Ruling, throw: int) -> Sighting:
    return _as_sighting(ruling.pieces.get(throw))


def _as_sighting(piece: Piece | None) -> Sighting:
    if not isinstance(piece, Sighting):
        raise Refused(say("refused.no_such_throw"))
    return piece


class Draft:
    """`ruling` and `sheet` stay as they were before the change. `game` moves on as moves are added."""

    def __init__(self, match: Match, ruling: Ruling) -> None:
        self.ruling = ruling
        self.sheet = ruling.sheet
        self.game = ruling.sheet.game
        self.evidence = list(ruling.evidence)
        self.computers = tuple(match.computers)
        self._last_throw = match.last_throw
        self._last_tap = match.last_tap
        latest = ruling.sheet.latest_throw()
        self._live_throw = None if latest is None else ruling.sheet.lines[latest].piece

    # Looking up.

    def game_in_play(self) -> Game:
        """Raises `IllegalMove` once the game is over."""
        return turn_of(self.game, None)

    def persons_turn(self) -> Game:
        """The game in play, unless it is a computer's turn."""
        game = self.game_in_play()
        if game.player in self.computers:
            raise Refused(say("refused.computers_turn", name=name_of(game)))
        return game

    def index(self, piece: int) -> int:
        for index in reversed(range(len(self.evidence))):
            if self.evidence[index].id == piece:
                return index
        raise Refused(say("refused.no_such_throw"))

    def sighting(self, throw: int) -> Sighting:
        return _as_sighting(self.evidence[self.index(throw)])

    def die(self, throw: int, key: int) -> SeenDie:
        die = next((die for die in self.sighting(throw).dice if die.key == key), None)
        if die is None:
            raise Refused(say("refused.no_such_die"))
        return die

    def tapped_keep(self, throw: int) -> Tap | None:
        later = self.evidence[self.index(throw) :]
        return next((tap for tap in later if isinstance(tap, Tap) and tap.throw == throw), None)

    def throw_before(self, throw: int) -> int | None:
        """The line of the last throw on the sheet that counts and came before this sighting."""
        earlier = {piece.id for piece in self.evidence[: self.index(throw)]}
        lines = self.sheet.lines
        counted = (index for index in self.sheet.throws() if lines[index].fault != "misfit")
        return next((index for index in counted if lines[index].piece in earlier), None)

    def taps_before(self, throw: int) -> list[Tap]:
        """Those since the last throw that counts."""
        earlier = self.throw_before(throw)
        start = 0 if earlier is None else self.index(self.sheet.lines[earlier].piece)
        return [piece for piece in self.evidence[start : self.index(throw)] if isinstance(piece, Tap)]

    def new_throw_id(self) -> int:
        self._last_throw += 1
        return self._last_throw

    # Playing on. Each tap states whose turn it was made in.

    def add_move(self, move: Move) -> Game:
        """Add a tap if the rules allow its move now, and return the game after it. Raises `IllegalMove`."""
        before, self.game = self.game, play(self.game, move)
        tap = self.new_tap(move)
        if not isinstance(move, TAKES_NO_TURN):
            tap = replace(tap, by=before.player, begins_turn=not in_turn(before))
        if isinstance(move, Keep):
            tap = replace(tap, throw=self._live_throw)
        self.evidence.append(tap)
        return self.game

    def add_moves_as_shown(self, moves: Iterable[Move]) -> Game:
        """For the keep and the bank that a button stood for, though nobody chose that keep by itself."""
        for move in moves:
            thrown = self.game.thrown
            self.add_move(move)
            tap = self.evidence[-1]
            if isinstance(move, Keep) and isinstance(tap, Tap) and thrown:
                self.evidence[-1] = replace(tap, shown=tuple(sorted(thrown.dice)))
        return self.game

    def add_roll_on(self) -> None:
        offer = self.game.roll_on
        assert offer
        tap = self.new_tap(None)
        self.evidence.append(
            replace(tap, by=self.game.player, begins_turn=True, offer=(offer.dice, offer.odd))
        )

    def add_throw(self, roll: Roll, on_screen: bool = False) -> None:
        """Raises `IllegalMove`."""
        before, self.game = self.game, play(self.game, roll)
        self._live_throw = self.new_throw_id()
        sighting = Sighting(
            id=self._live_throw,
            dice=typed_dice(tuple(roll.dice), roll.odd),
            on_screen=on_screen,
            by=before.player,
            begins_turn=not in_turn(before),
            is_throw=True,
            odd_is_stated=True,
        )
        self.evidence.append(sighting)

    # Putting right.

    def new_tap(self, move: Move | None) -> Tap:
        self._last_tap -= 1
        return Tap(id=self._last_tap, move=move)

    def put(self, piece: Piece) -> None:
        self.evidence[self.index(piece.id)] = piece

    def remove(self, tap: Tap) -> None:
        del self.evidence[self.index(tap.id)]

    def state_throw(self, sighting: Sighting) -> None:
        """Players who say anything of a throw have looked at it, and say that it was one."""
        self.put(replace(sighting, is_throw=True, doubted=False))

    def state_no_throw(self, throw: int) -> None:
        self.put(replace(self.sighting(throw), is_throw=False, doubted=False))

    def state_die(self, throw: int, die: SeenDie) -> None:
        sighting = self.sighting(throw)
        dice = {other.key: other for other in sighting.dice} | {die.key: die}
        self.state_throw(replace(sighting, dice=tuple(dice.values())))

    def state_keep(self, index: int, keep: Keep | None) -> None:
        """For the throw on line `index`. With no keep, it is left to the referee again."""
        throw = self.sheet.lines[index].piece
        place = self.index(throw) + 1
        if old := self.tapped_keep(throw):
            place = self.index(old.id)
            self.remove(old)
        elif throw == self._live_throw and self.sheet.game.thrown:
            place = len(self.evidence)
        if keep:
            player = self.sheet.before(index).player
            self.evidence.insert(
                place, replace(self.new_tap(keep), throw=throw, by=player, begins_turn=False)
            )

    def reopen_keep_of(self, index: int | None) -> None:
        """Withdraws a keep from the throw on line `index` that was only shown, and not chosen.

        This is for a correction that says more about that keep, as a new count of dice in the next throw
        does.
        """
        keep = None if index is None else self.tapped_keep(self.sheet.lines[index].piece)
        if keep and keep.shown is not None:
            self.remove(keep)

    def reopen_keep_before(self, throw: int) -> None:
        """The same for the throw before this one, unless players banked on it."""
        earlier = self.throw_before(throw)
        if not any(isinstance(tap.move, Bank) for tap in self.taps_before(throw)):
            self.reopen_keep_of(earlier)

    def state_ending(self, turn: Turn, move: Bank | Score | Skip) -> None:
        """The move becomes the tap that ends the turn, in the place of any other."""
        lines = self.sheet.lines[turn.start : turn.stop]
        has_thrown = any(line.dice and not line.inferred and line.fault != "misfit" for line in lines)
        tap = replace(self.new_tap(move), by=turn.player, begins_turn=not has_thrown)
        if not turn.pieces:  # it was missed whole, and only the next throw showed it
            self.evidence.insert(self.index(lines[0].piece), tap)
            return
        start, stop = self.index(turn.pieces[0]), self._end_of(turn)
        others = [piece for piece in self.evidence[start:stop] if not _ends_a_turn(piece)]
        old = next((piece for piece in self.evidence[start:stop] if _ends_a_turn(piece)), tap)
        self.evidence[start:stop] = [*others, replace(tap, id=old.id)]

    def _end_of(self, turn: Turn) -> int:
        """The place after a turn's last piece, and after any taps of that turn that have lapsed."""
        on_the_sheet = {line.piece for line in self.sheet.lines}
        stop = self.index(next(piece for piece in reversed(turn.pieces) if self._has(piece))) + 1
        while stop < len(self.evidence) and isinstance(self.evidence[stop], Tap):
            if self.evidence[stop].id in on_the_sheet:
                break
            stop += 1
        return stop

    def _has(self, piece: int) -> bool:
        return any(other.id == piece for other in reversed(self.evidence))


def _ends_a_turn(piece: Piece) -> bool:
    return isinstance(piece, Tap) and isinstance(piece.move, Bank | Score | Skip)
