"""The table of a duel: two players' chances of winning, as a file.

An *index* is an open player's total in units, or `target` for a player who is not open. The file holds
1. with rolling on, the chance of winning after each bank to an open player, 16 bits each. There is a
   block for each sum of the totals before the bank, ordered by points banked, other's total and hand left;
2. the chance of winning from a fresh start, [step, own index, other's index], as doubles;
3. a CRC-32 of the rest.
Only the second part is held in memory.
"""

import threading
import zlib
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from companion.coach.endgame import reaches, target_of
from companion.coach.odds import Odds
from companion.coach.throws import Floats, Ints, offered_hands, step_count
from companion.rules import Rules
from companion.rules.internal import blank_cost, counts_alike, finish_of

# A chance is stored as the angle whose squared sine it is, which keeps long shots apart.
_PACKED = np.dtype("<u2")
_ANGLE = np.pi / 2 / 0xFFFF
_CHANCES = np.sin(np.arange(0x10000) * _ANGLE) ** 2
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
    """Ten dice can join triples in 500 ways, too many to plan each turn in time."""
    return counts_alike(rules) and rules.dice > 6


def why_inexact(rules: Rules) -> list[str]:
    """The rules, by key or finish, that make the duel's chances an estimate."""
    applies = {
        "three_busts": rules.three_busts,
        "blank_penalty": blank_cost(rules),
        "add_to_alike": leaves_out_adding(rules),
        rules.finish: rules.finish in ("race", "round"),
    }
    return [rule for rule in applies if applies[rule]]


def offer_bytes(rules: Rules) -> int:
    target = target_of(rules)
    return rules.roll_on * target * target * (target - 1) // 2 * len(offered_hands(rules)) * _PACKED.itemsize


def file_bytes(rules: Rules) -> int:
    return (
        offer_bytes(rules) + step_count(rules) * (target_of(rules) + 1) ** 2 * _DOUBLE.itemsize + _CRC_BYTES
    )


class Duel:
    """Reads and writes an open file."""

    def __init__(self, odds: Odds, file: BinaryIO) -> None:
        self.odds, self._file, self._lock = odds, file, threading.Lock()
        self.target = target = target_of(odds.rules)
        self.fresh: Floats = np.full((step_count(odds.rules), target + 1, target + 1), 0.5)
        self._hands = len(offered_hands(odds.rules))
        if odds.rules.roll_on:
            sums, points = np.ogrid[: 2 * target, :target]
            counts = np.minimum(sums, target - 1) + 1 - np.maximum(0, sums + points - target + 1)
            sizes = np.maximum(counts, 0) * (points > 0) * self._hands * _PACKED.itemsize
            self._starts = np.cumsum(sizes).reshape(sizes.shape) - sizes  # [sum, points banked]

    @classmethod
    def load(cls, odds: Odds, file: BinaryIO) -> "Duel":
        """Raises `DamagedDuel`."""
        duel, size = cls(odds, file), file_bytes(odds.rules)
        if duel._checksum() != duel._read(size - _CRC_BYTES, _CRC_BYTES):
            raise DamagedDuel
        fresh = duel._read(offer_bytes(odds.rules), duel.fresh.nbytes)
        duel.fresh = np.frombuffer(fresh, _DOUBLE).reshape(duel.fresh.shape)
        return duel

    def close(self) -> None:
        with self._lock:
            self._file.close()

    @property
    def first_player_wins(self) -> float:
        start = self.index_of(0, is_open=self.odds.rules.opening == 0)
        return float(self.fresh[0, start, start])

    def index_of(self, total: int, is_open: bool) -> int:
        return min(total, self.target - 1) if is_open else self.target

    def after_bank(self, mine: Ints, theirs: Ints, rows: int, offered: bool = True) -> Floats:
        """The chance of winning after a bank, allowed or not: [points, hand left, position].

        The positions, given by both indexes, must all have the same sum of totals.
        """
        target, throws = self.target, self.odds.throws
        they_open, their_total = theirs < target, theirs % target
        total = mine % target + np.arange(rows)[:, None]  # [points, position]
        fresh = 1 - self.fresh[:, theirs, np.minimum(total, target - 1)]  # [step, points, position]
        chance = np.ascontiguousarray(fresh[throws.steps].swapaxes(0, 1))
        if offered and self.odds.rules.roll_on and they_open.any():
            offers = self._offers(int(total[0, 0] + their_total[0]), their_total, min(rows, target))
            np.copyto(chance[: len(offers)], offers[:, throws.offered], where=they_open)
        finished: Floats | float = 1.0
        if self.odds.rules.finish == "race":
            finished = 1 - reaches(self.odds, total + 1 - their_total, they_open, offered)
        np.copyto(chance, finished, where=total[:, None] >= target)
        return chance

    def store_offers(self, total_sum: int, totals: Ints, chances: Floats) -> None:
        """Record what banks that lead to this sum are worth to the banker.

        `chances` is [points banked, hand left, position]; `totals` are the other player's, rising by one.
        """
        chances = chances[:, : self._hands].clip(0, 1)
        packed = np.rint(np.arcsin(np.sqrt(chances)) / _ANGLE).astype(_PACKED).swapaxes(1, 2)
        first = int(totals[0])
        skipped = (first - max(0, total_sum - self.target + 1)) * self._hands * _PACKED.itemsize
        for points in range(1, min(len(packed), total_sum - first + 1)):
            self._file.seek(self._starts[total_sum - points, points] + skipped)
            self._file.write(packed[points, : total_sum - points - first + 1].tobytes())
        self._file.flush()

    def finish(self) -> None:
        self._file.seek(offer_bytes(self.odds.rules))
        self._file.write(self.fresh.astype(_DOUBLE).tobytes())
        self._file.flush()
        checksum = self._checksum()
        self._file.write(checksum)

    def _offers(self, total_sum: int, their_totals: Ints, rows: int) -> Floats:
        """Where a bank would reach the target, the result means nothing."""
        starts, width = self._starts[total_sum], self._hands * _PACKED.itemsize
        block = np.frombuffer(self._read(starts[0], self._starts[total_sum + 1, 0] - starts[0]), _PACKED)
        if not len(block):
            return np.empty((0, self._hands, len(their_totals)))
        lowest = np.maximum(0, total_sum + np.arange(rows) - self.target + 1)
        places = ((starts[:rows] - starts[0]) // width - lowest)[:, None] + their_totals
        packed = block.reshape(-1, self._hands).take(places, 0, mode="clip")
        return np.asarray(_CHANCES[packed.swapaxes(1, 2)])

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
        crc, size = 0, file_bytes(self.odds.rules) - _CRC_BYTES
        for start in range(0, size, _READ_BYTES):
            crc = zlib.crc32(self._read(start, min(_READ_BYTES, size - start)), crc)
        return crc.to_bytes(_CRC_BYTES, "little")
