"""Routes, pairing and the event stream, over HTTP and HTTPS. No rule and no SQL.

`create_app` and `camera_routes` make the routes, and `Hosting` serves them on sockets from `listen`.
"""

from companion.server.addresses import (
    HTTPS_STEP,
    Address,
    ListenError,
    PortInUse,
    is_loopback,
    listen,
    listen_beside,
)
from companion.server.app import create_app
from companion.server.awake import Awake
from companion.server.camera import check_routes, phone_routes, play_routes, setup_routes
from companion.server.certificate import certificate
from companion.server.contract import RecordingStatus
from companion.server.events import Snapshots
from companion.server.help import ReportView, help_routes
from companion.server.hosting import Hosting, share_heaps
from companion.server.pairing import Pairing
