"""The options that say how the table is served. `doctor` takes the same ones."""

from collections.abc import Callable
from pathlib import Path

import click

# In the data folder.
DATABASE = "games.sqlite3"
LOCK = "table.lock"


def data_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path("ten-thousand-companion", appauthor=False)


def serving_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option(
            "--camera",
            metavar="N|NAME|FILE|URL|demo|none",
            help="A webcam's number or name, a video file, an RTSP or MJPEG address, the demo, or no camera. "
            "Default: the one chosen on the page, else an attached webcam.",
        ),
        click.option("--host", default="0.0.0.0", help="Listen on this address only. Default: on all."),
        click.option("--port", type=click.IntRange(0, 65535), default=10000, help="Default: 10000."),
        click.option(
            "--data",
            metavar="DIR",
            type=click.Path(path_type=Path, readable=False),
            default=data_folder,
            help="Where games and settings are kept. Default: your user data folder.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command
