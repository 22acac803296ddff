import pytest

from tests.kit.serving import Server


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A table with no camera, where A and B have just started a game."""
    shared_server.post("/_/camera/choose", {"name": "none"})
    shared_server.tap("start", players=["A", "B"], rules={"opening": 0})
    yield shared_server
    assert "Traceback" not in shared_server.output
