"""The starters for Linux and macOS, with stand-ins for the programs that they call."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit.serving import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="runs shell scripts")
IS_UV_FOUND_ANYWAY = any(Path(folder, "uv").exists() for folder in ("/usr/local/bin", "/opt/homebrew/bin"))
UV = 'echo "uv $* $UV_PYTHON"'


@pytest.fixture
def start(tmp_path):
    """Runs a starter from another folder, with only these programs to be found."""
    folder, programs = tmp_path / "Ten Thousand (1)", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    for name in ("Start-Linux.sh", "Start-Mac.command", "uv.lock"):
        shutil.copy(ROOT / name, folder)
    for name in ("sh", "dirname"):
        (programs / name).symlink_to(shutil.which(name))

    def start(starter="Start-Linux.sh", typed="", **stand_ins):
        for name, script in {"uname": "echo Linux", "curl": "", "wget": "", **stand_ins}.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o755)
        settings = {"PATH": str(programs), "HOME": str(tmp_path)}
        ended = subprocess.run([folder / starter], env=settings, input=typed, capture_output=True, text=True)
        return ended.returncode, ended.stdout

    return start


def test_it_installs_no_test_tools_and_starts_the_table(start):
    status, output = start(uv=UV)
    calls = [line.strip() for line in output.splitlines() if line.startswith("uv ")]
    assert (status, calls) == (
        0,
        ["uv sync --frozen --no-dev --inexact", "uv run --no-sync python -m companion"],
    )


def test_a_mac_gets_a_python_for_which_every_mac_has_wheels(start):
    assert "companion >=3.11,<3.14" in start("Start-Mac.command", uv=UV, uname="echo Darwin")[1]


def test_libraries_are_copied_since_a_synced_folder_refuses_links(start):
    assert start(uv='[ "$UV_LINK_MODE" = copy ]')[0] == 0


@pytest.mark.parametrize(("status", "told"), [(2, True), (0, False)], ids=["fresh", "has the tools"])
def test_a_mac_without_developer_tools_is_told_to_cancel_their_offer(start, status, told):
    _, output = start("Start-Mac.command", uv=UV, uname="echo Darwin", **{"xcode-select": f"exit {status}"})
    assert ("choose Cancel" in output) == told


def test_windows_starts_the_table_in_the_same_way(start):
    _, output = start(uv=UV)
    calls = [line.strip() for line in output.splitlines() if line.startswith("uv ")]
    steps = (ROOT / "Start-Windows.bat").read_text().replace(" %*", "").splitlines()
    wanted = ['set "UV_LINK_MODE=copy"', *calls]
    assert [step for step in steps if step in wanted] == wanted


def test_a_failed_install_is_explained(start):
    status, output = start(uv="exit 2")
    assert (status, "needs the internet once" in output) == (1, True)


@pytest.mark.skipif(IS_UV_FOUND_ANYWAY, reason="the starter would find the real uv")
@pytest.mark.parametrize("typed", ["", "n\n", "y\n"])
def test_a_missing_uv_is_named_and_fetched_only_after_a_yes(start, typed):
    status, output = start(typed=typed, curl="echo echo installing")
    assert (status, "uv is not installed" in output, "installing" in output) == (1, True, typed == "y\n")
