"""The ways in which an account can explain a sighting, and what each costs."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee import costs
from companion.referee.account import Account, Step, kept_in_view
from companion.referee.dice_fit import DiceFit, Selection
from companion.referee.evidence import NOT_THROWN, Sighting
from companion.referee.habits import kind_of_keep
from companion.referee.sheet import MISFITS, Fault, Line, LineDie, roll_of
from companion.referee.stand_ins import missed_throws, unseen_dice
from companion.referee.ways import TurnEnd, Way, banks, starts, turn_end, ways
from companion.rules import Bank, Game, Skip, play
from companion.rules.internal import dice_left, ending, in_turn

_MOST_UNSEEN = 2  # dice in one throw
_BANKS_TRIED = 3  # the best ones; ten dice have dozens
# Dice that cost more than the first to ignore are asked about, and past the second it takes a fault.
_LIKELY_THROW, _PLAIN_THROW = 5.0, 6.0


class Explanations:
    """For one account and one sighting."""

    def __init__(self, account: Account, sighting: Sighting) -> None:
        self._account, self._sighting, self._game = account, sighting, account.game
        self._fit = DiceFit(sighting, account)
        self._counts = self._fit.counts()
        self._sides = {seat: account.habits.side_cost(seat, sighting) for seat in account.game.seats}
        self._best_bank = next(banks(account.game), None)

    def plain(self) -> Iterator[Step]:
        """Legal play with all that was thrown in view, and no throw at all. There is always one."""
        sighting, game = self._sighting, self._game
        nothing_missed = costs.of(1 - min(sighting.missed, 0.99))
        plays = [
            (way, count, self._play_cost(way))
            for count in self._counts
            for way in ways(game, count, _BANKS_TRIED)
        ]
        steps = [
            step for way, count, cost in plays for step in self._throws(way, count, cost + nothing_missed)
        ]
        yield from steps
        bank = self._best_bank
        if bank and bank.game.winner is not None and game.rules.dice in self._counts and sighting.by is None:
            selection = next(self._fit.selections(game.rules.dice, ()))
            lines = (*self._inferred(bank), Line(sighting.id, None, selection.dice, fault="after_the_end"))
            yield Step(costs.AFTER_THE_WIN + selection.cost + self._anyones_side(), lines, selection.cost)
        likeliest = min(steps, key=lambda step: step.cost, default=Step(0.0))
        yield from self._left_out(owed=min(likeliest.cost - likeliest.fit, costs.MOST_OWED))

    def faulty(self, budget: float) -> Iterator[Step]:
        """With a fault of the camera's or the players', where that costs less than `budget`."""
        game, sighting = self._game, self._sighting
        budget -= self._anyones_side()
        if game.rules.dice in self._counts and in_turn(game) and not self._best_bank:
            for way in starts(turn_end(game), game.rules.dice):
                yield from self._throws(way, game.rules.dice, costs.NO_BANK, "no_bank")
        yield from self._out_of_turn(budget)
        for seen in self._counts:
            for unseen in range(1, _MOST_UNSEEN + 1):
                if (cost := costs.UNSEEN_DIE * unseen) < budget:
                    for way in ways(game, seen + unseen, banks_tried=1):
                        yield from self._throws(way, seen, cost + self._play_cost(way), unseen=unseen)
        # A throw can be missed in many ways, so they are tried only where one might come out near the top.
        if not (sighting.hold and sighting.hold.may_stand):
            for count in self._counts:
                yield from self._after_missed_throw(count, budget - costs.MARGIN / 2)

    def _left_out(self, owed: float) -> Iterator[Step]:
        sighting, cost, dice = self._sighting, self._fit.no_throw(), self._fit.likeliest()
        rest = self._fit.strangers()
        if cost < _PLAIN_THROW:
            lines = (Line(sighting.id, None, dice, fault="misfit"),) if cost > _LIKELY_THROW else ()
            cost += rest + self._anyones_side()
            yield Step(cost, lines, cost, owed)
            return
        dice = dice or tuple(LineDie(die.shows, die.key) for die in sighting.dice if die.stated != NOT_THROWN)
        cost = costs.MISFIT + rest + costs.HOLD_BROKEN * bool(sighting.hold and sighting.hold.may_stand)
        yield Step(cost, (Line(sighting.id, None, dice, fault="misfit"),), cost)

    def _anyones_side(self) -> float:
        return min(self._sides.values())

    def _out_of_turn(self, budget: float) -> Iterator[Step]:
        sighting, end = self._sighting, turn_end(self._game)
        if end.game.player in sighting.not_by and sighting.by is None:
            return  # a computer is never skipped on the camera's word
        named = sighting.by if sighting.by is not None else sighting.hold and sighting.hold.player
        for player, side in self._sides.items():
            seen = side < self._sides.get(end.game.player, 0) and budget > costs.OUT_OF_TURN
            if player == named or (seen and player != end.game.player):
                for count in self._counts:
                    for way in starts(end, count, player):
                        cost = self._play_cost(way) + (costs.NO_BANK if Skip() in way.moves else 0)
                        if player == sighting.by:
                            yield from self._throws(way, count, cost + costs.STATED_OUT_OF_TURN)
                        elif player != end.game.player:
                            cost += costs.HANDED_ON * (player == self._account.thrower)
                            yield from self._throws(way, count, cost + costs.OUT_OF_TURN, "out_of_turn")

    def _after_missed_throw(self, count: int, budget: float) -> Iterator[Step]:
        game, computers = self._game, self._sighting.not_by
        cost = min(costs.MISSED_THROW, costs.of(self._sighting.missed) + costs.STAND_INS)
        # Before a computer's turn, the player more likely banked in their head and forgot who is next.
        if cost > budget or (count == game.rules.dice and self._best_bank and game.next_player in computers):
            return
        for first, dice, chance in missed_throws(game, count):
            so_far = cost + self._play_cost(first) + costs.of(chance)
            if so_far > budget or first.game.player in computers:
                continue
            roll = roll_of(dice, first.game)
            between = play(first.game, roll)
            lines = (*self._inferred(first), Line(self._sighting.id, roll, dice, True, "missed_throw"))
            for way in ways(between, count, banks_tried=1):
                for step in self._throws(way, count, so_far + (way.kind != "on"), after_gap=True):
                    yield step._replace(lines=lines + step.lines)

    def _play_cost(self, way: Way) -> float:
        """How unusual the play is, whatever the dice then showed."""
        account, game, cost = self._account, self._game, 0.0
        if way.kind == "on":
            cost += account.habits.cost("keep", kind_of_keep(game, way.keep)) if way.keep else 0
            return cost + costs.of(1 - account.habits.bank_chance(way.game))
        cost += self._bank_cost(way)
        if account.rolling_on:
            return cost + costs.CHANGE_OF_HEART * (way.kind == "fresh")
        if way.game.roll_on and way.game.roll_on.dice < game.rules.dice:
            cost += account.habits.cost("offer", way.kind)
            no_arm = self._sighting.thrown_from is None and self._sighting.picked_from is None
            cost += costs.UNSEEN_ROLL_ON * (way.kind == "roll_on" and no_arm and in_turn(game))
        return cost

    def _bank_cost(self, way: Way) -> float:
        game, best = self._game, self._best_bank
        if Bank() not in way.moves or best is None:
            return 0.0
        kept = play(game, way.moves[0]) if way.keep else game
        cost = costs.of(self._account.habits.bank_chance(kept)) + costs.POORER_BANK * (
            way.banked < best.points
        )
        refuses_hot_dice = way.keep and way.keep.points < game.keeps[0].points
        return cost + costs.HOT_DICE_REFUSED * bool(refuses_hot_dice and not dice_left(game, game.keeps[0]))

    def _throws(
        self,
        way: Way,
        seen: int,
        cost: float,
        fault: Fault | None = None,
        unseen: int = 0,
        after_gap: bool = False,
    ) -> Iterator[Step]:
        """The steps in which `way` leads to this throw, with `seen` of its dice in view."""
        account, sighting, thrower = self._account, self._sighting, way.game.player
        if sighting.by not in (None, thrower) or sighting.begins_turn not in (None, way.kind != "on"):
            return
        if thrower in sighting.not_by:
            return
        aside = None if after_gap else account.aside
        if seen + unseen == way.game.rules.dice:
            aside = ()
        elif aside is not None and way.keep:
            aside += way.keep.dice
        if not (fault or after_gap or sighting.source == "typed") and self._bank_cost(way) > costs.SMALL_BANK:
            fault = "small_bank"
        before = self._inferred(way)
        for selection in self._fit.selections(seen, aside):
            fit = selection.cost + self._sides[thrower] + self._kept_cost(way, selection, aside)
            for guess, whole in unseen_dice(selection.dice, unseen, way.has_odd):
                for odd, dice, odd_fault in self._with_odd_die(way, whole):
                    worst: Fault | None = "unseen_die" if unseen else selection.fault or fault or odd_fault
                    line = Line(sighting.id, roll_of(dice, way.game), dice, fault=worst)
                    total = cost + fit + guess + odd + self._hold_cost(way.game, line)
                    yield Step(total, (*before, line), fit + odd)

    def _kept_cost(self, way: Way, selection: Selection, aside: tuple[int, ...] | None) -> float:
        """By what is in view of the kept dice, or else by how they were taken out."""
        sighting = self._sighting
        if not aside or sighting.source == "typed":
            return 0.0
        cost = self._account.habits.cost(*kept_in_view(way.game, sighting, selection.lying, len(aside)))
        return cost + (self._fit.lifted(way.keep) if way.keep and selection.lying < len(aside) else 0)

    def _with_odd_die(
        self, way: Way, dice: tuple[LineDie, ...]
    ) -> Iterator[tuple[float, tuple[LineDie, ...], Fault | None]]:
        """The dice with one odd die or none, as the way needs. Where the colours disagree, it is a guess."""
        if sum(die.odd for die in dice) == way.has_odd:
            yield 0.0, dice, None
        else:
            plainest = max(range(len(dice)), key=lambda n: (dice[n].odd, dice[n].face not in (1, 5)))
            guess = tuple(replace(die, odd=way.has_odd and n == plainest) for n, die in enumerate(dice))
            yield costs.WRONG_ODD_DIE * (1 + self._sighting.odd_is_stated), guess, "odd_die"

    def _hold_cost(self, game: Game, line: Line) -> float:
        hold = self._sighting.hold
        if hold is None or line.move is None:
            return 0.0
        changes_hands = self._sighting.by is None and game.player != hold.player
        ends_early = hold.goes_on and ending(play(game, line.move))
        guessed = hold.may_stand and line.fault in MISFITS
        return costs.HOLD_BROKEN * bool(changes_hands or ends_early or guessed)

    def _inferred(self, way: Way | TurnEnd) -> tuple[Line, ...]:
        return tuple(Line(self._sighting.id, move, inferred=True) for move in way.moves)
