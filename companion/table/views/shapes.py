"""What the table sends to the page. The page is checked against declarations made from these."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import GetPydanticSchema
from typing_extensions import TypedDict

from companion.records import CoachLevel, HeadToHead
from companion.rules import Rules
from companion.rules.internal import Strength
from companion.table.taps import AnyAction, Story

# These are plain JSON here, and are declared by the classes that check them.
RulesData = Annotated[Mapping[str, object], GetPydanticSchema(lambda _, schema_of: schema_of(Rules))]
ActionData = Annotated[dict[str, object], GetPydanticSchema(lambda _, schema_of: schema_of(AnyAction))]
StoryData = Annotated[dict[str, object], GetPydanticSchema(lambda _, schema_of: schema_of(Story))]


class Button(TypedDict):
    label: str
    action: ActionData


class DieView(TypedDict):
    key: int | None  # None if nobody saw it, and its value is a guess
    value: int
    sure: bool
    odd: bool
    kept: bool
    crop: str | None


class KeepView(TypedDict):
    dice: list[int]
    odd: int | None
    points: int
    chosen: bool
    best: bool
    top: bool  # the best of its size
    left: int  # dice to throw after it
    overshoots: bool
    wins: bool


class ThrowView(TypedDict):
    id: int
    player: int | None  # None if it does not count
    live: bool  # its keep can still be chosen
    bust: bool
    missed: bool
    on_screen: bool
    dice: list[DieView]
    keeps: list[KeepView]


class GroupView(TypedDict):
    places: list[int]
    points: int


class LatestThrow(ThrowView):
    groups: list[GroupView]
    lost: int


class QuestionView(TypedDict):
    id: str
    text: str
    about: str  # whose turn, and which
    throw: ThrowView | None
    before: ThrowView | None
    die: int | None  # the key of the die that it asks about
    answers: list[Button]
    add_die: bool
    missed_throw: bool
    turn: int | None  # where it asks what a turn scored, so that any score may be typed
    turn_throws: list[ThrowView]


class NextThrow(TypedDict):
    """What typing so many dice would state."""

    dice: int
    has_odd: bool
    label: str
    story: StoryData


class Inference(TypedDict):
    text: str
    told: bool
    alternatives: list[Button]


class Call(TypedDict):
    id: str
    kind: str
    text: str  # for the full call, and for screen readers
    brief: str | None
    rewritten: bool  # it is about earlier play that has been put right, and is no news of its own
    banner: str | None


class _Player(TypedDict):
    id: int
    name: str
    total: int
    colour: int
    computer: Strength | None


class Seat(_Player):
    open: bool
    busts: int
    note: str
    leads: bool
    guessed: bool  # some of the total rests on dice that nobody saw, or on a turn that does not fit
    warning: bool
    coach: CoachLevel


class BankView(TypedDict):
    allowed: bool
    points: int
    why_not: str | None
    why_less: str | None  # than is at stake
    wins: bool


class ProvisionalBank(TypedDict):
    points: int
    next_player: int  # the banker's own number, if the bank would end the game
    headline: str


class _RollOn(TypedDict):
    label: str
    player: int
    points: int


class RollOnView(_RollOn):
    dice: int
    banked: bool  # if not, the player before is still in their turn
    action: ActionData | None  # None once it is taken


class UntoldRollOn(_RollOn):
    """It is on offer after a typed score, once someone says how many dice that left."""


class Addend(TypedDict):
    """Dice that the pad can add to a turn's running total."""

    dice: list[int]
    points: int


class PadKey(TypedDict):
    title: str | None  # None where the dice say it all
    addends: list[Addend]  # one for each face, where the points depend on the face


class Pad(TypedDict):
    scores: list[int]
    keys: list[PadKey]
    turn: int  # changes from each turn to the next
    rolled_on: int  # where the running total starts
    roll_on: UntoldRollOn | None
    most_dice_left: int
    asks_dice_left: bool  # a computer is next, which cannot look at the table


class Feat(TypedDict):
    title: str
    player: int
    name: str
    points: int


class Results(TypedDict):
    why: str
    placings: list[int]
    records: list[Feat]
    standings: HeadToHead | None
    ended: float


class WaysToEnd(TypedDict):
    why_not: str | None
    after_round: bool
    # These two say who would win, and are None where the game cannot be ended so.
    now: str | None
    after_bank: str | None


class CardLine(TypedDict):
    text: str
    dice: list[int]
    points: int | None
    our_call: bool  # it decides something that the usual telling of the game leaves open


class CardSection(TypedDict):
    title: str
    lines: list[CardLine]


class _Game(TypedDict):
    id: int
    started: float
    rules_name: str
    rules: RulesData
    winner: int | None
    undo: str | None


class GameView(_Game):
    card: list[CardSection]
    phase: Literal["roll", "keep", "over"]
    player: int
    next_player: int
    next_seats: list[int] | None  # a change of seats that waits for the next round
    players: list[Seat]
    turn_points: int
    at_stake: int
    dice_to_roll: int
    next_throw: int
    next_throws: list[NextThrow]
    odd_free: bool
    kept: list[int]
    begun: bool  # someone has played, so it is settled who starts
    headline: str
    notes: list[str]
    summary: str
    throw: LatestThrow | None
    bank: BankView
    provisional: ProvisionalBank | None
    roll_on: RollOnView | None
    rolled_on: Button | None  # makes the latest throw a roll-on
    pad: Pad | None
    ways_to_end: WaysToEnd | None
    results: Results | None
    inference: Inference | None
    question: QuestionView | None
    confirm: str | None
    changed: str | None
    notice: str | None
    last_change: str | None  # what Undo takes back
    redo: str | None
    calls: list[Call]


class SheetPlayer(_Player):
    has_left: bool


class TurnView(TypedDict):
    id: int
    player: int
    round: int
    points: int
    total: int
    outcome: str
    rolled_on: int
    left: int
    text: str
    throws: list[ThrowView]
    score_is_typed: bool
    questions: list[QuestionView]


class RoundView(TypedDict):
    skipped: list[int]


class Adjustment(TypedDict):
    player: int
    points: int
    after: int  # so many turns


class SheetView(_Game):
    players: list[SheetPlayer]
    columns: list[int]
    rounds: list[RoundView]
    turns: list[TurnView]
    adjustments: list[Adjustment]
    coached: bool  # someone at this table asked for a coach
    redo: str | None
    note: str | None
