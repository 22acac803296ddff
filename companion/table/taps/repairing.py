"""Taps that state the truth about a throw or a turn, in any game. The referee then searches again."""

from dataclasses import replace
from typing import Literal

from pydantic import JsonValue

from companion.records import Label, Refused, typed_dice
from companion.referee import NOT_THROWN, SeenDie, Sheet, Sighting, Turn, banks
from companion.rules import Bank, Keep, Score, Skip, play
from companion.rules.internal import MAX_DICE, check_seated, checked_dice, checked_score, turn_of
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.taps.base import Count, Face, Repair
from companion.table.taps.playing import typed_throw
from companion.table.taps.story import Story
from companion.words import say

_MAY_BE_THROWN = 0.1


class _AboutThrow(Repair):
    throw: int

    def _faces(self, draft: Draft) -> tuple[int, ...]:
        if (index := draft.sheet.line_of(self.throw)) is not None:
            return tuple(die.face for die in draft.sheet.lines[index].dice if die.key is not None)
        return tuple(die.shows for die in draft.sighting(self.throw).dice if die.thrown > _MAY_BE_THROWN)


class _AboutDie(_AboutThrow):
    die: int


class SetFace(_AboutDie):
    type: Literal["set_face"]
    value: Face

    def edit(self, draft: Draft) -> Label:
        die, index = draft.die(self.throw, self.die), draft.sheet.line_of(self.throw)
        shown = [] if index is None else draft.sheet.lines[index].dice
        was = next((other.face for other in shown if other.key == die.key), die.shows)
        draft.state_die(self.throw, replace(die, stated=self.value))
        return Label("face" if was != self.value else "same_face", {"was": was, "face": self.value})


class RemoveDie(_AboutDie):
    type: Literal["remove_die"]

    def edit(self, draft: Draft) -> Label:
        die, index = draft.die(self.throw, self.die), draft.sheet.line_of(self.throw)
        draft.state_die(self.throw, replace(die, stated=NOT_THROWN))
        draft.reopen_keep_before(self.throw)
        if index is not None and all(other.key in (None, die.key) for other in draft.sheet.lines[index].dice):
            draft.state_no_throw(self.throw)
        return Label("remove_die", {"face": die.shows})


class AddDie(_AboutThrow):
    type: Literal["add_die"]
    value: Face

    def edit(self, draft: Draft) -> Label:
        dice = draft.sighting(self.throw).dice
        if sum(die.key < 0 and die.stated != NOT_THROWN for die in dice) >= MAX_DICE:
            raise Refused(say("refused.too_many_dice"))
        key = min([0, *(die.key for die in dice)]) - 1
        draft.state_die(self.throw, SeenDie(key, self.value, stated=self.value))
        draft.reopen_keep_before(self.throw)
        return Label("add_die", {"face": self.value})


class SetOdd(_AboutThrow):
    """With no die, the odd one is not in this throw."""

    type: Literal["set_odd"]
    die: int | None

    def edit(self, draft: Draft) -> Label:
        if not draft.sheet.game.rules.odd_die:
            raise Refused(say("refused.no_odd_die"))
        key = None if self.die is None else draft.die(self.throw, self.die).key
        sighting = draft.sighting(self.throw)
        dice = tuple(replace(die, odd=die.key == key) for die in sighting.dice)
        draft.state_throw(replace(sighting, dice=dice, odd_is_stated=True))
        draft.reopen_keep_of(draft.sheet.line_of(self.throw))
        draft.reopen_keep_before(self.throw)
        return Label("odd_die")


class WasThrown(_AboutThrow):
    """`dice` are the keys of just those that were thrown, if players were asked that too."""

    type: Literal["was_thrown", "no_throw"]
    dice: list[int] | None = None

    def edit(self, draft: Draft) -> Label:
        label = Label(self.type, {"dice": self._faces(draft)})
        if self.type == "no_throw":
            draft.state_no_throw(self.throw)
            draft.reopen_keep_before(self.throw)
        else:
            draft.state_throw(_with_thrown_dice(draft, self.throw, self.dice))
        return label


class ThrownAgain(_AboutThrow):
    """A throw of one die takes the place of a cocked die in the throw before."""

    type: Literal["thrown_again"]
    before: int
    die: int

    def edit(self, draft: Draft) -> Label:
        faces = self._faces(draft)
        if len(faces) != 1:
            raise Refused(say("refused.not_one_die"))
        draft.state_die(self.before, replace(draft.die(self.before, self.die), stated=faces[0], cocked=True))
        draft.state_no_throw(self.throw)
        return Label("thrown_again")


