"""A true game is played at two tables. One sees it spoilt, and is told the truth; the two must then agree."""

from dataclasses import replace

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from companion.rules import Rules, replay
from tests.kit.random_games import CHANCE
from tests.kit.simulated_table import true_throws
from tests.kit.tabletop import Tabletop, observation, observed

RULES = [{"opening": 0}, {"opening": 500}, {"preset": "farkle"}, {"preset": "zilch-online"}]
FACES, PLACES = st.integers(1, 6), st.integers(0, 59)


def story(top):
    """Each turn's player, throws and points."""
    sheet = top.table.archive.ruling().sheet
    return [
        (
            turn.player,
            [sorted(line.faces) for line in sheet.lines[turn.start : turn.stop] if line.dice],
            turn.points,
        )
        for turn in sheet.turns()
        if turn.thrown
    ]


class TwoTables(RuleBasedStateMachine):
    @initialize(chance=CHANCE, rules=st.sampled_from(RULES), arms=st.booleans())
    def start(self, chance, rules, arms):
        rules = Rules.from_dict(rules | {"target": 100_000})
        self.throws = true_throws(chance, rules, arms=arms)
        self.true, self.spoilt = Tabletop(), Tabletop()
        for top in self.true, self.spoilt:
            top.start(**rules.to_dict())
        self.mistakes = []  # each as the tap that puts it right
        self.stated = {}  # faces by throw and die
        self.latest = None

    def show(self, seen):
        self.latest = seen
        self.spoilt.table.see(seen)
        self.spoilt.table.trust_camera()  # however many faults there have been
        return self.spoilt.table.archive.ruling().evidence[-1].id

    def next_throw(self):
        seen = next(self.throws).seen
        self.true.table.see(seen)
        return seen, [die for die in seen.dice if die.thrown > 0.5]

    @rule()
    def throw(self):
        self.show(self.next_throw()[0])

    @rule(place=PLACES, face=FACES)
    def misread_a_die(self, place, face):
        seen, thrown = self.next_throw()
        die = thrown[place % len(thrown)]
        wrong = replace(die, face_probabilities=observed(face).face_probabilities)
        throw = self.show(replace(seen, dice=tuple(wrong if other is die else other for other in seen.dice)))
        self.mistakes.append(
            {"type": "set_face", "game": 1, "throw": throw, "die": die.track, "value": die.face}
        )

    @rule()
    def miss_a_die(self):
        seen, thrown = self.next_throw()
        throw = self.show(replace(seen, dice=seen.dice[1:]) if len(thrown) > 1 else seen)
        if len(thrown) > 1:
            self.mistakes.append({"type": "add_die", "throw": throw, "value": thrown[0].face})

    @rule(faces=st.lists(FACES, min_size=1, max_size=6))
    def see_a_throw_that_was_none(self, faces):
        self.mistakes.append({"type": "no_throw", "throw": self.show(observation(faces))})

    @precondition(lambda self: self.mistakes)
    @rule(which=PLACES)
    def state_the_truth(self, which):
        tap = self.mistakes.pop(which % len(self.mistakes))
        self.repair(tap)
        if tap["type"] == "set_face":
            self.stated[tap["throw"], tap["die"]] = tap["value"]

    @precondition(lambda self: not self.mistakes and self.spoilt.throws())
    @rule(which=PLACES, face=FACES)
    def change_a_die_and_change_it_back(self, which, face):
        before = self.spoilt.table.files.export_json()
        dice = [(n, die) for n, throw in self.spoilt.throws().items() for die in throw["dice"] if die["key"]]
        throw, die = dice[which % len(dice)]
        for value in face, die["value"]:
            self.repair({"type": "set_face", "game": 1, "throw": throw, "die": die["key"], "value": value})
        assert self.spoilt.table.files.export_json() == before

    @precondition(lambda self: self.latest)
    @rule()
    def look_again(self):
        self.spoilt.table.see(replace(self.latest, revision=1))

    def repair(self, tap):
        throws = set(self.spoilt.throws()) - ({tap["throw"]} if tap["type"] == "no_throw" else set())
        self.spoilt.press({"action": tap})
        assert throws <= set(self.spoilt.throws())

    @invariant()
    def with_the_truth_told_it_is_as_if_nothing_had_happened(self):
        if not self.mistakes:
            assert story(self.spoilt) == story(self.true)

    @precondition(lambda self: self.stated)
    @invariant()
    def what_players_said_stands(self):
        shown = {
            (n, die["key"]): die["value"]
            for n, throw in self.spoilt.throws().items()
            for die in throw["dice"]
        }
        assert self.stated.items() <= shown.items()

    @invariant()
    def the_sheet_is_a_legal_game_that_opens_nobody_too_low(self):
        game = self.spoilt.table.game
        assert replay(self.spoilt.table.files.export_json()) == game
        turns = list(self.spoilt.table.archive.ruling().sheet.turns())
        for who, player in enumerate(game.players):
            banked = [turn.points for turn in turns if turn.player == who and turn.points > 0]
            assert not (player.open and game.rules.opening) or banked[0] >= game.rules.opening


class MissedThrows(RuleBasedStateMachine):
    """One table sees every throw. The other misses some, which are typed in later."""

    @initialize(chance=CHANCE)
    def start(self, chance):
        self.throws = true_throws(chance, Rules(opening=0, target=100_000))
        self.true, self.spoilt = Tabletop(), Tabletop()
        for top in self.true, self.spoilt:
            top.start(opening=0, target=100_000)
        self.missed = []

    @rule(missed=st.booleans())
    def throw(self, missed):
        first, second = next(self.throws), next(self.throws)
        for throw in first, second:
            self.true.table.see(throw.seen)
            if throw is second or not missed:
                self.spoilt.table.see(throw.seen)
                self.spoilt.table.trust_camera()
        if missed:
            before = self.spoilt.table.archive.ruling().evidence[-1].id
            self.missed.append({"dice": list(first.roll.dice), "before": before})

    @precondition(lambda self: self.missed)
    @rule(which=PLACES)
    def put_a_missed_throw_in(self, which):
        self.spoilt.tap("missed_throw", **self.missed.pop(which % len(self.missed)))

    @invariant()
    def with_all_throws_in_the_tables_agree(self):
        if not self.missed:
            assert story(self.spoilt) == story(self.true)


# Shrinking a failure would take minutes.
QUICK = settings(max_examples=10, stateful_step_count=20, phases=[Phase.generate])
TwoTables.TestCase.settings = QUICK
MissedThrows.TestCase.settings = settings(QUICK, max_examples=5, stateful_step_count=10)
TestSeenByCamera, TestMissedThrows = TwoTables.TestCase, MissedThrows.TestCase
