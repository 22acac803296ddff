"""Every tap that the page can send. To add one, write its class and name it in `AnyAction`."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from companion.records import Refused
from companion.rules.internal import shown
from companion.table.taps import games, on_screen, people, playing, repairing, seating
from companion.table.taps.base import Action
from companion.table.taps.story import Story
from companion.words import say

AnyAction = Annotated[
    games.Start
    | games.Rematch
    | games.Resume
    | games.DeleteGame
    | games.UndoOrRedo
    | games.Confirm
    | people.SetCoach
    | people.SetColour
    | people.ForgetPlayer
    | people.RenamePerson
    | people.MergePeople
    | people.RenamePlayer
    | people.TakeOver
    | people.JoinGame
    | games.SaveRules
    | games.DeleteRules
    | games.SetCaller
    | games.UseScreenDice
    | on_screen.ComputerPlays
    | on_screen.ThrowOnScreen
    | playing.TypeThrow
    | playing.BankNow
    | playing.RollOn
    | playing.TypeScore
    | playing.EndTurn
    | playing.SkipTurn
    | playing.TurnTo
    | playing.LeaveGame
    | seating.ChangeSeats
    | seating.StartDown
    | seating.EndGame
    | playing.AdjustTotal
    | repairing.SetFace
    | repairing.RemoveDie
    | repairing.AddDie
    | repairing.SetOdd
    | repairing.WasThrown
    | repairing.ThrownAgain
    | repairing.ChooseKeep
    | repairing.Thrower
    | repairing.EditScore
    | repairing.ScoreByThrows
    | repairing.MissedThrow,
    Field(discriminator="type"),
]
_ANY_ACTION: TypeAdapter[Action] = TypeAdapter(AnyAction)


def action_of(data: Mapping[str, object]) -> Action:
    try:
        return _ANY_ACTION.validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        if len(fault["loc"]) < 2:
            raise Refused(say("refused.no_such_tap", type=shown(data.get("type")))) from None
        raise Refused(say("refused.bad_tap", field=shown(fault["loc"][1]), why=fault["msg"])) from None
