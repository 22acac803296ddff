"""A game file as a ruling. Every move counts as a player's word, unless the file marks it as a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from companion.records.sheet_notes import Guess, SheetNotes, Uncounted, notes_in
from companion.referee import Line, LineDie, Piece, Ruling, SeenDie, Sheet, Sighting, Tap
from companion.rules import Bank, Game, Keep, Move, Roll, Score, Skip
from companion.rules.internal import TAKES_NO_TURN, in_turn, opened, played, turn_of


def from_game_file(text: bytes) -> Ruling:
    """Raises `GameFileError`."""
    start, moves = opened(text)
    writer = _LineWriter(start, notes_in(text))
    for number, (move, after) in enumerate(played(start, moves)):
        writer.add_uncounted(number)
        writer.add_move(number, move, after)
    writer.add_uncounted(len(moves))
    sheet = Sheet.already_played(_with_missed_throws(writer.lines), writer.games)
    evidence = tuple(_evidence_of(sheet, writer.late_taps))
    return Ruling(evidence, sheet, settled=len(evidence))


def typed_dice(faces: Sequence[int], odd: int | None) -> tuple[SeenDie, ...]:
    odd_place = faces.index(odd) if odd in faces else None
    return tuple(SeenDie(-1 - place, face, odd=place == odd_place) for place, face in enumerate(faces))


class _LineWriter:
    """A line for each move and each uncounted throw. Each has a piece's id of its own."""

    def __init__(self, start: Game, notes: SheetNotes) -> None:
        self.lines: list[Line] = []
        self.games = [start]
        self.late_taps: dict[int, Move] = {}  # by id: those that came after the end
        self._throw_ids = count(1)
        self._tap_ids = count(-1, -1)
        self._guesses = {guess.move: guess for guess in notes.guessed}
        self._unfit = set(notes.unfit)
        self._corrected = {throw.move: throw for throw in notes.corrected if notes.unfit}
        self._uncounted: dict[int, list[Uncounted]] = defaultdict(list)
        for uncounted in notes.uncounted:
            self._uncounted[uncounted.before].append(uncounted)

    def add_move(self, number: int, move: Move, after: Game) -> None:
        game = self.games[-1]
        if not isinstance(move, TAKES_NO_TURN):
            # The referee names the player on a turn's first move, and on no other.
            move = replace(move, player=None if in_turn(game) else turn_of(game, move.player).player)
        if isinstance(move, Roll):
            line = Line(next(self._throw_ids), move, _line_dice(move.dice, move.odd))
            if corrected := self._corrected.get(number):
                line = replace(line, dice=_line_dice(corrected.roll, corrected.odd))
            if guess := self._guesses.get(number):
                line = _with_stand_ins(line, guess)
        else:
            line = Line(next(self._tap_ids), move)
        if number in self._unfit and isinstance(move, Roll | Score | Skip):
            line = replace(line, fault="unfit")
        self._add(line, after)

    def add_uncounted(self, before: int) -> None:
        game = self.games[-1]
        is_over = game.winner is not None
        for each in self._uncounted[before]:
            if each.roll and is_over == (each.why == "after_the_end"):
                dice = _line_dice(each.roll, each.odd)
                self._add(Line(next(self._throw_ids), None, dice, fault=each.why), game)
            elif each.tap and is_over:
                tap = next(self._tap_ids)
                self.late_taps[tap] = each.tap
                self._add(Line(tap, fault="after_the_end"), game)

    def _add(self, line: Line, after: Game) -> None:
        self.lines.append(line)
        self.games.append(after)


def _line_dice(faces: Sequence[int], odd: int | None) -> tuple[LineDie, ...]:
    return tuple(LineDie(die.face, die.key, die.odd) for die in typed_dice(faces, odd))


def _with_stand_ins(line: Line, guess: Guess) -> Line:
    """The guessed dice lose their keys, since no sighting has them. They are a throw's last."""
    unseen = Counter(guess.dice)
    if not unseen <= Counter(line.faces):
        return line  # the file's moves have been edited since
    dice = list(line.dice)
    for place, die in reversed(list(enumerate(dice))):
        if unseen[die.face]:
            unseen[die.face] -= 1
            dice[place] = replace(die, key=None)
    line = replace(line, dice=tuple(dice))
    if guess.answered:
        return line
    return replace(line, fault="missed_throw" if _is_missed(line) else "unseen_die")


def _is_missed(line: Line) -> bool:
    return bool(line.dice) and all(die.key is None for die in line.dice)


def _with_missed_throws(lines: Sequence[Line]) -> list[Line]:
    """A throw that nobody saw is inferred from the next one, and so are the keeps and banks around it."""
    result: list[Line] = []
    run: list[Line] = []  # the keeps, banks and missed throws since the last other line
    for line in lines:
        if _is_missed(line) or isinstance(line.move, Keep | Bank | Skip):
            run.append(line)
            continue
        if line.dice and any(map(_is_missed, run)):
            run = [replace(each, piece=line.piece, inferred=True) for each in run]
        result += [*run, line]
        run = []
    return [*result, *run]


def _evidence_of(sheet: Sheet, late_taps: dict[int, Move]) -> Iterator[Piece]:
    """A piece for each line that was seen or tapped."""
    thrower = {index: turn.player for turn in sheet.turns() for index in range(turn.start, turn.stop)}
    last_throw = None
    has_thrown = False  # in this turn
    for index, line in enumerate(sheet.lines):
        if not line.inferred:
            piece = _piece_of(line, late_taps.get(line.piece), last_throw)
            if not line.takes_no_turn and line.fault not in ("misfit", "after_the_end"):
                follows_a_guess = index > 0 and sheet.lines[index - 1].inferred
                piece = replace(
                    piece, by=thrower[index], begins_turn=None if follows_a_guess else not has_thrown
                )
            yield piece
        if line.dice and line.fault != "misfit":
            last_throw = line.piece
            has_thrown = True
        if sheet.ending(index):
            has_thrown = False


def _piece_of(line: Line, late_tap: Move | None, last_throw: int | None) -> Piece:
    if line.dice:
        dice = tuple(SeenDie(die.key, die.face, odd=die.odd) for die in line.dice if die.key is not None)
        return Sighting(id=line.piece, dice=dice, is_throw=None if line.fault == "misfit" else True)
    # Nobody stated an unfit turn's score. It was banked, so its throws are tried again after a correction.
    move = Bank() if line.fault == "unfit" else line.move or late_tap
    return Tap(id=line.piece, move=move, throw=last_throw if isinstance(move, Keep) else None)
