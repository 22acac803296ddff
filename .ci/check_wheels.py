"""Check that the lock has a wheel of every library on each system, so that no first start compiles."""

import subprocess
import sys
import tomllib
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).resolve().parents[1]
EVERY_PYTHON = (11, 12, 13, 14)


def linux(machine):
    """As old as Debian 10."""
    return [f"manylinux_2_{glibc}_{machine}" for glibc in range(17, 29)] + [f"manylinux2014_{machine}"]


# sys_platform, platform_machine, the platform tags that it takes, and the minor versions of Python.
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"], EVERY_PYTHON),
    "Windows on ARM": ("win32", "ARM64", ["win_arm64"], EVERY_PYTHON),
    "Linux": ("linux", "x86_64", linux("x86_64"), EVERY_PYTHON),
    "Linux on ARM": ("linux", "aarch64", linux("aarch64"), EVERY_PYTHON),
    "macOS 13 on Intel": ("darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64")), (11, 12, 13)),
    "macOS 13": ("darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64")), (11, 12, 13)),
    "macOS 14": ("darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64")), EVERY_PYTHON),
}

export = ["uv", "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes"]
lines = subprocess.check_output(export, cwd=ROOT, text=True).splitlines()
needs = [Requirement(line) for line in lines if line[:1].isalnum()]
wheel_tags = {
    f"{package['name']}=={package['version']}": {
        tag for wheel in package.get("wheels", []) for tag in parse_wheel_filename(Path(wheel["url"]).name)[3]
    }
    for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    if "version" in package  # the project's own is not in the lock
}

missing = []
for name, (system, machine, platforms, minors) in SYSTEMS.items():
    for minor in minors:
        taken = {
            *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
            *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
        }
        markers = {"sys_platform": system, "platform_machine": machine, "python_full_version": f"3.{minor}.0"}
        pins = [f"{n.name}{n.specifier}" for n in needs if not n.marker or n.marker.evaluate(markers)]
        missing += [
            f"{name}, Python 3.{minor}: no wheel of {pin}" for pin in pins if not wheel_tags[pin] & taken
        ]
if missing:
    sys.exit("\n".join(missing))
print(f"The lock has wheels for {', '.join(SYSTEMS)}.")
