"""A game's evidence while a tap or a sighting changes it. Nothing counts until `Live` has committed it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.records import Match, Refused
from companion.referee import Piece, Ruling, SeenDie, Sighting, Tap
from companion.rules import Game, Keep, Move, play
from companion.rules.internal import name_of, turn_of
from companion.words import say


def sighting_in(evidence: Sequence[Piece], throw: int) -> Sighting:
    for piece in reversed(evidence):
        if piece.id == throw and isinstance(piece, Sighting):
            return piece
    raise Refused(say("refused.no_such_throw"))


class Draft:
    def __init__(self, match: Match, ruling: Ruling) -> None:
        self.evidence, self.sheet = list(ruling.evidence), ruling.sheet
        self._last_throw = max([match.last_throw, *(piece.id for piece in self.evidence)])
        self._last_tap = match.last_tap
        self.computers = tuple(match.computers)

    def game_in_play(self) -> Game:
        """Raises `IllegalMove` once the game is over."""
        return turn_of(self.sheet.game, None)

    def persons_turn(self) -> Game:
        """The game in play, unless it is a computer's turn."""
        game = self.game_in_play()
        if game.player in self.computers:
            raise Refused(say("refused.computers_turn", name=name_of(game)))
        return game

    def new_throw_id(self) -> int:
        self._last_throw += 1
        return self._last_throw

    def add_tap(self, move: Move | None, points: int | None = None) -> None:
        self.evidence.append(replace(self._tap(move), points=points))

    def add_move(self, move: Move) -> Game:
        """Add a tap if the rules allow its move now, and return the game after it. Raises `IllegalMove`."""
        game = play(self.sheet.game, move)
        self.add_tap(move)
        return game

    def index(self, piece: int) -> int:
        found = next((n for n, other in enumerate(self.evidence) if other.id == piece), None)
        if found is None:
            raise Refused(say("refused.no_such_throw"))
        return found

    def sighting(self, throw: int) -> Sighting:
        return sighting_in(self.evidence, throw)

    def die(self, throw: int, key: int) -> SeenDie:
        die = next((die for die in self.sighting(throw).dice if die.key == key), None)
        if die is None:
            raise Refused(say("refused.no_such_die"))
        return die

    def put(self, piece: Piece) -> None:
        self.evidence[self.index(piece.id)] = piece

    def state_throw(self, throw: int, **statements: Any) -> None:
        """Players say something of a throw. If they had only let its turn stand, that gives way."""
        at = self.index(self.sighting(throw).id)
        for piece in self.evidence[: at + 1]:
            given = piece.turn_score
            if given and given.basis == "agreed" and self.index(given.until) >= at:
                self.put(replace(piece, turn_score=replace(given, basis="held")))
        self.put(replace(replace(self.sighting(throw), is_throw=True), **statements))

    def state_die(self, throw: int, die: SeenDie) -> None:
        dice = {other.key: other for other in self.sighting(throw).dice} | {die.key: die}
        self.state_throw(throw, dice=tuple(dice.values()))

    def state_keep(self, throw: int, keep: Keep | None) -> None:
        if old := self.tapped_keep(throw):
            self.remove(old)
        if keep:
            self.evidence.insert(self.index(throw) + 1, replace(self._tap(keep), throw=throw))

    def tapped_keep(self, throw: int) -> Tap | None:
        return next((tap for tap in self.evidence if isinstance(tap, Tap) and tap.throw == throw), None)

    def remove(self, tap: Tap) -> None:
        """A given score that reached to this tap then ends with the piece before."""
        at = self.index(tap.id)
        del self.evidence[at]
        for piece in self.evidence[:at]:
            if piece.turn_score and piece.turn_score.until == tap.id:
                self.put(replace(piece, turn_score=replace(piece.turn_score, until=self.evidence[at - 1].id)))

    def _tap(self, move: Move | None) -> Tap:
        self._last_tap -= 1
        return Tap(id=self._last_tap, move=move)
