"""The duel: the game for two players, solved for every position, and the file that holds it.

A player's *index* is their total in units if they are open, and `target` (a total that no position has) if
they are not. The duel answers two questions, each for a player who then plays best against the best:

- `fresh_start`: the chance of winning as a turn starts with all the dice;
- `after_bank`: the chance of winning after a bank. If the other player gets no offer, that is 1 less their
  `fresh_start`. With an offer it also depends on the points and the dice that were left, so it is stored.

With the target at 10,000, A has 2,000 and B has 3,000: the indexes 40 and 60. A banks 400 with three dice
left. A's chance is then `after_bank([40], [60], rows)[8, the hand of three dice, 0]`. It is at most
`1 - fresh_start[0, 60, 48]`, since B may start fresh or roll on, and takes the better.

The file holds:
1. With rolling on, the chance after each bank to an open player, in 16 bits. There is a block for each sum
   of the totals before the bank, ordered by the units banked, the other player's total and the hand left.
2. `fresh_start`, as doubles. Only this part is held in memory.
3. A CRC-32 of the rest.
"""

import threading
import zlib
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from companion.coach.banking import chance_to_gain
from companion.coach.hands import Floats, Ints, offered_hands, step_count, target_units
from companion.coach.turn_model import TurnModel
from companion.rules import Rules
from companion.rules.internal import blank_cost, counts_alike, finish_of

# A chance is packed as the angle whose squared sine it is. Equal steps of that angle are finest near 0 and
# 1, so that two long shots can still be told apart.
_PACKED = np.dtype("<u2")
_ANGLE_STEP = np.pi / 2 / 0xFFFF
_UNPACKED = np.sin(np.arange(0x10000) * _ANGLE_STEP) ** 2
_DOUBLE = np.dtype("<f8")
_CRC_BYTES = 4
_READ_BYTES = 1 << 20


class DamagedDuel(Exception):
    """The file is not what was written."""


def duel_rules(rules: Rules) -> Rules:
    """The nearest rules that the coach can solve. `why_inexact` says what that leaves out."""
    return replace(
        rules,
        # A penalty lowers totals, and the sweep needs them only to rise.
        three_busts=0,
        blank_penalty=0,
        below_zero=False,
        must_beat=True,  # between two players a bank that trails loses either way
        finish="first" if finish_of(rules) in ("round", "rounds") else rules.finish,
        add_to_alike=counts_alike(rules) and not leaves_out_adding(rules),
        bust_word=Rules.bust_word,
    )


def leaves_out_adding(rules: Rules) -> bool:
    """Whether the coach ignores adding to a triple: with ten dice it makes 500 hands, which is too slow."""
    return counts_alike(rules) and rules.dice > 6


def why_inexact(rules: Rules) -> list[str]:
    """The rules, by key or finish, that make the duel's chances an estimate."""
    applies = {
        "three_busts": rules.three_busts > 0,
        "blank_penalty": blank_cost(rules) > 0,
        "add_to_alike": leaves_out_adding(rules),
        "race": rules.finish == "race",
        "round": rules.finish == "round",
    }
    return [rule for rule in applies if applies[rule]]


def file_bytes(rules: Rules) -> int:
    fresh_starts = step_count(rules) * (target_units(rules) + 1) ** 2
    return _offer_bytes(rules) + fresh_starts * _DOUBLE.itemsize + _CRC_BYTES


def _offer_bytes(rules: Rules) -> int:
    if not rules.roll_on:
        return 0
    target = target_units(rules)
    banks = target * (target - 1) // 2  # from one total below the target to a higher one
    return banks * target * len(offered_hands(rules)) * _PACKED.itemsize


