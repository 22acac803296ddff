"""What all taps share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from companion.records import Label, Refused, name_key, visible
from companion.rules.internal import checked_word
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.other_turns import OtherTurns
from companion.words import say

Face = Annotated[int, Field(ge=1, le=6)]
Count = Annotated[int, Field(ge=0)]


class Action(BaseModel):
    """A tap as the page sends it. Its `type` says which."""

    model_config = ConfigDict(strict=True, extra="forbid")

    def oldest_state(self, live: Live) -> int | None:
        """The oldest state that it may have been made on; None if it means the same at any time."""
        return live.last_changed(None)

    def carry_out(self, live: Live) -> str | None:
        """Returns a notice for every screen, if it has one to tell."""
        raise NotImplementedError


class Statement(Action):
    """A tap that changes a game's evidence."""

    game: int | None = None  # the live one, unless it names another

    def oldest_state(self, live: Live) -> int | None:
        return live.last_changed(self.game)

    def carry_out(self, live: Live) -> None:
        live.edit(live.load(self.game), self.edit)

    def edit(self, draft: Draft) -> Label:
        """Returns what Undo will call it."""
        raise NotImplementedError


class Repair(Statement):
    """It names the throw or turn that it is about, so the camera may see more throws while it is made."""

    other_turns: OtherTurns = "ask"  # what to do if it changes turns that it is not about

    def oldest_state(self, live: Live) -> int | None:
        return live.last_tapped(self.game)

    def carry_out(self, live: Live) -> None:
        live.correct(live.load(self.game), self.edit, self.other_turns)


def typed_name(text: str, code: str = "what.name") -> str:
    """Names in older games and files may hold what cannot be seen, so the library takes them. We add none."""
    name = visible(checked_word(say(code), text))
    if not name:
        raise Refused(say("refused.invisible_name", what=say(code)))
    return name


def check_is_free(name: str, others: list[str]) -> None:
    if name_key(name) in map(name_key, others):
        raise Refused(say("refused.same_name", name=name))
