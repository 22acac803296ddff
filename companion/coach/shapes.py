"""What the coach says to the page."""

from typing_extensions import TypedDict


class KeepOdds(TypedDict):
    dice: list[int]
    odd: int | None
    mean: float | None
    bust: float | None


class AdvisedKeep(TypedDict):
    dice: list[int]
    odd: int | None


class Advice(TypedDict):
    ready: bool
    bust: float | None
    text: str | None
    keep: AdvisedKeep | None
    do: str | None
    keeps: list[KeepOdds]
    basis: str | None


class Chances(TypedDict):
    wins: list[float]
    exact: bool
