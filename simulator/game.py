"""Films one game of 10,000. The dice decide it: it is played as they fall."""

import json
import math
from pathlib import Path

import numpy as np

from companion.rules import Bank, Keep, Roll, Rules, new_game, play
from simulator.hands import Hand
from simulator.labels import FilmLabel, RollLabel, SeatLabel
from simulator.setup import SKIN_TONES, Setup
from simulator.stage import Prop, Seat, Stage, outward
from simulator.world import TRAY

_BANKS_AT = [math.inf, 200, 250, 400, 1000, 2900]  # points, by the dice left
_ROLLS_ON_AT = [0, 800, 500, 400, 300, 250]


def film_game(setup: Setup, folder: Path) -> FilmLabel:
    """Writes the video and its game file."""
    video = f"{setup.name}.mp4"
    game_file = f"{setup.name}.json"
    stage = Stage(np.random.default_rng(setup.seed), setup, folder / video)
    players = _Players(stage)
    rolls: list[RollLabel] = []
    while len(rolls) < setup.throws and players.game.winner is None:
        rolls.append(players.throw())
        players.decide()
    stage.close()
    game = {"format": 1, "players": players.names, "rules": {"opening": 0}, "moves": players.moves}
    (folder / game_file).write_text(json.dumps(game), encoding="utf-8")
    seats = [SeatLabel(stage.side_in_picture(seat.angle), seat.habit, seat.skin) for seat in players.seats]
    return FilmLabel(video, rolls, game_file, seats, setup.surface, labelled_by="construction")


def _seats(rng: np.random.Generator, setup: Setup) -> list[Seat]:
    """Four players have all four skin tones. Every third sleeve is nearly black."""
    first = rng.uniform(0, math.tau)
    apart = 0.6 if "side-by-side" in setup.extras else math.tau / len(setup.habits)
    direction = rng.choice([-1, 1])
    skins = rng.permutation(list(SKIN_TONES)).tolist()
    seats = []
    for n, habit in enumerate(setup.habits):
        angle = first + direction * apart * (n + rng.uniform(-0.1, 0.1))
        sleeve = rng.uniform(0.03, 0.1, 3) if rng.random() < 1 / 3 else rng.uniform(0.1, 0.8, 3)
        seats.append(Seat(angle, habit, skins[n % len(skins)], sleeve))
    return seats


class _Players:
    """They play soundly, but now and then keep fewer dice than they could."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._hand = Hand(stage)
        self._dice = list(range(6))  # those to be thrown next
        self.seats = _seats(stage.rng, stage.setup)
        self.names = list("ABCDEF"[: len(self.seats)])
        self.game = new_game(self.names, Rules(opening=0))
        self.moves: list[dict[str, list[int] | bool]] = []
        if "mug" in stage.setup.extras:
            stage.props["mug"] = Prop(np.array([TRAY[0] + 0.05, stage.rng.choice([-0.08, 0.08]), 0]), 0)
        if "resting-hand" in stage.setup.extras:
            side = self.seats[-1].angle + 0.5
            out = outward(side)[:2]
            to_the_wall = 1 / max(abs(out) / TRAY)
            stage.props["resting"] = Prop(np.append(out * (to_the_wall + 0.05), -0.015), side)
            stage.dress(self.seats[-1], "neighbour")
        self._hand.sit(self.seats[0])
        self._hand.wait(1)

    def throw(self) -> RollLabel:
        stage = self._stage
        player = self.game.player
        lying = [die for die in range(6) if die not in self._dice and stage.pose[die, 0] < 1]
        places = stage.pose[lying, :2]
        faces = [stage.face(die) for die in lying]
        thrown, rest = self._hand.throw(self._dice)
        values = [stage.face(die) for die in self._dice]
        self.game = play(self.game, Roll(values))
        self.moves.append({"roll": values})

        tags: list[str] = [stage.setup.throw, self.seats[player].habit]
        if abs(stage.pose[lying, :2] - places).max(initial=0) > 0.003:
            tags.append("knock")
        if faces != [stage.face(die) for die in lying]:
            tags.append("knocked-over")
        side = stage.side_in_picture(stage.side)
        label = RollLabel(sorted(values), round(rest, 2), round(thrown, 2), player, len(lying), side, tags)
        self._hand.look_over(self._dice, self.seats[:player] + self.seats[player + 1 :])
        return label

    def decide(self) -> None:
        """Keep, bank or hand the dice on, until the next throw's dice are in hand."""
        is_bust = self.game.phase != "keep"
        if is_bust or self._keep_and_bank():
            self._pass_on()

    def _keep_and_bank(self) -> bool:
        """Returns whether the player banked."""
        stage = self._stage
        game = self.game
        habit = self.seats[game.player].habit
        keep = game.keeps[0]
        banks = game.turn_points + keep.points >= _BANKS_AT[len(self._dice) - len(keep.dice)]
        if not banks and stage.rng.random() < 0.4:
            keep = game.keeps[stage.rng.integers(len(game.keeps))]
        kept = []
        for value in keep.dice:
            die = next(die for die in self._dice if stage.face(die) == value)
            self._dice.remove(die)
            kept.append(die)
        self.game = play(game, Keep(keep.dice))
        self.moves.append({"keep": list(keep.dice)})
        if banks:
            if stage.rng.random() < 0.5:  # sets the last keep aside too, to count it
                self._hand.keep(habit, kept, [])
            self.game = play(self.game, Bank())
            self.moves.append({"bank": True})
        elif self._dice:
            self._hand.keep(habit, kept, self._dice)
        else:
            self._dice = list(range(6))
            self._hand.take(self._dice)
        return banks

    def _pass_on(self) -> None:
        offer = self.game.roll_on
        seat = self.seats[self.game.player]
        if not (offer and offer.points >= _ROLLS_ON_AT[offer.dice]):
            self._dice = list(range(6))
        self._hand.pass_on(self._dice, seat)
        self._hand.wait(self._stage.rng.choice([0, 0.3, 0.8]))
        self._hand.sit(seat)
        self._hand.take(self._dice)
