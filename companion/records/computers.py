"""Which players of a game are computers. A game file lists them under "computers", by player number."""

import json
from collections.abc import Mapping
from typing import get_args

from companion.rules import Game
from companion.rules.internal import Strength

Computers = Mapping[int, Strength]


def computers_key(start: Game, computers: Computers) -> dict[str, object]:
    """What a game file's head says of them: nothing, if there are none."""
    if not computers:
        return {}
    return {"computers": [computers.get(who) for who in range(len(start.players))]}


def computers_in(text: bytes | str) -> Computers:
    """From a game file that is known to open. The key is optional, so nonsense there is ignored."""
    data = json.loads(text)
    if not isinstance(data.get("computers"), list):
        return {}
    listed = data["computers"][: len(data["players"])]
    return {who: strength for who, strength in enumerate(listed) if strength in get_args(Strength)}
