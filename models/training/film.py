"""Film a game file at a rendered tray, and print its throws as one line of labels.

Each player has a seat and a habit with kept dice. Whoever banks clears the kept dice away, and a roll-on
comes from the next player's side. `docs/tracker.md` lists the mishaps and the labels' keys.
"""

import argparse
import cmath
import json
import math
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from companion.rules import Game, Keep, Move, Roll
from companion.rules.internal import opened, played
from models.training import film_acts as acts
from models.training.film_stage import Cube, Seat, Stage

HABITS = ("lift", "leave", "slide", "set-down")
DISTURBANCES = {
    "hover": acts.hover,
    "bump": acts.bump_camera,
    "tray-bump": acts.bump_tray,
    "light": acts.switch_lamp,
    "shadow": acts.pass_shadow,
}
LANDINGS = ("late-die", "tips", "cocked", "knock", "swept")  # at most one to a throw
STARTS = ("palm", "from-hand", "lingers", "no-gap", "stray")  # likewise
MISHAPS = (*DISTURBANCES, *LANDINGS, *STARTS, "passed-on")


class Film:
    def __init__(self, stage: Stage, habits: Sequence[str], mishaps: Collection[str], chance: float) -> None:
        self.rolls: list[dict[str, Any]] = []
        self._stage, self._mishaps, self._chance = stage, mishaps, chance
        rng = stage.rng
        ways = [-math.tau * n / len(habits) + rng.uniform(-0.2, 0.2) for n in range(len(habits))]
        shades = [rng.uniform(0.15, 0.7) for _ in habits]
        self.seats = [
            Seat(cmath.rect(1, way), habit, (shade, shade * 0.55, shade * 0.4))
            for way, habit, shade in zip(ways, habits, shades, strict=True)
        ]
        self._thrown: list[Cube] = []
        self._free = list(stage.dice)

    def play(self, game: Game, moves: Sequence[tuple[Move, Game]], floor: Collection[int]) -> None:
        """`floor` numbers the throws, from 0, of which one die goes off the table."""
        kept: list[Cube] = []
        self._stage.wait(1, 1)
        for move, after in moves:
            if isinstance(move, Roll):
                player = game.player if move.player is None else move.player
                rolls_on = not game.turn_points and len(move.dice) < game.rules.dice
                self._gather(kept, len(move.dice), self.seats[player], rolls_on)
                self._throw(move.dice, player, len(self.rolls) in floor and len(move.dice) > 1, rolls_on)
                kept = []
            elif isinstance(move, Keep):
                for value in move.dice:
                    kept.append(next(d for d in self._thrown if d.value == value and d not in kept))
            game = after
        self._stage.wait(1, 1)

    def _happens(self, kinds: Sequence[str]) -> str | None:
        kind = self._stage.rng.choice(kinds)
        return (
            kind if kind in self._mishaps and self._stage.rng.random() < self._chance * len(kinds) else None
        )

    def _gather(self, kept: Sequence[Cube], count: int, seat: Seat, rolls_on: bool) -> None:
        """Deal with the dice of the throw before, and take up those for the next."""
        stage = self._stage
        if self.rolls:
            self.rolls[-1].setdefault("at_rest_until_s", stage.now)
        everything = count == len(stage.dice)
        self._free = list(stage.dice) if everything else [die for die in self._thrown if die not in kept]
        if rolls_on:
            acts.pick_up(stage, [die for die in stage.dice if die not in self._free])
            if "passed-on" in self._mishaps and count > 1 and stage.rng.random() < 0.4:
                acts.pick_up(stage, self._free)
                acts.pass_on(stage, self._free, seat.way)
                self.rolls[-1]["tags"].append("passed-on")
            acts.withdraw(stage)
            stage.wait(0.4, 1)
            stage.seat = seat
        elif not everything:
            self._put_aside([die for die in kept if die in stage.shown])
        if stage.shown and stage.rng.random() < 0.3:  # in two grabs
            acts.pick_up(stage, self._free[: stage.rng.randint(1, len(self._free))])
            acts.withdraw(stage)
            stage.wait(0.3, 0.9)
        acts.pick_up(stage, self._free)
        if seat is not stage.seat:
            acts.withdraw(stage)
            stage.seat = seat

    def _put_aside(self, kept: Sequence[Cube]) -> None:
        stage = self._stage
        if stage.seat.habit == "slide":
            acts.slide(stage, kept)
        elif stage.seat.habit != "leave":
            acts.pick_up(stage, kept)
        if stage.seat.habit == "set-down":
            acts.set_down(stage, kept)
        if stage.rng.random() < 0.5:
            acts.withdraw(stage)
            stage.wait(0.4, 1.2)

    def _throw(self, values: Sequence[int], player: int, floor: bool, rolls_on: bool) -> None:
        stage, dice = self._stage, self._free
        start = self._happens(STARTS)
        landing = None if floor else self._happens(LANDINGS)
        if (landing == "knock" and not stage.shown) or (landing in LANDINGS[:3] and len(dice) < 3):
            landing = None
        self._wind_up(dice, start)
        label: dict[str, Any] = {"values": sorted(values[floor:]), "player": player, "thrown_s": stage.now}
        label["lying"] = sum(die not in dice for die in stage.shown)
        self._land(dice, values, start, "floor" if floor else landing)
        tags = [stage.seat.habit, start, landing, rolls_on and "roll-on", floor and "floor"]
        tags += [landing == "tips" and "late-die"]  # it too may rightly change a sure report
        label |= {"at_rest_from_s": stage.now, "tags": [tag for tag in tags if tag]}
        self.rolls.append(label | {"missing": values[0]} if floor else label)
        self._thrown = dice
        if landing == "swept":
            stage.wait(0.4, 0.4)  # the hand takes another tenth of a second to come into view
            return
        stage.wait(0.7, 2)
        if kind := self._happens(list(DISTURBANCES)):
            acts.withdraw(stage)
            DISTURBANCES[kind](stage)
            self.rolls[-1]["tags"].append(kind)
            stage.wait(0.7, 1.2)

    def _wind_up(self, dice: Sequence[Cube], start: str | None) -> None:
        stage = self._stage
        acts.withdraw(stage)
        if start != "no-gap":
            stage.wait(0.4, 1.2)
        if start in ("palm", "from-hand", "lingers"):
            acts.hold_out(stage, dice)
            if start == "palm":
                stage.wait(1, 2)
            return
        astray = stage.rng.choice([-1, 1]) * stage.rng.uniform(0.8, 1.7) if start == "stray" else 0
        origin = acts.home(stage) * cmath.rect(0.8, astray + stage.rng.gauss(0, 0.12))
        for die in dice:
            die.place, die.lift = origin, 0

    def _land(self, dice: Sequence[Cube], values: Sequence[int], start: str | None, how: str | None) -> None:
        """Any mishap befalls the first die."""
        stage, rng, first = self._stage, self._stage.rng, dice[0]
        kept = [die for die in stage.shown if die not in dice]
        ends: list[complex] = []
        for die in dice:
            ends.append(acts.landing(stage, die, ends))
        poses, faces = [], list(values)
        if how == "knock":
            hit = rng.choice(kept)
            ends[0], away = hit.place, acts.landing(stage, hit, [*ends, hit.place], hit.place)
            poses.append(
                acts.rolling(stage, hit, away, rng.choice([hit.value, rng.randint(1, 6)]), (0.55, 1))
            )
        elif how == "floor":
            ends[0] = -stage.seat.way * stage.span * 1.5
        elif how in ("tips", "cocked"):
            faces[0] = rng.choice([face for face in range(1, 7) if face not in (values[0], 7 - values[0])])
        for die, end, face in list(zip(dice, ends, faces, strict=True))[how == "late-die" :]:
            poses.append(
                acts.rolling(stage, die, end, face, (0, 1 if die is dice[-1] else rng.uniform(0.6, 1)))
            )
        stage.shown = kept + list(dice[how == "late-die" :])
        if stage.hand is not None:
            poses.append(
                acts.reaching(stage, acts.home(stage) * (0.62 if start == "lingers" else 1), lasts=0.6)
            )
        if how == "cocked":
            poses.append(lambda t: setattr(first, "lean", 0.65 if t > 0.6 else first.lean))
        stage.animate(rng.uniform(0.7, 1.1), acts.together(poses))
        if how == "floor":
            stage.shown.remove(first)
        elif how in LANDINGS[:3]:
            self._come_late(first, values[0], how)

    def _come_late(self, die: Cube, value: int, how: str | None) -> None:
        stage = self._stage
        stage.wait(*((0.3, 0.9) if how == "tips" else (1, 2)))
        if how == "tips":
            acts.tip(stage, die, value)
            return
        if how == "cocked":
            acts.pick_up(stage, [die])
            acts.withdraw(stage)
            stage.wait(0.3, 0.8)
        die.place, die.lift = acts.home(stage) * 0.8, 0
        pose = acts.rolling(stage, die, acts.landing(stage, die), value, (0, 1))
        stage.shown.append(die)
        stage.animate(0.8, pose)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path)
    parser.add_argument("video", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--habits", nargs="+", choices=HABITS, default=HABITS, help="taken in turn by seat")
    parser.add_argument("--mishaps", nargs="*", choices=MISHAPS, default=MISHAPS)
    parser.add_argument("--chance", type=float, default=0.03, help="of each mishap at each throw")
    parser.add_argument("--floor", nargs="*", type=int, default=(), help="throws, from 0, that lose a die")
    args = parser.parse_args()
    game, moves = opened(args.game.read_bytes())
    stage = Stage(args.video, args.seed, game.rules.dice)
    habits = [args.habits[n % len(args.habits)] for n in range(len(game.players))]
    film = Film(stage, habits, args.mishaps, args.chance)
    try:
        film.play(game, list(played(game, moves)), args.floor)
    finally:  # an interrupted film keeps what was shot
        stage.close()
        seats = [{"side": seat.side, "habit": seat.habit} for seat in film.seats]
        label = {"video": args.video.name, "game": args.game.name, "seats": seats, "rolls": film.rolls}
        print(json.dumps(label | {"labelled_by": "construction"}))


if __name__ == "__main__":
    main()