class MissedThrow(Repair):
    """A throw that was not seen or typed, `before` or `after` one that was."""

    type: Literal["missed_throw"]
    dice: JsonValue
    odd: Face | None = None
    before: int | None = None
    after: int | None = None

    def edit(self, draft: Draft) -> Label:
        faces = typed_throw(self.dice, self.odd, draft.sheet.game)
        throw = Sighting(id=draft.new_throw_id(), dice=typed_dice(faces, self.odd), is_throw=True)
        draft.evidence.insert(self._place(draft), replace(throw, not_by=draft.computers))
        draft.reopen_keep_before(throw.id)
        later = (
            piece for piece in draft.evidence[draft.index(throw.id) + 1 :] if isinstance(piece, Sighting)
        )
        if (following := next(later, None)) and following.missed:
            draft.put(replace(following, missed=0.0))  # the dice that were seen to roll are accounted for
        return Label("throw", {"dice": faces})

    def _place(self, draft: Draft) -> int:
        if self.before is not None:
            draft.state_throw(draft.sighting(self.before))
            return draft.index(self.before)
        if self.after is None:
            raise Refused(say("refused.no_such_throw"))
        last_piece = draft.tapped_keep(self.after) or draft.sighting(self.after)
        return draft.index(last_piece.id) + 1


class ChooseKeep(_AboutThrow):
    """With no dice, the keep is left to the referee again."""

    type: Literal["keep"]
    dice: JsonValue
    odd: Face | None = None

    def carry_out(self, live: Live) -> None:
        match = live.load(self.game)
        sheet = match.ruling.sheet
        index = sheet.line_of(self.throw)
        is_latest = index is not None and index == next(sheet.throws()) == sheet.latest_throw()
        if index is not None and is_latest and index >= sheet.turn_start(len(sheet.lines)):
            live.edit(match, self.edit)  # nothing has followed it, so this is play and no correction
        else:
            super().carry_out(live)

    def edit(self, draft: Draft) -> Label:
        kept = tuple(sorted(checked_dice(self.dice)))
        _state_keep(draft, draft.sheet.line_of(self.throw), Keep(kept, self.odd) if kept else None)
        return Label("keep", {"dice": kept}) if kept else Label("no_keep")


class Thrower(_AboutThrow):
    """Whose throw it was and, if players chose a whole story, how it came to them and with which dice."""

    type: Literal["thrower"]
    player: int | None = None
    story: Story | None = None
    dice: list[int] | None = None

    def edit(self, draft: Draft) -> Label:
        sheet, index = draft.sheet, draft.sheet.line_of(self.throw)
        game = sheet.game if index is None else sheet.games[index]
        player = self.story.player if self.story else self.player
        check_seated(game, player)
        assert player is not None
        if player in draft.sighting(self.throw).not_by:
            raise Refused(say("refused.computers_throw", name=game.players[player].name))
        label = Label("thrower", {"dice": self._faces(draft), "name": game.players[player].name})
        sighting = replace(_with_thrown_dice(draft, self.throw, self.dice), by=player)
        if self.story:
            self._state_story(draft, self.story)
            sighting = replace(sighting, begins_turn=self.story.begins_turn, nothing_missed=True)
        elif index is None or not sheet.lines[index].move or sheet.before(index).player != player:
            sighting = replace(sighting, begins_turn=self._hand_over(draft, player))
        draft.state_throw(sighting)
        if index is not None and sheet.lines[index].fault != "misfit":
            self._give_the_rest_of_the_turn(draft, sheet.turn_at(index), player)
        return label

    def _state_story(self, draft: Draft, story: Story) -> None:
        self._take_back_taps(draft, throws_on=not story.begins_turn)
        earlier = draft.throw_before(self.throw)
        if earlier is None:
            return
        if story.keep:
            _state_keep(draft, earlier, Keep(tuple(story.keep.dice), story.keep.odd))
        if story.ending and not self._follows_an_ending(draft):
            tap = draft.new_tap(Bank() if story.ending == "bank" else Skip())
            player = draft.sheet.turn_at(earlier).player
            draft.evidence.insert(draft.index(self.throw), replace(tap, by=player, begins_turn=False))

    def _hand_over(self, draft: Draft, player: int) -> bool | None:
        """Returns False if the player thereby threw on. Otherwise the referee finds how their turn began."""
        sheet, earlier = draft.sheet, draft.throw_before(self.throw)
        throws_on = False
        if earlier is not None and len(sheet.game.seats) > 1:
            throws_on = sheet.turn_at(earlier).player == player and not sheet.ending(earlier)
        self._take_back_taps(draft, throws_on)
        draft.reopen_keep_before(self.throw)
        return False if throws_on and not self._follows_an_ending(draft) else None

    def _take_back_taps(self, draft: Draft, throws_on: bool) -> None:
        """If the player who ended their turn then threw on, that was a mistap. So may a tapped roll-on be."""
        for tap in draft.taps_before(self.throw):
            ends_that_turn = isinstance(tap.move, Bank | Skip) and not tap.begins_turn
            if tap.move is None or (throws_on and ends_that_turn):
                draft.remove(tap)

    def _follows_an_ending(self, draft: Draft) -> bool:
        return any(isinstance(tap.move, Bank | Score | Skip) for tap in draft.taps_before(self.throw))

    def _give_the_rest_of_the_turn(self, draft: Draft, turn: Turn, player: int) -> None:
        for piece_id in turn.pieces[turn.pieces.index(self.throw) + 1 :]:
            piece = draft.evidence[draft.index(piece_id)]
            if piece.by not in (None, player):
                draft.put(replace(piece, by=player))


