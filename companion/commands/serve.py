"""`companion` with no command: the only place where camera, table, coach and server are wired together."""

import importlib
import logging
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import click
from filelock import FileLock, Timeout

from companion import server
from companion.coach import Coach
from companion.commands.invitation import invite, open_browser
from companion.commands.options import DATABASE, LOCK
from companion.commands.recording import Recording
from companion.commands.reports import Reports
from companion.commands.stopping import closing_the_window_interrupts
from companion.files import cause
from companion.server import Address, Hosting, ListenError, Pairing, Snapshots
from companion.table import StorageError, Table
from companion.vision.camera import (
    Camera,
    CameraCheck,
    CameraSetup,
    Listeners,
    PhoneLink,
    PlayControls,
    Teaching,
)
from companion.vision.capture import Frame, MacCameras, RecentVideo, Source, SourceError

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Served:
    """A table that is being served."""

    table: Table
    camera: Camera
    address: Address
    pairing: Pairing
    hosting: Hosting


def serve(
    data: Path, source: Source | str | None, host: str, port: int, browser: bool, record: Path | None
) -> None:
    """Invite the screens, and run until interrupted. Call it on the main thread."""
    if sys.platform == "win32":  # it needs a library that may be missing: say so now, not at a throw
        importlib.import_module("onnxruntime")
    server.share_heaps()
    with closing_the_window_interrupts(), served(data, source, host, port, invite, record) as parts:
        table = parts.table
        camera = parts.camera

        def in_game() -> bool:
            return (game := table.game) is not None and game.phase != "over"

        click.echo(f"Camera: {camera.status().name or 'none yet; a phone will do, or you can type the dice'}")
        invite(parts.address, parts.pairing)
        if browser:
            open_browser(parts.address, parts.pairing, "" if in_game() else "welcome")
        mac_cameras = MacCameras()
        with closing(server.Awake(in_game)) as awake:
            table.subscribe(awake.game_changed)
            while parts.hosting.running:
                awake.check()
                mac_cameras.attend(camera.choice.source)
                time.sleep(0.5)
    raise click.ClickException("the web server stopped; every move is saved, so start it again")


@contextmanager
def served(
    data: Path,
    source: Source | str | None,
    host: str = "127.0.0.1",
    port: int = 0,
    on_unpair: Callable[[Address, Pairing], None] = lambda *_: None,
    record: Path | None = None,
) -> Iterator[Served]:
    """Serve from background threads. `source` is any source of frames, or what `--camera` said."""
    with ExitStack() as parts:
        with _refusals(f"keep games in {data}", "--data"):
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            parts.enter_context(_only_copy(data))
            coach = parts.enter_context(closing(Coach(data / "coach", lambda: snapshots.game_changed())))
            listener = server.listen(host, port)
            camera = Camera(data, source)
            play = PlayControls(camera)
            table = parts.enter_context(closing(Table(data / DATABASE, play, choose=coach.choose)))
            pairing = Pairing(data / "pairing.json")

        snapshots: Snapshots = Snapshots(table, camera.status, coach, pairing.first_serial)
        table.subscribe(snapshots.game_changed)
        folder = record or data / "recordings"
        recording = parts.enter_context(closing(Recording(folder, table, snapshots.show_recording)))
        if record:
            with _refusals(f"record in {record}", "--record"):
                recording.start()
        recent_video = RecentVideo()
        camera.start(_listeners(table, snapshots, recording, recent_video))
        parts.callback(camera.close)
        parts.callback(snapshots.end_streams)

        address, secure = _with_https(data, Address(host, listener.getsockname()[1]))
        app = server.create_app(table, coach, snapshots, pairing, address, on_unpair)
        setup = CameraSetup(camera)
        teaching = Teaching(camera)
        reports = Reports(table, recent_video, setup.facts, camera.lessons)
        app.register_blueprint(server.play_routes(table, play))
        app.register_blueprint(server.setup_routes(table, setup, teaching))
        app.register_blueprint(server.check_routes(table, CameraCheck(camera, teaching)))
        app.register_blueprint(server.phone_routes(PhoneLink(camera)))
        app.register_blueprint(server.help_routes(data, reports, recording))
        hosting = parts.enter_context(closing(Hosting(app, {listener: None, **secure})))
        yield Served(table, camera, address, pairing, hosting)


def _listeners(table: Table, snapshots: Snapshots, recording: Recording, video: RecentVideo) -> Listeners:
    def on_frame(frame: Frame, at: float) -> None:
        recording.add_frame(frame, at)
        video.add(frame, at)

    return Listeners(
        on_observation=table.see,
        on_unread=table.miss,
        on_pick_ups=table.see_pick_ups,
        on_gap=table.gap,
        on_status=snapshots.camera_changed,
        on_frame=on_frame,
    )


def _with_https(data: Path, address: Address) -> tuple[Address, dict[socket.socket, Path]]:
    """Only a phone's camera needs it, so the table starts without it if it must."""
    try:
        path = server.certificate(data / "certificate.pem", address.names())
        listener = server.listen_beside(address)
    except OSError as error:
        why = f"certificate.pem cannot be kept in {data}: {cause(error)}"
    except ListenError as error:
        why = str(error)
    else:
        return replace(address, https_port=listener.getsockname()[1]), {listener: path}
    _log.warning("No phone can be the camera, since %s.", why)
    return address, {}


def _only_copy(data: Path) -> AbstractContextManager[object]:
    try:
        return FileLock(data / LOCK).acquire(blocking=False)
    except Timeout:
        raise click.ClickException(
            f"the companion is already running on {data}: use that one, or give this one another --data"
        ) from None


@contextmanager
def _refusals(use_of_folder: str, option: str) -> Iterator[None]:
    try:
        yield
    except (ListenError, SourceError, StorageError) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        why = "it is a file" if isinstance(error, FileExistsError) else cause(error)
        raise click.ClickException(f"cannot {use_of_folder}: {why}; give another {option}") from None
