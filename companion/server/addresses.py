"""The socket that the table listens on, and the addresses by which screens reach it."""

import contextlib
import errno
import ipaddress
import socket
import sys
from dataclasses import dataclass

from companion.files import cause

_LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa")  # nobody outside the house can own a name in these
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")
_UNANSWERED_MS = 20_000  # then a screen has left the wifi, and its connection is dropped


class ListenError(Exception):
    """Why the table cannot be served there, in one line."""


class PortInUse(ListenError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(f"port {port} is in use: stop what uses it, or give another --port") from None
        if error.errno == errno.EACCES:
            raise ListenError(f"port {port} is not allowed: give a --port above 1023") from None
        why = "it is no address of this computer" if error.errno == errno.EADDRNOTAVAIL else cause(error)
        raise ListenError(f"cannot listen on {host}: {why}") from None
    except TypeError:  # how `bind` refuses a name that cannot be encoded
        raise ListenError(f"cannot listen on {host}: it is no address of this computer") from None
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)
    return listener


@dataclass(frozen=True)
class Address:
    """Where the table listens."""

    host: str
    port: int

    def origins(self) -> list[str]:
        """`http://host:port` for each way in, the likeliest for a tablet first."""
        hosts = [self.host]
        if self.host in ("", "0.0.0.0", "::"):
            hosts = network_addresses() or ["127.0.0.1"]
        return [f"http://{f'[{host}]' if ':' in host else host}:{self.port}" for host in hosts]

    def answers_to(self, host_header: str) -> bool:
        """A name that an outsider could point at this computer is refused (DNS rebinding)."""
        name, own = _name(host_header), socket.gethostname().lower()
        ours = {own.partition(".")[0] + domain for domain in _LOCAL_DOMAINS}
        return _ip(name) is not None or name in {"localhost", own, self.host.lower(), *ours} - {""}


def is_loopback(host_and_port: str) -> bool:
    name = _name(host_and_port.removeprefix("http://"))
    address = _ip(name)
    return address.is_loopback or address.is_unspecified if address else name == "localhost"


def _name(host: str) -> str:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name.lower().removesuffix(".")


def _ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def network_addresses() -> list[str]:
    """This computer's own addresses, home networks first. Nothing is sent to find them."""

    def rank(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface
        return name.startswith(_VIRTUAL), address.startswith("169.254."), not address.startswith("192.168.")

    return [address for _, address in sorted(_interfaces(), key=rank) if not is_loopback(address)]


def _interfaces() -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    if sys.platform == "win32":
        with contextlib.suppress(OSError):
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):  # it has no address
                    reply = fcntl.ioctl(handle, get_address, name.encode().ljust(64, b"\0"))
                    found.append((name, socket.inet_ntoa(reply[20:24])))
    return found
