"""The routes answer as the contract says, against which the page is checked."""

import json

from pydantic import TypeAdapter

from companion.server.contract import answer_types
from tests.kit.cameras import jpeg, tray
from tests.kit.serving import InProcess, until

QUERIES = {"/_/camera/picture": "game=2&throw=1"}


def keys_in(value, path=""):
    """Validating drops a key that is not declared, so it shows as a difference in these."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, path)}
    if not isinstance(value, dict) or path.endswith("action"):
        return {path}
    return {path}.union(*(keys_in(item, f"{path}/{key}") for key, item in value.items()))


def test_each_answer_has_its_declared_type_and_no_other_field(tmp_path):
    with InProcess(tmp_path) as server:
        server.tap("save_rules", name="Ours", rules={"opening": 0})
        server.tap("start", players=["A", "B"], rules={"opening": 0, "target": 1000})
        for points in (500, 1000):
            server.tap("score", points=points)
        server.tap("rematch")
        server.tap("throw", dice="1 5 6 6 3 4")
        server.post("/_/phone/claim", {"sender": "a"})
        times = iter(range(10**6))

        def seen():
            reply = server.post(f"/_/phone/frame?sender=a&at={next(times) / 10}", jpeg(tray(2, 2)))
            return reply.json.get("dice") and reply

        replies = {
            "/_/phone/frame": until(seen),
            "/_/camera/teach": server.post("/_/camera/teach", {"value": 2}),
            "/_/import": server.post("/_/import", server.get("/api/games/1.json").data),
            "/_/restore": server.post("/_/restore", server.get("/_/backup").data),
            "/_/rules": server.post("/_/rules", {"dice": 5, "two_triples": 2500}),
            "/_/tap": server.post("/_/tap", {"action": {"type": "coach", "player": 0, "level": "odds"}}),
        }
        replies |= {path: server.post(path) for path in ("/_/report", "/_/check/start")}
        app = server.parts.hosting.app
        answers = answer_types(app)
        for rule in app.url_map.iter_rules():
            if rule.rule in answers and "GET" in rule.methods and not rule.arguments:
                replies[rule.rule] = server.get(f"{rule.rule}?{QUERIES.get(rule.rule, '')}")
        replies["/_/unpair"] = server.post("/_/unpair")
    for path, reply in replies.items():
        assert reply.status == 200, (path, reply.data)
        declared = TypeAdapter(answers[path])
        again = declared.dump_json(declared.validate_json(reply.data, strict=True))
        assert keys_in(json.loads(again)) == keys_in(reply.json), path
