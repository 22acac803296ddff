"""Small files in the data folder."""

import contextlib
import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file at one stroke, for its owner's eyes only: a kill or a full disk leaves the old one."""
    temporary = path.with_name(f"{path.name}.new")
    try:
        with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise


def cause(error: OSError) -> str:
    """The system's reason, fit to follow a colon."""
    return (error.strerror or str(error)).lower()
