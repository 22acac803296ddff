"""Every tap that the page can send. To add one, write its class and name it in `AnyAction`."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from companion.records import Refused
from companion.rules.internal import shown
from companion.table.taps import games, on_screen, playing, repairing, seating
from companion.table.taps.base import Action
from companion.words import say

AnyAction = Annotated[
    games.Start
    | games.Rematch
    | games.Resume
    | games.DeleteGame
    | games.UndoOrRedo
    | games.Confirm
    | games.SetCoach
    | games.SetColour
    | games.ForgetPlayer
    | games.RenamePerson
    | games.MergePeople
    | games.SaveRules
    | games.DeleteRules
    | games.SetCaller
    | games.UseSides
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
    | playing.JoinGame
    | playing.LeaveGame
    | playing.RenamePlayer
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
    | repairing.Settle
    | repairing.Accept,
    Field(discriminator="type"),
]
_ANY_ACTION: TypeAdapter[Action] = TypeAdapter(AnyAction)


def action_of(data: dict[str, Any]) -> Action:
    try:
        return _ANY_ACTION.validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        if len(fault["loc"]) < 2:
            raise Refused(say("refused.no_such_tap", type=shown(data.get("type")))) from None
        raise Refused(say("refused.bad_tap", field=shown(fault["loc"][1]), why=fault["msg"])) from None
