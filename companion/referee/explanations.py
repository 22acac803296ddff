"""The ways in which an account can explain a sighting, and what each costs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from companion.referee import costs
from companion.referee.account import Account, Step, kept_in_view
from companion.referee.dice_fit import DiceFit, Selection
from companion.referee.evidence import NOT_THROWN, Sighting
from companion.referee.habits import kind_of_keep
from companion.referee.sheet import Fault, Line, LineDie, roll_of
from companion.referee.stand_ins import missed_throws, unseen_dice
from companion.referee.ways import TurnEnd, Way, banks, banks_before, starts, turn_end, ways
from companion.rules import Bank, LegalKeep, Skip, play
from companion.rules.internal import dice_left, in_turn

_MOST_UNSEEN = 2  # dice in one throw
_BANKS_TRIED = 3  # the best ones; ten dice have dozens
_LIKELY_THROW = costs.NO_THROW + 2.0  # dice that cost more than this to ignore are asked about
_PLAIN_THROW = costs.NO_THROW + 3.0  # and those that cost more than this are a misfit
_LIKELIEST_MISS = 0.99  # the tracker's suspicion of a missed throw is never believed beyond this
_AFTER_A_GAP = 1.0  # a missed throw is less often one that ended a turn


class _Story(NamedTuple):
    """How a throw came about, before its dice are looked at."""

    way: Way
    cost: float
    seen: int  # how many of its dice are in view
    unseen: int = 0
    fault: Fault | None = None
    missed: tuple[Line, ...] = ()  # the lines up to a stand-in for a throw that came before it


class Explanations:
    """For one account and one sighting."""

    def __init__(self, account: Account, sighting: Sighting) -> None:
        self._account = account
        self._sighting = sighting
        self._game = account.game
        self._fit = DiceFit(sighting, account)
        self._counts = self._fit.counts()
        self._side_costs = {seat: account.habits.side_cost(seat, sighting) for seat in account.game.seats}
        self._anyones_side = min(self._side_costs.values())
        self._best_bank = next(banks(account.game), None)
        self._bank_costs: dict[LegalKeep | None, float] = {}
        self._missed = 0.0 if sighting.nothing_missed else min(sighting.missed, _LIKELIEST_MISS)

    def plain(self) -> Iterator[Step]:
        """Legal play with all that was thrown in view, and no throw at all. There is always one step."""
        steps = [step for story in self._legal_stories() for step in self._steps(story)]
        yield from steps
        yield from self._after_a_winning_bank()
        likeliest = min(steps, key=lambda step: step.cost, default=Step(0.0))
        yield self._left_out(owed=min(likeliest.cost - likeliest.fit, costs.MOST_OWED))

    def faulty(self, budget: float) -> Iterator[Step]:
        """With a fault of the camera's or the players', where that costs less than `budget`."""
        budget -= self._anyones_side
        # A throw can be missed in many ways, so they are tried only where one might come out near the top.
        for story in (
            *self._without_a_bank(),
            *self._out_of_turn(budget),
            *self._with_unseen_dice(budget),
            *self._after_a_missed_throw(budget - costs.MARGIN / 2),
        ):
            yield from self._steps(story)

    # The stories.

    def _legal_stories(self) -> Iterator[_Story]:
        nothing_missed = costs.of(1 - self._missed)
        for count in self._counts:
            for way, skipping in self._ways(count, _BANKS_TRIED):
                yield _Story(way, self._play_cost(way) + skipping + nothing_missed, count)

    def _ways(self, count: int, banks_tried: int) -> Iterator[tuple[Way, float]]:
        """The legal ways to a throw, each with the cost of passing over players to reach a stated thrower."""
        game, thrower = self._game, self._sighting.by
        for way in ways(game, count, banks_tried):
            yield way, 0.0
        if thrower is None:
            return
        ends = islice(banks_before(game, count), banks_tried) if in_turn(game) else [turn_end(game)]
        for end in ends:
            if thrower != end.game.player:
                yield from ((way, costs.SKIPPED) for way in starts(end, count, thrower))

    def _without_a_bank(self) -> Iterator[_Story]:
        game, thrower = self._game, self._sighting.by
        if game.rules.dice in self._counts and in_turn(game) and not self._best_bank:
            end = turn_end(game)
            cost = costs.NO_BANK if thrower in (None, end.game.player) else costs.NO_BANK + costs.SKIPPED
            for way in starts(end, game.rules.dice, thrower):
                yield _Story(way, cost, game.rules.dice, fault="no_bank")

    def _out_of_turn(self, budget: float) -> Iterator[_Story]:
        """The arm came from the side of someone whose turn it was not."""
        if self._sighting.by is not None or budget < costs.OUT_OF_TURN:
            return
        end = turn_end(self._game)
        due = end.game.player
        if due in self._sighting.not_by:
            return  # a computer is never skipped on the camera's word
        for player, side_cost in self._side_costs.items():
            if player == due or side_cost >= self._side_costs.get(due, 0):
                continue
            cost = costs.OUT_OF_TURN
            if Skip() in end.moves:
                cost += costs.NO_BANK
            if player == self._account.thrower:
                cost += costs.HANDED_ON
            for count in self._counts:
                for way in starts(end, count, player):
                    yield _Story(way, cost + self._play_cost(way), count, fault="out_of_turn")

    def _with_unseen_dice(self, budget: float) -> Iterator[_Story]:
        for unseen in range(1, _MOST_UNSEEN + 1):
            cost = costs.UNSEEN_DIE * unseen
            if cost >= budget:
                return
            for seen in self._counts:
                for way, skipping in self._ways(seen + unseen, banks_tried=1):
                    yield _Story(way, cost + skipping + self._play_cost(way), seen, unseen, "unseen_die")

    def _after_a_missed_throw(self, budget: float) -> Iterator[_Story]:
        game, computers = self._game, self._sighting.not_by
        cost = min(costs.MISSED_THROW, costs.of(self._missed) + costs.STAND_INS)
        if cost > budget or self._sighting.nothing_missed:
            return
        for count in self._counts:
            if count == game.rules.dice and self._best_bank and game.next_player in computers:
                continue  # the player more likely banked in their head, and forgot that a computer is next
            for first, dice, probability in missed_throws(game, count):
                so_far = cost + self._play_cost(first) + costs.of(probability)
                if so_far > budget or first.game.player in computers or not self._keeps_to_roll_on(first):
                    continue
                roll = roll_of(dice, first.game)
                stand_in = Line(self._sighting.id, roll, dice, inferred=True, fault="missed_throw")
                missed = (*self._inferred(first), stand_in)
                for way in ways(play(first.game, roll), count, banks_tried=1):
                    ending_cost = 0.0 if way.kind == "on" else _AFTER_A_GAP
                    yield _Story(way, so_far + ending_cost, count, missed=missed)

    def _play_cost(self, way: Way) -> float:
        """How unusual the play is, whatever the dice then showed."""
        habits, game, sighting = self._account.habits, self._game, self._sighting
        if way.kind == "on":
            keeping = habits.cost("keep", kind_of_keep(game, way.keep)) if way.keep else 0.0
            return keeping + costs.of(1 - habits.bank_probability(way.game))
        cost = self._bank_cost(way)
        offer = way.game.roll_on
        if offer and offer.dice < game.rules.dice and not self._account.rolling_on:
            cost += habits.cost("offer", way.kind)
            no_arm = sighting.thrown_from is None and sighting.picked_from is None
            if way.kind == "roll_on" and no_arm and in_turn(game):
                cost += costs.UNSEEN_ROLL_ON
        return cost

    def _bank_cost(self, way: Way) -> float:
        """Many stories share a bank, so each bank is weighed once."""
        if Bank() not in way.moves or self._best_bank is None:
            return 0.0
        if way.keep not in self._bank_costs:
            self._bank_costs[way.keep] = self._weigh_bank(way, self._best_bank)
        return self._bank_costs[way.keep]

    def _weigh_bank(self, way: Way, best: TurnEnd) -> float:
        game = self._game
        kept = play(game, way.moves[0]) if way.keep else game
        cost = costs.of(self._account.habits.bank_probability(kept))
        if way.banked < best.points:
            cost += costs.POORER_BANK
        if way.keep and way.keep.points < game.keeps[0].points and not dice_left(game, game.keeps[0]):
            cost += costs.HOT_DICE_REFUSED
        return cost

    # From a story to its steps.

    def _steps(self, story: _Story) -> Iterator[Step]:
        """A step for each likely choice of the thrown dice, and for each guess at the unseen ones."""
        if not self._keeps_to_statements(story):
            return
        way, aside = story.way, self._aside_after(story)
        before = (*story.missed, *self._inferred(way))
        suspicion = self._suspicion(story)
        for selection in self._fit.selections(story.seen, aside):
            fit = selection.cost + self._side_costs[way.game.player] + self._kept_cost(way, selection, aside)
            if story.missed:
                fit += self._out_of_view_cost(story, selection)
            for guess_cost, whole in unseen_dice(selection.dice, story.unseen, way.has_odd):
                dice = self._with_odd_die(whole, way.has_odd)
                odd_is_guessed = dice != whole
                if odd_is_guessed and self._sighting.odd_is_stated:
                    continue
                odd_cost = costs.WRONG_ODD_DIE if odd_is_guessed else 0.0
                fault = story.fault if story.unseen else selection.fault or story.fault or suspicion
                if fault is None and odd_is_guessed:
                    fault = "odd_die"
                line = Line(self._sighting.id, roll_of(dice, way.game), dice, fault=fault)
                yield Step(story.cost + fit + guess_cost + odd_cost, (*before, line), fit + odd_cost)

    def _keeps_to_statements(self, story: _Story) -> bool:
        sighting, thrower = self._sighting, story.way.game.player
        if sighting.by not in (None, thrower) or thrower in sighting.not_by:
            return False
        if not story.missed and not self._keeps_to_roll_on(story.way):
            return False
        # A turn that began with a stand-in has its first seen throw here.
        stand_in_began = any(line.move and line.move.player is not None for line in story.missed)
        return sighting.begins_turn in (None, story.way.kind != "on" or stand_in_began)

    def _keeps_to_roll_on(self, way: Way) -> bool:
        return way.kind == "roll_on" or not self._account.rolling_on

    def _aside_after(self, story: _Story) -> tuple[int, ...] | None:
        """The faces that are set aside as this throw is made; None if a stand-in leaves them unknown."""
        if story.seen + story.unseen == self._game.rules.dice:
            return ()
        if story.missed or self._account.aside is None:
            return None
        return self._account.aside + (story.way.keep.dice if story.way.keep else ())

    def _suspicion(self, story: _Story) -> Fault | None:
        """A legal story is still asked about where there are signs that a throw was missed before it."""
        if story.missed or self._sighting.nothing_missed or self._sighting.source == "typed":
            return None
        if self._missed >= costs.UNREAD:
            return "unread_throw"
        return "small_bank" if self._bank_cost(story.way) > costs.SMALL_BANK else None

    def _kept_cost(self, way: Way, selection: Selection, aside: tuple[int, ...] | None) -> float:
        """By what is in view of the kept dice, or else by how they were taken out."""
        sighting = self._sighting
        if not aside or sighting.source == "typed":
            return 0.0
        cost = self._account.habits.cost(*kept_in_view(way.game, sighting, selection.lying, len(aside)))
        if way.keep and selection.lying < len(aside):
            cost += self._fit.lifted(way.keep)
        return cost

    def _out_of_view_cost(self, story: _Story, selection: Selection) -> float:
        """Dice that were kept from a missed throw, and are nowhere to be seen, speak for a die on the
        floor."""
        kept = self._game.rules.dice - story.seen
        if selection.lying >= kept:
            return 0.0
        return self._account.habits.cost(*kept_in_view(story.way.game, self._sighting, selection.lying, kept))

    def _with_odd_die(self, dice: tuple[LineDie, ...], has_odd: bool) -> tuple[LineDie, ...]:
        """The dice with one odd die or none. Where the colours disagree, the guess is one that scores
        little."""
        if sum(die.odd for die in dice) == (1 if has_odd else 0):
            return dice
        plainest = max(dice, key=lambda die: (die.odd, die.face not in (1, 5)))
        return tuple(replace(die, odd=has_odd and die is plainest) for die in dice)

    def _inferred(self, way: Way | TurnEnd) -> tuple[Line, ...]:
        return tuple(Line(self._sighting.id, move, inferred=True) for move in way.moves)

    # Dice that do not count.

    def _after_a_winning_bank(self) -> Iterator[Step]:
        """The last bank of a game has no throw after it, unless someone throws all the dice for fun."""
        game, sighting, bank = self._game, self._sighting, self._best_bank
        if bank is None or bank.game.winner is None or game.rules.dice not in self._counts:
            return
        if sighting.by is None:
            selection = next(self._fit.selections(game.rules.dice, ()))
            lines = (*self._inferred(bank), Line(sighting.id, None, selection.dice, fault="after_the_end"))
            yield Step(costs.AFTER_THE_WIN + selection.cost + self._anyones_side, lines, selection.cost)

    def _left_out(self, owed: float) -> Step:
        sighting = self._sighting
        ignoring = self._fit.no_throw()
        strangers = self._fit.strangers()
        dice = self._fit.likeliest()
        if ignoring < _PLAIN_THROW:
            is_asked_about = ignoring > _LIKELY_THROW and dice
            lines = (Line(sighting.id, None, dice, fault="misfit"),) if is_asked_about else ()
            cost = ignoring + strangers + self._anyones_side
            return Step(cost, lines, cost, owed)
        if not dice:
            dice = tuple(LineDie(die.shows, die.key) for die in sighting.dice if die.stated != NOT_THROWN)
        cost = costs.MISFIT + strangers
        return Step(cost, (Line(sighting.id, None, dice, fault="misfit"),) if dice else (), cost)