class EditScore(Repair):
    """This turn scored so many points, whatever its throws say."""

    type: Literal["edit_score"]
    turn: int
    points: JsonValue
    left: Count | None = None
    odd_left: bool | None = None

    def edit(self, draft: Draft) -> Label:
        sheet, points = draft.sheet, checked_score(self.points)
        turn = _turn(sheet, self.turn)
        game = turn_of(sheet.games[turn.stop - 1], None)
        score = Score(points, self._dice_left(sheet, turn, points), odd_left=self.odd_left)
        if turn.ending and points == turn.points:
            score = replace(score, stands=True)  # players agree to the points that the turn already has
        play(game, score)  # a mistap is refused, not asked about
        throws = [index for index in range(turn.start, turn.stop) if sheet.lines[index].dice]
        if not throws and points > turn.rolled_on > 0:
            score = replace(score, points=points - turn.rolled_on, rolled_on=True)
        draft.state_ending(turn, score)
        seen = [index for index in throws if not sheet.lines[index].inferred]
        draft.reopen_keep_of(max(seen, default=None))
        self._forget_missed_throw(draft, turn)
        return Label("edit_score", {"points": points})

    def _dice_left(self, sheet: Sheet, turn: Turn, points: int) -> int:
        """0 leaves it to the turn's last throw, or to the next player's."""
        if self.left is not None:
            return self.left
        throws = (index for index in reversed(range(turn.start, turn.stop)) if sheet.games[index].thrown)
        last_throw = next(throws, None)
        if last_throw is not None and any(bank.points == points for bank in banks(sheet.games[last_throw])):
            return 0
        return turn.left if points else 0

    def _forget_missed_throw(self, draft: Draft, turn: Turn) -> None:
        """The score makes up for a throw that was missed at the end of this turn."""
        lines = draft.sheet.lines
        following = next(
            (n for n in range(turn.stop, len(lines)) if lines[n].dice and not lines[n].inferred), None
        )
        if following is None:
            return
        own = lines[turn.start : turn.stop]
        has_stand_in = any(
            line.fault == "missed_throw" and line.piece == lines[following].piece for line in own
        )
        if has_stand_in or lines[following].fault == "unread_throw":
            draft.put(replace(draft.sighting(lines[following].piece), nothing_missed=True))


class ScoreByThrows(Repair):
    """A turn whose score was typed is scored by its throws again."""

    type: Literal["score_by_throws"]
    turn: int

    def edit(self, draft: Draft) -> Label:
        turn = _turn(draft.sheet, self.turn)
        if not any(line.dice for line in draft.sheet.lines[turn.start : turn.stop]):
            raise Refused(say("refused.no_such_throw"))
        draft.state_ending(turn, Bank())
        return Label("correction")


def _with_thrown_dice(draft: Draft, throw: int, keys: list[int] | None) -> Sighting:
    if not keys:
        return draft.sighting(throw)
    return replace(draft.sighting(throw), thrown_keys=tuple(draft.die(throw, key).key for key in keys))


def _state_keep(draft: Draft, index: int | None, keep: Keep | None) -> None:
    if index is None or not draft.sheet.lines[index].move:
        raise Refused(say("refused.no_such_throw"))
    if keep:
        play(draft.sheet.games[index + 1], keep)
    draft.state_keep(index, keep)


def _turn(sheet: Sheet, piece: int) -> Turn:
    """By its id, or by any of its throws or taps."""
    turn = next((turn for turn in sheet.turns() if turn.thrown and piece in (turn.id, *turn.pieces)), None)
    if turn is None:
        raise Refused(say("refused.no_such_turn"))
    return turn
