"""A real table with a player's hands and a camera's eyes."""

import itertools

from companion.table import Table, WouldChange
from companion.vision.observations import Observation, ObservedDie
from tests.kit.wording import says

WHITE = (85.0, 0.0, 5.0)
_NUMBERS = itertools.count(1)


def observed(face, thrown=0.99, rival=None, doubt=0.4, **more):
    """A die in a place of its own, with a track of its own."""
    probabilities = {int(face): 1 - doubt, rival: doubt} if rival else {int(face): 1.0}
    track = next(_NUMBERS)
    fields = {"place": (float(track), 0.0), "colour": WHITE, "crop": f"die {track}".encode()} | more
    return ObservedDie(track, tuple(probabilities.get(n, 0.0) for n in range(1, 7)), thrown=thrown, **fields)


def observation(dice, side=None, **more):
    """`dice` may mix faces and `observed` dice. `side` is the side of both arms."""
    found = tuple(die if isinstance(die, ObservedDie) else observed(die) for die in dice)
    return Observation(
        **{"id": next(_NUMBERS), "at": 0.0, "picked_from": side, "thrown_from": side} | more, dice=found
    )


def kept(faces):
    """Dice that were slid aside."""
    return [observed(face, thrown=0.02) for face in faces]


class Tabletop:
    def __init__(self, path=":memory:", camera=None, **options):
        self.path, self.camera = path, camera
        self.table = Table(path, camera, **options)

    def restart(self):
        self.table.close()
        self.table = Table(self.path, self.camera)

    def start(self, players="ABC", **rules):
        self.tap("start", players=list(players), rules=rules)

    def tap(self, kind, **fields):
        self.press({"action": {"type": kind, **fields}})

    def press(self, button):
        """Where a correction changes other turns too, `previewed` is what the page showed, and players
        agree."""
        action, state = button["action"], self.table.game_and_state[1]
        self.previewed = None
        try:
            self.table.tap(action, state)
        except WouldChange as preview:
            self.previewed = preview.changes
            self.table.tap(action | {"other_turns": "change"}, state)

    def answer(self, kind, **fields):
        """Press the answer that sends such a tap."""
        wanted = {"type": kind, **fields}.items()
        self.press(
            next(each for each in self.view["question"]["answers"] if wanted <= each["action"].items())
        )

    def type(self, *throws):
        for dice in throws:
            self.tap("throw", dice=dice)

    def see(self, dice, lying="", **more):
        seen = observation([*dice, *kept(lying)], **more)
        self.table.see(seen)
        return seen

    def throws(self, game=None):
        """By id."""
        turns = self.table.archive.sheet(game)["turns"]
        return {throw["id"]: throw for turn in turns for throw in turn["throws"] if not throw["missed"]}

    def die(self, throw, face, game=None):
        """The fields of a tap that name a die."""
        key = next(die["key"] for die in self.throws(game)[throw]["dice"] if die["value"] == face)
        return {"game": game or self.view["id"], "throw": throw, "die": key}

    def correct(self, throw, face, to, game=None, **more):
        self.tap("set_face", value=to, **self.die(throw, face, game), **more)

    def win(self, *names, scores=(1000,)):
        """A short game. By default the first player wins at once."""
        self.start(names, opening=0, target=1000)
        for points in scores:
            self.tap("score", points=points)

    def records(self, *period):
        """(wins, games) by name."""
        players = self.table.archive.statistics(*period)["players"]
        return {player["name"]: (player["wins"], player["games"]) for player in players}

    def called(self, code, **values):
        """Whether the caller says that sentence."""
        return any(says(call["text"], code, **values) for call in self.view["calls"])

    def asks(self, code, **values):
        return says(self.question, code, **values)

    @property
    def seats(self):
        return [(player["name"], player["colour"], player["coach"]) for player in self.view["players"]]

    @property
    def view(self):
        return self.table.snapshot()["game"]

    @property
    def state(self):
        """(totals, whose turn, points at stake)"""
        view = self.view
        return [player["total"] for player in view["players"]], "ABCDEF"[view["player"]], view["at_stake"]

    @property
    def question(self):
        return (self.view["question"] or {}).get("text")

    @property
    def said(self):
        return [call["text"] for call in self.view["calls"]]
