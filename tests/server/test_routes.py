import csv
import json
from datetime import datetime

import pytest

from companion.rules import replay
from companion.words import say
from tests.kit.cameras import jpeg, tray
from tests.kit.serving import EventStream


def faces(throw):
    return sorted(die["value"] for die in throw["dice"])


def test_the_public_routes_give_the_game_that_was_tapped(server):
    server.tap("throw", dice="1 1 1 2 3 4")
    game = server.tap("bank")["game"]["id"]
    standing = server.get(f"/api/standing?token={server.watch_token}", token=None).json
    assert (standing["totals"], standing["player"]) == ([1000, 0], 1)
    assert standing["roll_on"] == {"points": 1000, "dice": 3}
    exported = server.get(f"/api/games/{game}.json")
    assert [player.total for player in replay(exported.data).players] == [1000, 0]
    day = datetime.fromisoformat(exported.json["started"]).astimezone().date()
    assert exported.headers["Content-Disposition"] == f'attachment; filename="game-{game}-{day}.json"'
    rows = list(csv.DictReader(server.get(f"/api/games/{game}.csv").data.decode("utf-8-sig").splitlines()))
    assert (rows[0]["player"], rows[0]["total"]) == ("A", "1000")


@pytest.mark.parametrize("game", ["999999", "0", "-1", "9" * 5000, "%C2%B2", "x"], ids=lambda game: game[:8])
def test_a_game_that_is_not_stored_is_not_found(server, game):
    for path in (f"/api/games/{game}.json", f"/_/sheet?game={game}"):
        reply = server.get(path)
        assert (reply.status, "game" in reply.json["error"]) == (404, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_file_is_imported_however_it_was_saved(server, encoding):
    game = {
        "players": ["Zoë", "B"],
        "moves": [{"roll": [1, 1, 1, 2, 3, 4]}, {"keep": [1, 1, 1]}, {"bank": True}],
    }
    text = json.dumps(game, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    number = server.post("/_/import", text.encode(encoding)).json["game"]
    first = server.get(f"/_/sheet?game={number}").json["players"][0]
    assert (first["name"], first["total"]) == ("Zoë", 1000)


def test_a_name_from_a_file_cannot_reverse_the_sentences_round_it(server):
    game = {"players": ["A\u202eB", "\\u202e"], "moves": [{"score": 1000}, {"score": 0}]}
    number = server.post("/_/import", game).json["game"]
    shown = json.dumps([server.tap("resume", game=number), server.get("/_/games").json], ensure_ascii=False)
    assert "\u202e" not in shown
    assert [player["name"] for player in server.snapshot()["game"]["players"]] == ["AB", "\\u202e"]
    assert server.get(f"/api/games/{number}.json").json["players"] == game["players"]


def test_a_backup_and_a_spreadsheet_go_out_and_the_backup_comes_in(server):
    assert server.get("/_/spreadsheet").data.startswith(b"PK")
    backup, count = server.get("/_/backup").data, len(server.get("/_/games").json)
    assert server.post("/_/restore", backup).json["text"] == f"Games in the backup: {count} here already."
    assert server.post("/_/restore", backup[:-5000]).json == {"error": say("refused.damaged_backup")}
    assert server.post("/_/import", backup).json == {"error": say("refused.is_backup")}


def test_a_refused_tap_says_why_and_changes_nothing(server):
    before = server.snapshot()
    reply = server.post("/_/tap", {"state": before["state"], "action": {"type": "throw", "dice": "1 7"}})
    assert (reply.status, "7" in reply.json["error"]) == (400, True)
    assert server.snapshot()["game"] == before["game"]


def test_a_name_stays_text_in_the_stream_and_out_of_the_log(server):
    name = '</script>"data: é'
    with EventStream(server) as screen:
        server.tap("rename", player=0, name=name)
        assert any(told["game"]["players"][0]["name"] == name for told in screen.snapshots())
    assert name not in server.output
    assert name.encode() not in server.get("/").data


def test_a_photo_becomes_a_throw_with_a_picture_of_each_die(server):
    assert server.post("/_/camera/photo", jpeg(tray(1, 2, 3, 4, 5, 6))).status == 200
    throw = server.snapshot()["game"]["throw"]
    assert faces(throw) == [1, 2, 3, 4, 5, 6]
    assert server.get(f"/_/crops/{throw['dice'][0]['crop']}").data.startswith(b"\xff\xd8")


def test_the_demo_throws_the_dice_that_the_keep_leaves_free(server):
    assert server.post("/_/camera/throw").json == {"error": say("demo.not_chosen")}
    server.post("/_/camera/choose", {"name": "demo"})
    first = server.tap("throw", dice="1 5 2 3 4 4")["game"]["throw"]["id"]
    assert server.tap("keep", throw=first, dice=[1])["camera"]["demo"]
    assert server.post("/_/camera/throw").status == 200
    game = server.wait_for(lambda snapshot: snapshot["game"]["throw"]["id"] != first)["game"]
    assert (len(game["throw"]["dice"]), game["question"]) == (5, None)
    assert server.get("/_/camera/preview.jpg").data.startswith(b"\xff\xd8")


def test_after_a_pause_the_page_is_asked_to_confirm(server):
    server.post("/_/camera/choose", {"name": "demo"})
    server.post("/_/camera/pause", {"paused": True})
    assert server.snapshot()["camera"]["state"] == "paused"
    server.post("/_/camera/pause", {"paused": False})
    assert say("gap.paused") in server.snapshot()["game"]["confirm"]


def test_the_coach_speaks_only_to_a_player_who_asked(server):
    assert server.tap("start", players=["Learner"], rules={})["coach"] is None
    with EventStream(server) as screen:
        server.tap("coach", player=0, level="odds")
        told = next(s for s in screen.snapshots() if s["coach"] and s["coach"]["advice"]["ready"])
    assert told["coach"]["advice"]["bust"] == pytest.approx(1440 / 46656)
    assert server.get("/_/review").json["note"] == say("review.too_soon")
    assert server.tap("coach", player=0, level="off")["coach"] is None
