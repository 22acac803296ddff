"""`companion doctor`: what stands between this computer and a game."""

import contextlib
import random
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from companion.commands.libraries import cause_and_cure
from companion.commands.options import DATABASE, LOCK, serving_options
from companion.files import cause

if TYPE_CHECKING:
    from companion.vision.capture import Source, TimedFrame

_Findings = Iterator[tuple[Literal["ok", "note", "PROBLEM"], str]]

_LEAST_FREE_BYTES = 50_000_000  # many evenings' worth
_LOOK_SECONDS = 1.5  # long enough for a webcam to set its exposure
_LEAST_RATE = 8  # frames a second
_FIREWALL = {
    # Cancelling Windows' prompt makes rules that block, and those win over any rule that allows.
    "win32": (
        "run wf.msc, delete the red Python lines under Inbound Rules, start the table again "
        "and allow Python when Windows asks. Mark the wifi as Private too"
    ),
    "darwin": "allow Python under Network, Firewall",
}.get(sys.platform, "open that port in the firewall")


@click.command("doctor")
@serving_options
def command(camera: str | None, host: str, port: int, data: Path) -> None:
    """Check the models, the data folder, the cameras and the address for the tablet."""
    data = data.expanduser()
    running = _is_running(data)
    checks = {
        "models": _models(),
        "data": _data(data, running),
        "camera": _cameras(data, camera, running),
        "network": _network(host, port, running),
    }
    failed = False
    for topic, findings in checks.items():
        for level, text in findings:
            click.echo(f"{level:8}{topic}: {text}")
            if level == "PROBLEM":
                failed = True
    if failed:
        raise SystemExit(1)


def _is_running(data: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        if (data / LOCK).exists():
            FileLock(data / LOCK).acquire(blocking=False).lock.release()
    except Timeout:
        return True
    except OSError:
        pass  # the check of the folder tells of it
    return False


def _models() -> _Findings:
    try:
        from companion.vision.capture import Demo
        from companion.vision.reader.reader import Reader

        faces = [1, 2, 3, 4, 5, 6]
        frame = Demo(random.Random(0)).film(faces)[-1]
        reader = Reader()
        reader.read(frame)  # the first reading also loads the models, so the second is timed
        start = time.perf_counter()
        read = sorted(die.value for die in reader.read(frame))
    except Exception as error:  # a broken install fails in many ways, each with its own type
        yield "PROBLEM", f"they cannot be loaded {cause_and_cure(error)}"
        return
    if read == faces:
        yield "ok", f"six rendered dice were read right in {(time.perf_counter() - start) * 1000:.0f} ms"
    else:
        yield "PROBLEM", f"rendered dice {faces} were read as {read}. Install the program again."


def _data(folder: Path, running: bool) -> _Findings:
    try:
        nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest) as trial:
            trial.write(b"trial")
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        yield "PROBLEM", f"{folder} cannot be written: {cause(error)}. Mend that, or give another --data."
        return
    if free < _LEAST_FREE_BYTES:
        yield "PROBLEM", f"only {free / 1e6:.0f} MB is free for {folder}. Delete something on that disk."
    else:
        yield "ok", f"{folder} can be written, with {free / 1e9:.1f} GB free"
    if (folder / DATABASE).exists() and not running:  # a running table has checked it
        yield from _database(folder)


def _database(folder: Path) -> _Findings:
    """Open a copy, since opening may migrate it."""
    from companion.table import StorageError, Table

    with tempfile.TemporaryDirectory() as scratch:
        try:
            (folder / DATABASE).open("r+b").close()
            for suffix in ("-wal", "-journal", ""):
                with contextlib.suppress(FileNotFoundError):
                    shutil.copyfile(folder / f"{DATABASE}{suffix}", Path(scratch, f"{DATABASE}{suffix}"))
            with contextlib.closing(Table(Path(scratch, DATABASE))) as table:
                yield "ok", f"the database opens; games stored: {len(table.archive.games())}"
                if damage := table.snapshot()["problem"]:
                    yield "PROBLEM", damage
        except OSError as error:
            yield "PROBLEM", f"{folder / DATABASE} cannot be used: {cause(error)}. Check who may write to it."
        except StorageError as error:
            yield "PROBLEM", str(error).replace(scratch, str(folder))


def _cameras(folder: Path, wanted: str | None, running: bool) -> _Findings:
    try:
        from companion.vision.camera import SourceChoice
        from companion.vision.capture import MacCameras, Phone, SourceError, attached
    except ImportError as error:
        yield "PROBLEM", f"its libraries cannot be loaded {cause_and_cure(error)}"
        return
    for device in attached():
        yield "ok", f"number {device.number} is {device.name}"
    try:
        source = SourceChoice(folder, wanted).source
    except SourceError as error:
        yield "PROBLEM", str(error)
        return
    if source is None:
        yield "note", "none is in use. Choose a phone or a USB webcam on the page, or type the dice."
    elif isinstance(source, Phone):
        yield "note", "a phone is the camera. Its own page gives advice."
    elif not source.live:
        yield "ok", f"{source.name} can be played"
    elif running:
        yield "note", f"the running table may hold {source.name}. Its camera page gives the same advice."
    else:
        MacCameras().attend(source)
        yield from _look_through(source)


def _look_through(source: "Source") -> _Findings:
    from companion.vision.camera import advise
    from companion.vision.capture import Feed
    from companion.vision.reader.upright import read_photo
    from companion.words import say

    arrived = threading.Event()
    feed = Feed(source, arrived.set)
    times: list[float] = []
    last: TimedFrame | None = None
    while not feed.problem and (len(times) < 2 or times[-1] - times[0] < _LOOK_SECONDS):
        arrived.wait(0.25)
        arrived.clear()
        if newest := feed.take():
            last = newest
            times.append(newest.at)
    feed.close(wait=True)
    if feed.problem or last is None:
        yield "PROBLEM", f"{source.name}: {feed.problem}."
        return
    rate = (len(times) - 1) / (times[-1] - times[0])
    height, width = last.frame.shape[:2]
    yield "ok", f"{source.name} sends {width}x{height} at {rate:.0f} frames a second"
    if rate < _LEAST_RATE:
        yield "note", "that is slow. More light helps, as does a USB socket of its own."
    with contextlib.suppress(Exception):  # broken models have been told of already
        yield from (("note", say(f"advice.{code}")) for code in advise(last.frame, read_photo(last.frame)))


def _network(host: str, port: int, running: bool) -> _Findings:
    from companion.server import HTTPS_STEP, Address, ListenError, PortInUse, is_loopback, listen

    try:
        listen(host, port).close()
    except ListenError as error:
        if not (running and isinstance(error, PortInUse)):
            yield "PROBLEM", f"{error}."
            return
        yield "note", f"port {port} is in use, and a table is running on this data."
    origins = Address(host, port).origins()
    if not is_loopback(origins[0]):
        yield "ok", f"a tablet on the same wifi should reach {' or '.join(origins)}"
        yield "note", f"if it cannot, {_FIREWALL}; a guest wifi or a VPN also keeps devices apart."
        yield "note", f"a phone that is the camera also needs port {port + HTTPS_STEP}."
    elif host in origins[0]:
        yield "note", f"with --host {host} only this computer can reach the table. Leave it out for a tablet."
    else:
        yield "PROBLEM", "this computer is on no network. Join the tablet's wifi, or a phone's hotspot."
