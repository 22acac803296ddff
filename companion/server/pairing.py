"""Who may use the table: the tokens in the QR codes, and the typed codes."""

import contextlib
import logging
import secrets
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import Forbidden, ServiceUnavailable, TooManyRequests

from companion.files import cause, write_whole
from companion.words import say

Role = Literal["table", "watch", "camera"]
PAGES: dict[Role, str] = {"table": "/", "watch": "/watch", "camera": "/camera"}  # the most trusted first
_WITH_CODES: tuple[Role, ...] = ("table", "watch")

CODE_DIGITS = 8
# For all devices together: guessing takes 19 years on average, and the QR code still works.
TRIES_A_MINUTE = 5
_SERIALS_A_RUN = 10**7  # more snapshots than months of play make

_log = logging.getLogger(__name__)


def _token() -> str:
    return secrets.token_urlsafe(16)


def _code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


class _Saved(BaseModel):
    # Cookies ignore ports, so two tables on one computer need two names.
    cookie: str = Field(default_factory=lambda: secrets.token_hex(4), pattern="^[0-9a-f]{8}$")
    table: str = Field(default_factory=_token, pattern="^[A-Za-z0-9_-]{22}$")
    watch: str = Field(default_factory=_token, pattern="^[A-Za-z0-9_-]{22}$")
    camera: str = Field(default_factory=_token, pattern="^[A-Za-z0-9_-]{22}$")
    code: str = Field(default_factory=_code, pattern=f"^[0-9]{{{CODE_DIGITS}}}$")
    watch_code: str = Field(default_factory=_code, pattern=f"^[0-9]{{{CODE_DIGITS}}}$")
    first_serial: int = 0


class Pairing:
    """Kept in the file `path`. Raises OSError if that cannot be read, or made."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = path
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong_tries: deque[float] = deque(maxlen=TRIES_A_MINUTE)
        try:
            self._saved = _Saved.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            self._save(_Saved())
        except ValidationError:
            _log.warning("%s was damaged: pair each screen again.", path)
            self._save(_Saved())
        # A screen takes only snapshots with a higher serial than its last, so each run must start above
        # the run before. The clock alone will not do: a Raspberry Pi's goes back after a power cut.
        self.first_serial = max(time.time_ns() // 1000, self._saved.first_serial + _SERIALS_A_RUN)
        with contextlib.suppress(OSError):  # on a full disk the screens must still get in, to be told so
            self._save(self._saved.model_copy(update={"first_serial": self.first_serial}))

    def code(self, role: Role) -> str:
        digits = self._saved.code if role == "table" else self._saved.watch_code
        return f"{digits[: CODE_DIGITS // 2]} {digits[CODE_DIGITS // 2 :]}"

    def token(self, role: Role) -> str:
        return {"table": self._saved.table, "watch": self._saved.watch, "camera": self._saved.camera}[role]

    def link(self, origin: str, role: Role) -> str:
        return f"{origin}{PAGES[role]}?token={self.token(role)}"

    def cookie(self, role: Role) -> str:
        return f"companion-{role}-{self._saved.cookie}"

    def roles(self, *tokens: str | None) -> list[Role]:
        """What these tokens allow, the most trusted first. One phone may both watch and be the camera."""
        shown = [token.encode(errors="replace") for token in tokens if token]
        return [
            role for role in PAGES if any(secrets.compare_digest(t, self.token(role).encode()) for t in shown)
        ]

    def role_of_code(self, typed: str) -> Role:
        """Raises unless this is one of the two codes, however it was spaced."""
        digits = "".join(filter(str.isdigit, unicodedata.normalize("NFKC", typed)))
        with self._lock:
            now = self._clock()
            if len(self._wrong_tries) == TRIES_A_MINUTE and now - self._wrong_tries[0] < 60:
                raise TooManyRequests(say("pairing.too_many_tries"))
            for role in _WITH_CODES:
                if secrets.compare_digest(digits.encode(), self.code(role).replace(" ", "").encode()):
                    return role
            self._wrong_tries.append(now)
            raise Forbidden(say("pairing.wrong_code", code_digits=CODE_DIGITS))

    def reset(self) -> None:
        """New tokens and codes: every screen is out."""
        try:
            with self._lock:
                self._save(_Saved(cookie=self._saved.cookie, first_serial=self.first_serial))
        except OSError as error:
            raise ServiceUnavailable(say("pairing.not_reset", cause=cause(error))) from None

    def _save(self, saved: _Saved) -> None:
        write_whole(self._path, saved.model_dump_json().encode())
        self._saved = saved
