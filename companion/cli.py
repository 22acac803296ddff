"""The `companion` command: serves the table, or runs one of the tools."""

import contextlib
import importlib
import io
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.commands.options import DATABASE, LOCK, serving_options
from companion.files import cause
from companion.server.addresses import Address, ListenError, is_loopback, listen

if TYPE_CHECKING:
    from companion.server.pairing import Pairing

__all__ = ["main"]

_TOOLS = ("doctor", "odds", "read", "replay", "watch")
_GOODBYE_SECONDS = 1.5  # every move is on disk already, so nothing is worth a longer wait


class _Tools(click.Group):
    """Imports a tool only when it is asked for, so that `replay` never waits for OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_TOOLS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _TOOLS:
            return None
        command: click.Command = importlib.import_module(f"companion.commands.{cmd_name}").command
        return command


@click.group(cls=_Tools, invoke_without_command=True)
@serving_options
@click.pass_context
def main(ctx: click.Context, camera: str | None, host: str, port: int, data: Path) -> None:
    """Keep the score of a game of 10,000. With no command, serve the table to a tablet."""
    if ctx.invoked_subcommand:
        for name in ctx.params:
            if ctx.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
                raise click.UsageError(f"--{name} is for serving; a command's own options follow its name.")
        return
    logging.basicConfig(format="%(message)s")
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop)
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as parts:
        _serve(parts, camera, host, port, data.expanduser())
    _leave()


def _stop(*_: object) -> None:
    deadline = threading.Timer(_GOODBYE_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _leave() -> None:
    """Skip the interpreter's own ending, which aborts if a thread is still inside a camera's driver."""
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    os._exit(0)


def _serve(parts: contextlib.ExitStack, wanted: str | None, host: str, port: int, data: Path) -> None:
    """Wire camera, table, coach and server together, and run until interrupted."""
    # These two come before the slow imports, so that a refusal comes at once.
    parts.enter_context(_only_copy(data))
    try:
        listener = listen(host, port)
    except ListenError as error:
        raise click.ClickException(str(error)) from None

    from companion.coach.coach import Coach
    from companion.records.errors import StorageError
    from companion.server.app import create_app
    from companion.server.awake import Awake
    from companion.server.events import Snapshots
    from companion.server.hosting import serve_in_background, share_heaps
    from companion.server.pairing import Pairing
    from companion.table.table import Table
    from companion.vision.camera.camera import Camera
    from companion.vision.capture.sources import SourceError

    share_heaps()
    try:
        camera = Camera(data, wanted)
        table = parts.enter_context(contextlib.closing(Table(data / DATABASE, camera)))
        pairing = Pairing(data / "pairing.json")
    except (SourceError, StorageError) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise _unusable(data, error) from None

    coach = parts.enter_context(contextlib.closing(Coach(data / "coach", lambda: snapshots.game_changed())))
    snapshots: Snapshots = Snapshots(table, camera, coach, pairing.first_serial)
    awake = Awake(lambda: (game := table.game) is not None and game.winner is None)
    table.subscribe(snapshots.game_changed)
    table.subscribe(awake.game_changed)
    camera.start(on_throw=table.see, on_gap=table.gap, on_status=snapshots.camera_changed)
    for close in (camera.close, awake.close, snapshots.end_streams):
        parts.callback(close)

    address = Address(host, listener.getsockname()[1])
    app = create_app(table, camera, coach, snapshots, pairing, address, lambda: _invite(address, pairing))
    server = serve_in_background(app, listener)
    click.echo(f"Camera: {camera.status().name or 'none; type the dice, or choose the demo on the page'}")
    _invite(address, pairing)
    while server.is_alive():
        awake.check()
        time.sleep(0.5)
    raise click.ClickException("the web server stopped; every move is saved, so start it again")


@contextlib.contextmanager
def _only_copy(data: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        held = FileLock(data / LOCK).acquire(blocking=False)
    except Timeout:
        raise click.ClickException(
            f"the companion is already running on {data}: use that one, or give this one another --data"
        ) from None
    except OSError as error:
        raise _unusable(data, error) from None
    with held:
        yield


def _unusable(data: Path, error: OSError) -> click.ClickException:
    why = "it is a file" if isinstance(error, FileExistsError) else cause(error)
    return click.ClickException(f"cannot keep games in {data}: {why}; give another --data")


def _invite(address: Address, pairing: "Pairing") -> None:
    import segno

    from companion.server.app import link

    origin, *others = address.origins()
    code = pairing.code("table")
    drawing = io.StringIO()
    segno.make_qr(link(origin, pairing, "table")).terminal(drawing, compact=True, border=2)
    # The code's ink is the terminal's own, so it is given colours: cameras want dark squares on white.
    squares = "\n".join(click.style(row, "bright_white", "black") for row in drawing.getvalue().splitlines())
    lines = [
        f"Table:  {link(origin, pairing, 'table')}",
        f"Watch:  {link(origin, pairing, 'watch')}",
        f"Scan the QR code with the tablet, or open {' or '.join([origin, *others])} and type {code}",
        *(["Only this computer can reach that address."] if is_loopback(origin) else []),
        "Ctrl-C stops the table. The game is saved after every move.",
    ]
    for text in (squares, "\n".join(lines)):
        with contextlib.suppress(UnicodeEncodeError, OSError):  # a log that cannot take it must not stop play
            click.echo(text)
