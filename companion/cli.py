"""The `companion` command: serves the table, or runs one of the tools."""

import importlib

import click

__all__ = ["main"]

_TOOLS = ("doctor", "odds", "read", "replay", "watch")


class _Tools(click.Group):
    """Imports a tool only when it is asked for, so that `replay` never waits for OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_TOOLS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _TOOLS:
            return None
        command: click.Command = importlib.import_module(f"companion._commands.{cmd_name}").command
        return command


@click.group(cls=_Tools)
def main() -> None:
    """Keep the score of a game of 10,000."""
