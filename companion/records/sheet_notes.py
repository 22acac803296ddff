"""What a score sheet holds beyond its moves, as optional keys of a game file.

The library plays the moves alone. With these notes an import gives the very same sheet:

    "guessed":   [{"move": 4, "dice": [5]}]      nobody saw the 5 in move 4, counting from 0
    "unfit":     [9]                             after a correction, that turn's throws do not give its score
    "corrected": [{"move": 9, "roll": [2, 4]}]   the true faces of a throw in an unfit turn that is under way
    "uncounted": [{"before": 9, "roll": [2, 3]}] a throw that is on the sheet, but is no move
"""

import json
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from companion.referee import GUESSED, Line, Ruling, StoredMove, Tap
from companion.rules import Roll
from companion.rules.internal import MAX_MOVES

_MOST_DICE = 40  # in one throw that fits nothing; more than a camera reports

_Face = Annotated[int, Field(ge=1, le=6)]


class Guess(BaseModel):
    move: int
    dice: list[_Face] = Field(min_length=1, max_length=_MOST_DICE)
    answered: bool = False  # players have said what the turn scored


class Corrected(BaseModel):
    move: int
    roll: list[_Face] = Field(min_length=1, max_length=_MOST_DICE)
    odd: _Face | None = None


class Uncounted(BaseModel):
    """A throw or, after the end of the game, a tap. With no `why`, its turn's score was given otherwise."""

    before: int  # the number of the next move
    roll: list[_Face] = Field(default=[], max_length=_MOST_DICE)
    odd: _Face | None = None
    tap: StoredMove | None = None
    why: Literal["misfit", "unfit", "after_the_end"] | None = None


class SheetNotes(BaseModel):
    guessed: list[Guess] = Field(default=[], max_length=MAX_MOVES)
    unfit: list[int] = Field(default=[], max_length=MAX_MOVES)
    corrected: list[Corrected] = Field(default=[], max_length=MAX_MOVES)
    uncounted: list[Uncounted] = Field(default=[], max_length=MAX_MOVES)


def notes_of(ruling: Ruling) -> SheetNotes:
    notes = SheetNotes()
    open_guesses = {mark.line for mark in ruling.marks if mark.fault in GUESSED}
    moves = 0
    for index, line in enumerate(ruling.sheet.lines):
        if line.move is None:
            if uncounted := _uncounted(ruling, line, moves):
                notes.uncounted.append(uncounted)
            continue
        if line.has_stand_in:
            faces = [die.face for die in line.dice if die.key is None]
            notes.guessed.append(Guess(move=moves, dice=faces, answered=index not in open_guesses))
        if isinstance(line.move, Roll) and sorted(line.faces) != sorted(line.move.dice):
            notes.corrected.append(Corrected(move=moves, roll=list(line.faces), odd=_odd_face(line)))
        if line.fault == "unfit":
            notes.unfit.append(moves)
        moves += 1
    return notes


def notes_in(text: bytes) -> SheetNotes:
    """From a game file that is known to open. The keys are optional, so one with nonsense is ignored."""
    data = json.loads(text)
    notes = SheetNotes()
    for key in SheetNotes.model_fields.keys() & data.keys():
        with suppress(ValueError):
            setattr(notes, key, getattr(SheetNotes.model_validate({key: data[key]}), key))
    return notes


def _uncounted(ruling: Ruling, line: Line, before: int) -> Uncounted | None:
    """None for a tapped roll-on, which the next throw shows anyway."""
    piece = ruling.pieces.get(line.piece)
    if line.fault == "after_the_end" and isinstance(piece, Tap) and piece.move:
        return Uncounted.model_construct(before=before, tap=piece.move, why=line.fault)
    if not line.dice:
        return None
    why = line.fault if line.fault in ("misfit", "unfit", "after_the_end") else None
    return Uncounted(before=before, roll=list(line.faces), odd=_odd_face(line), why=why)


def _odd_face(line: Line) -> int | None:
    return next((die.face for die in line.dice if die.odd), None)
