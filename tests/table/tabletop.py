"""A real table with a player's hands and a camera's eyes."""

from companion.table.table import Table
from companion.vision.results import Die, Throw

WHITE = (85.0, 0.0, 5.0)


class Tabletop:
    def __init__(self, path, camera=None):
        self.path, self.camera = path, camera
        self.table = Table(path, camera)

    def restart(self):
        self.table.close()
        self.table = Table(self.path, self.camera)

    def start(self, players="ABC", **rules):
        self.tap("start", players=list(players), rules=rules)

    def tap(self, kind, **fields):
        self.press({"action": {"type": kind, **fields}})

    def press(self, button):
        self.table.tap(button["action"], self.table.snapshot()["state"])

    def answer(self, words):
        self.press(next(answer for answer in self.view["question"]["answers"] if words in answer["label"]))

    def type(self, *throws):
        for dice in throws:
            self.tap("throw", dice=dice)

    def see(self, dice, doubt=None, colours=None, cocked=None, **seen):
        """`doubt` maps a die's place to its runner-up face, and `cocked` is a place."""
        doubt, colours = doubt or {}, colours or {}
        found = tuple(
            Die(
                int(face),
                n not in doubt and n != cocked,
                0,
                0,
                30,
                doubt.get(n, 0),
                colours.get(n, WHITE),
                f"{dice}/{n}".encode(),
                cocked=n == cocked,
            )
            for n, face in enumerate(dice)
        )
        self.table.see(Throw(0.0, found, **seen))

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
        return " ".join(call["text"] for call in self.view["calls"])
