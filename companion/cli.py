"""The `companion` command: serves the table, or runs one of the tools."""

import contextlib
import importlib
import logging
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import click

from companion import __version__
from companion.commands.libraries import cause_and_cure
from companion.commands.options import serving_options

__all__ = ["main"]

_TOOLS = ("doctor", "follow", "odds", "read", "replay", "watch")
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

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ImportError as error:
            raise click.ClickException(f"a library cannot be loaded {cause_and_cure(error)}") from None


@click.group(cls=_Tools, invoke_without_command=True)
@serving_options
@click.option("--no-browser", is_flag=True, help="Do not open this computer's browser.")
@click.option(
    "--record",
    metavar="FOLDER",
    type=click.Path(path_type=Path, readable=False),
    help="Save each new game's video and game file there. Default: no video is kept.",
)
@click.version_option(__version__, message="companion %(version)s")
@click.pass_context
def main(
    ctx: click.Context,
    camera: str | None,
    host: str,
    port: int,
    data: Path,
    no_browser: bool,
    record: Path | None,
) -> None:
    """Keep the score of a game of 10,000. With no command, serve the table to a tablet."""
    if ctx.invoked_subcommand:
        for name in ctx.params:
            if ctx.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE:
                flag = name.replace("_", "-")
                raise click.UsageError(f"--{flag} is for serving; a command's own options follow its name.")
        return
    logging.basicConfig(format="%(message)s")
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _stop)
    with contextlib.suppress(KeyboardInterrupt):
        from companion.commands.serve import serve

        serve(
            data.expanduser(),
            camera,
            host,
            port,
            browser=not no_browser,
            record=record and record.expanduser(),
        )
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
