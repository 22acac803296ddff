"""Players who tap at random, and the proof that a kill loses nothing that they were told."""

import contextlib
import http.client
import json
import threading
import time

from companion.table import Refused
from tests.kit.serving import EventStream

NEW_GAME = {"type": "start", "players": ["A", "B", "C"], "rules": {"opening": 300}}
_TIMES = {"started", "ended", "last_played"}
_NEWS = ("calls", "confirm", "changed", "notice")  # spoken or asked afresh after a restart


def next_action(snapshot, chance):
    """Mostly play, with corrections, undo, and throws that fit nothing."""
    game, luck = snapshot["game"], chance.random()
    if game is None or game["phase"] == "over":
        return NEW_GAME
    throw, count = game["throw"], chance.randint(1, 6)
    if game["question"]:
        if luck < 0.6:
            answer = chance.choice(game["question"]["answers"])["action"]
            return answer if answer["type"] == "end_turn" else answer | {"other_turns": "change"}
    elif luck < 0.05:
        return {"type": "undo"}
    elif luck < 0.1 and throw:
        return {
            "type": "set_face",
            "throw": throw["id"],
            "die": throw["dice"][0]["key"],
            "value": chance.randint(1, 6),
            "other_turns": "change",
        }
    elif luck < 0.3 and game["bank"]["allowed"]:
        return {"type": "bank"}
    elif luck < 0.9:
        keeps = throw["keeps"] if throw and throw["live"] else []
        count = (keeps[0]["left"] or 6) if keeps else game["dice_to_roll"]
    return {"type": "throw", "dice": [chance.randint(1, 6) for _ in range(count)]}


def play_until_killed(server, twin, chance):
    """Tap at full speed, and `kill -9` at a random moment.

    `twin` is a table that is never killed; it gets each tap that was answered.
    Returns the tap that was under way, and the highest state that any screen was told of.
    """
    snapshot, answered, heard = server.snapshot(), [], []
    gone = contextlib.suppress(OSError, ValueError, KeyError, http.client.HTTPException)

    def listen(screen):
        with gone, screen:
            for told in screen.snapshots():
                heard.append(told["state"])

    def kill(after):
        time.sleep(after)
        server.kill()

    threads = [
        threading.Thread(target=listen, args=[EventStream(server)]),
        threading.Thread(target=kill, args=[chance.uniform(0.05, 0.5)]),
    ]
    for thread in threads:
        thread.start()
    while True:
        action, reply = next_action(snapshot, chance), None
        with gone:
            reply = server.post("/_/tap", {"state": snapshot["state"], "action": action})
            snapshot = reply.json if reply.status == 200 else snapshot
            assert reply.status in (200, 400), reply.data
            answered += [action] * (reply.status == 200)
            continue
        break
    for thread in threads:
        thread.join()
    for done in answered:
        twin.tap(done, twin.snapshot()["state"])
    return action, max([snapshot["state"], *heard])


def _without_times(data):
    """As JSON has it. The twin gets each tap a moment later, so its times differ."""
    return json.loads(
        json.dumps(data), object_hook=lambda found: found | dict.fromkeys(_TIMES & found.keys())
    )


def check_survivor(server, twin, under_way, told):
    """The restarted server must equal its twin, with the tap under way applied whole or not at all."""
    found = server.snapshot()
    assert found["state"] >= told
    if found["state"] != twin.snapshot()["state"]:
        with contextlib.suppress(Refused):
            twin.tap(under_way, twin.snapshot()["state"])
    expected, sheet = _without_times([twin.snapshot(), found["game"] and twin.archive.sheet()])
    found = _without_times(found)
    assert found["state"] == expected["state"]
    for key, value in (expected["game"] or {}).items():
        assert key in _NEWS or found["game"][key] == value, f"{key}: {found['game'][key]} was {value}"
    if found["game"]:
        assert _without_times(server.get("/_/sheet").json) == sheet
    return found