class Duel:
    """Reads and writes an open file. Any thread may read."""

    def __init__(self, model: TurnModel, file: BinaryIO) -> None:
        self.model = model
        self.target = target_units(model.rules)
        # [step of three pairs, index of the player to throw, the other's index]
        self.fresh_start: Floats = np.full((step_count(model.rules), self.target + 1, self.target + 1), 0.5)
        self._file = file
        self._lock = threading.Lock()
        self._hands = len(offered_hands(model.rules))
        self._entry_bytes = self._hands * _PACKED.itemsize  # for one bank in one position
        if model.rules.roll_on:
            self._starts = self._layout()

    @classmethod
    def load(cls, model: TurnModel, file: BinaryIO) -> "Duel":
        """Raises `DamagedDuel`."""
        duel = cls(model, file)
        if duel._checksum() != duel._read(file_bytes(model.rules) - _CRC_BYTES, _CRC_BYTES):
            raise DamagedDuel
        stored = duel._read(_offer_bytes(model.rules), duel.fresh_start.nbytes)
        duel.fresh_start = np.frombuffer(stored, _DOUBLE).reshape(duel.fresh_start.shape)
        return duel

    def close(self) -> None:
        with self._lock:
            self._file.close()

    @property
    def first_player_wins(self) -> float:
        start = self.index_of(0, is_open=self.model.rules.opening == 0)
        return float(self.fresh_start[0, start, start])

    def index_of(self, total: int, is_open: bool) -> int:
        return min(total, self.target - 1) if is_open else self.target

    def total_of(self, indexes: Ints) -> Ints:
        """In units. A player who is not open has 0."""
        return indexes % self.target

    def after_bank(self, mine: Ints, theirs: Ints, rows: int, offered: bool = True) -> Floats:
        """The chance of winning after a bank, allowed or not: [units banked, hand left, position].

        The positions, given by both players' indexes before the bank, must all have the same sum of totals.
        """
        rules = self.model.rules
        throws = self.model.throws
        they_are_open = theirs < self.target
        their_total = self.total_of(theirs)
        my_total = self.total_of(mine) + np.arange(rows)[:, None]  # [units banked, position]

        by_step = 1 - self.fresh_start[:, theirs, np.minimum(my_total, self.target - 1)]
        chance = np.ascontiguousarray(by_step[throws.steps].swapaxes(0, 1))

        if offered and rules.roll_on and they_are_open.any():
            total_sum = int(my_total[0, 0] + their_total[0])
            offers = self._read_offers(total_sum, their_total, min(rows, self.target))
            np.copyto(chance[: len(offers)], offers[:, throws.as_offered], where=they_are_open)

        at_the_target: Floats | float = 1.0
        if rules.finish == "race":  # the other player has one turn in which to pass that total
            at_the_target = 1 - chance_to_gain(self.model, my_total + 1 - their_total, they_are_open, offered)
        np.copyto(chance, at_the_target, where=my_total[:, None] >= self.target)
        return chance

    def store_offers(self, total_sum: int, their_totals: Ints, chances: Floats) -> None:
        """Record the banker's chance after each bank that brings the two totals to this sum.

        `chances` is [units banked, hand left, position]. `their_totals` rise by one from the lowest.
        """
        angles = np.arcsin(np.sqrt(chances[:, : self._hands].clip(0, 1)))
        packed = np.rint(angles / _ANGLE_STEP).astype(_PACKED).swapaxes(1, 2)
        most_banked = total_sum - int(their_totals[0])
        for banked in range(1, min(len(packed), most_banked + 1)):
            positions = most_banked - banked + 1  # in the others, the banker's total is less than the bank
            self._file.seek(self._starts[total_sum - banked, banked])
            self._file.write(packed[banked, :positions].tobytes())
        self._file.flush()

    def finish(self) -> None:
        """Write what follows the offers."""
        self._file.seek(_offer_bytes(self.model.rules))
        self._file.write(self.fresh_start.astype(_DOUBLE).tobytes())
        self._file.flush()
        checksum = self._checksum()  # reading leaves the file's position at its end
        self._file.write(checksum)

    def _layout(self) -> Ints:
        """Where the entries begin in the file: [sum of the totals before the bank, units banked]."""
        sums, banked = np.ogrid[: 2 * self.target, : self.target]
        highest_total = np.minimum(sums, self.target - 1)
        positions = np.maximum(0, highest_total + 1 - self._lowest_total(sums + banked))
        sizes = np.where(banked > 0, positions, 0) * self._entry_bytes
        return np.asarray(np.cumsum(sizes).reshape(sizes.shape) - sizes)

    def _lowest_total(self, total_sum: Ints) -> Ints:
        """The least that one player can have, if both are below the target and together have this sum."""
        return np.maximum(0, total_sum - self.target + 1)

    def _read_offers(self, total_sum: int, their_totals: Ints, rows: int) -> Floats:
        """[units banked, hand left, position]. Where a bank would reach the target, it means nothing."""
        starts = self._starts[total_sum]
        end = self._starts[total_sum + 1, 0]
        block = np.frombuffer(self._read(starts[0], end - starts[0]), _PACKED).reshape(-1, self._hands)
        if not len(block):
            return np.empty((0, self._hands, len(their_totals)))
        first_entries = (starts[:rows] - starts[0]) // self._entry_bytes
        lowest_totals = self._lowest_total(total_sum + np.arange(rows))
        entries = (first_entries - lowest_totals)[:, None] + their_totals
        return np.asarray(_UNPACKED[block.take(entries, 0, mode="clip").swapaxes(1, 2)])

    def _read(self, start: int, size: int) -> bytes:
        try:
            with self._lock:
                self._file.seek(start)
                data = self._file.read(size)
        except (OSError, ValueError) as error:  # the second if the file was closed meanwhile
            raise DamagedDuel from error
        if len(data) != size:
            raise DamagedDuel
        return data

    def _checksum(self) -> bytes:
        size = file_bytes(self.model.rules) - _CRC_BYTES
        crc = 0
        for start in range(0, size, _READ_BYTES):
            crc = zlib.crc32(self._read(start, min(_READ_BYTES, size - start)), crc)
        return crc.to_bytes(_CRC_BYTES, "little")
