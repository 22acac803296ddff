"""How the first screens find the table: a QR code in the terminal, and the computer's own browser."""

import contextlib
import ctypes
import io
import os
import sys
import threading
import webbrowser

import click
import segno

from companion.server import Address, Pairing, is_loopback

_STANDARD_OUTPUT = -11  # STD_OUTPUT_HANDLE
_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def invite(address: Address, pairing: Pairing) -> None:
    origin, *others = address.origins()
    drawing = io.StringIO()
    segno.make_qr(pairing.link(origin, "table")).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    if _takes_colours():  # the code's ink is the terminal's own, and cameras want dark squares on white
        rows = [click.style(row, "bright_white", "black") for row in rows]
    lines = [
        f"Table:  {pairing.link(origin, 'table')}",
        f"Watch:  {pairing.link(origin, 'watch')}",
        f"Scan the QR code with the tablet, or open {' or '.join([origin, *others])} "
        f"and type {pairing.code('table')}",
    ]
    if is_loopback(origin):
        lines.append("Only this computer can reach that address.")
    lines.append("Ctrl-C stops the table. The game is saved after every move.")
    for text in (rows, lines):
        with contextlib.suppress(UnicodeEncodeError, OSError):  # a log that cannot take it must not stop play
            click.echo("\n".join(text))


def _takes_colours() -> bool:
    """The console of Windows 10 prints escape codes as text until it is told otherwise."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        mode = ctypes.c_ulong()
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
        is_console = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES))
    return True


def open_browser(address: Address, pairing: Pairing, screen: str) -> None:
    """Only for someone who started it from a terminal and sits at this computer's desktop."""
    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if has_desktop and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ:
        link = f"{pairing.link(address.own_origin(), 'table')}#/{screen}"
        # It may wait for the browser.
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
