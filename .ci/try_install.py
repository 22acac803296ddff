"""Run an installed copy from outside the checkout: `companion read`, the page, and a throw of the demo.

python .ci/try_install.py VENV
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.kit.serving import Server  # noqa: E402

program = Path(sys.argv[1], "bin", "companion").resolve()
label = json.loads((ROOT / "sample_images" / "labels.jsonl").read_text().splitlines()[0])
assert not list(program.parents[1].glob("lib/*/site-packages/companion/models/training")), (
    "training was shipped"
)

with tempfile.TemporaryDirectory() as elsewhere:
    photo = ROOT / "sample_images" / label["image"]
    read = json.loads(subprocess.check_output([program, "read", "--json", photo], cwd=elsewhere))
    assert sorted(die["value"] for die in read["dice"]) == sorted(label["values"]), read

    with Server(elsewhere, camera="demo", program=program) as server:
        assert b"<script" in server.get("/").data
        for path in (ROOT / "web" / "static").rglob("*.*"):
            assert server.get(f"/{path.relative_to(ROOT / 'web').as_posix()}").status == 200, path
        server.tap("start", players=["A", "B"], rules={})
        assert server.post("/_/camera/throw").status == 200
        throw = server.wait_for(lambda snapshot: snapshot["game"]["throw"])["game"]["throw"]
        assert len(throw["dice"]) == 6, throw

print(f"{sys.argv[1]}: read a photo, served the page and threw the demo's dice")
