"""Film a game of 10,000. The dice decide it: it is played as they fall.

Writes FOLDER/NAME.mp4 and its game file, and adds a line to FOLDER/labels.jsonl.
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from companion.rules import Bank, Keep, Roll, Rules, new_game, play
from models.training.physics.hands import HABITS, MANNERS, THROWS, Hand
from models.training.physics.stage import Seat, Stage
from models.training.physics.world import SURROUNDINGS, TRAY, Setup

_SKINS = np.array([(0.87, 0.66, 0.55), (0.76, 0.55, 0.42), (0.45, 0.30, 0.22), (0.92, 0.74, 0.65)])
_BANKS_AT = [math.inf, 200, 250, 400, 1000, 2900]  # points, by the dice left
_ROLLS_ON_AT = [0, 800, 500, 400, 300, 250]
_RULES = {"opening": 0}


class _Film:
    def __init__(self, stage: Stage, how: str, habits: list[str], manners: list[str]) -> None:
        rng, self._stage, self._how, self._hand = stage.rng, stage, how, Hand(stage, manners)
        first, apart = rng.uniform(0, 2 * math.pi), rng.choice([-2, 2]) * math.pi / len(habits)
        self.seats = [
            Seat(
                first + apart * (n + rng.uniform(-0.1, 0.1)),
                habit,
                rng.choice(_SKINS),
                rng.uniform(0.1, 0.8, 3),
            )
            for n, habit in enumerate(habits)
        ]
        self.players = list("ABCDEF"[: len(habits)])
        self.game = new_game(self.players, Rules(opening=_RULES["opening"]))
        self.moves: list[dict[str, Any]] = []
        self.rolls: list[dict[str, Any]] = []
        self._dice = list(range(6))
        if "mug" in stage.setup.surroundings:
            stage.props["mug"] = np.array([TRAY[0] + 0.05, rng.choice([-0.08, 0.08]), 0]), 0
        if "resting-hand" in stage.setup.surroundings:
            side = self.seats[-1].angle + 0.5
            out = np.array([math.cos(side), math.sin(side)])
            stage.props["resting"] = np.array([*out * (0.05 + 1 / max(abs(out) / TRAY)), -0.015]), side
            stage.dress(self.seats[-1], "2")
        self._hand.sit(self.seats[0])
        self._hand.wait(1)

    def side(self, angle: float) -> int:
        """Degrees clockwise from the top of the picture."""
        near = 0.1 * np.array([math.cos(angle), math.sin(angle), 0])
        x, y = np.subtract(self._stage.seen_at(near), self._stage.seen_at(-near))
        return round(math.degrees(math.atan2(x, -y))) % 360

    def throw(self) -> None:
        stage, dice, player = self._stage, self._dice, self.game.player
        others = [die for die in range(6) if die not in dice and stage.pose[die, 0] < 1]
        places, faces = stage.pose[others, :2], [stage.face(die) for die in others]
        thrown, rest = self._hand.throw(dice, self._how)
        values, tags = [stage.face(die) for die in dice], [self._how, self.seats[player].habit]
        tags += ["knock"] * bool(abs(stage.pose[others, :2] - places).max(initial=0) > 0.003)
        tags += ["knocked-over"] * (faces != [stage.face(die) for die in others])
        roll = {
            "values": sorted(values),
            "player": player,
            "thrown_s": round(thrown, 2),
            "lying": len(others),
        }
        roll |= {
            "at_rest_from_s": round(rest, 2),
            "side": self.side(stage.side),
            "tags": tags,
        }
        self.rolls.append(roll)
        self.game = play(self.game, Roll(values))
        self.moves.append({"roll": values})
        self._hand.look_over(dice, self.seats[:player] + self.seats[player + 1 :])
        if self.game.phase != "keep" or self._keep_and_bank():
            self._pass_on()

    def _keep_and_bank(self) -> bool:
        stage, game, dice = self._stage, self.game, self._dice
        best, habit = game.keeps[0], self.seats[game.player].habit
        banks = game.turn_points + best.points >= _BANKS_AT[len(dice) - len(best.dice)]
        keep = best if banks or stage.rng.random() < 0.6 else game.keeps[stage.rng.integers(len(game.keeps))]
        kept = [dice.pop([stage.face(die) for die in dice].index(value)) for value in keep.dice]
        self.game = play(game, Keep(keep.dice))
        self.moves.append({"keep": list(keep.dice)})
        if banks:
            if stage.rng.random() < 0.5:  # sets the last keep aside too, to count it
                self._hand.keep(habit, kept, [])
            self.game = play(self.game, Bank())
            self.moves.append({"bank": True})
        elif dice:
            self._hand.keep(habit, kept, dice)
        else:
            self._dice = list(range(6))
            self._hand.take(self._dice)
        return banks

    def _pass_on(self) -> None:
        offer, seat = self.game.roll_on, self.seats[self.game.player]
        if not (offer and offer.points >= _ROLLS_ON_AT[offer.dice]):
            self._dice = list(range(6))
        self._hand.pass_on(self._dice, seat)
        self._hand.wait(self._stage.rng.choice([0, 0.3, 0.8]))
        self._hand.sit(seat)
        self._hand.take(self._dice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--throws", type=int, default=18)
    parser.add_argument("--throw", choices=THROWS, default="hand")
    parser.add_argument("--habits", nargs="+", choices=HABITS, default=HABITS[:3], help="one for each player")
    parser.add_argument("--with", dest="extras", nargs="*", choices=MANNERS + SURROUNDINGS, default=[])
    parser.add_argument("--size", type=int, nargs=2, default=(512, 384))
    parser.add_argument("--fps", type=int, default=15)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    name, setup = (
        f"{args.throw}-{args.seed}",
        Setup(tuple(args.size), args.fps, args.throw == "tower", args.extras),
    )
    stage = Stage(np.random.default_rng(args.seed), setup, args.folder / f"{name}.mp4")
    film = _Film(stage, args.throw, args.habits, args.extras)
    while len(film.rolls) < args.throws and film.game.winner is None:
        film.throw()
    stage.close()
    game = {"format": 1, "players": film.players, "rules": _RULES, "moves": film.moves}
    (args.folder / f"{name}.json").write_text(json.dumps(game))
    seats = [{"side": film.side(seat.angle), "habit": seat.habit} for seat in film.seats]
    label = {
        "video": f"{name}.mp4",
        "game": f"{name}.json",
        "labelled_by": "construction",
        "with": args.extras,
    }
    with (args.folder / "labels.jsonl").open("a") as labels:
        print(json.dumps(label | {"seats": seats, "rolls": film.rolls}), file=labels)


if __name__ == "__main__":
    main()
