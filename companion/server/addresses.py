"""The sockets that the table listens on, and the addresses by which screens reach it."""

import contextlib
import errno
import ipaddress
import re
import socket
import sys
from dataclasses import dataclass

import ifaddr

from companion.files import cause

_LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa")  # nobody outside the house can own a name in these
# Adapters that lead to no tablet: how their names begin on Linux and macOS, and words in them on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tap-|tailscale|wireguard|zerotier|bluetooth",
    re.IGNORECASE,
)
_EVERY_ADDRESS = ("", "0.0.0.0", "::")
HTTPS_STEP = 443  # 10000 and 10443; not the next port, which a second table may want
_LAST_PORT = 65535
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
            # Windows has no low ports, but sets ranges aside, and lets a program hold a port to itself.
            if port < 1024 and sys.platform != "win32":
                cure = "give a --port above 1023"
            else:
                cure = "the system has reserved it, so give another --port"
            raise ListenError(f"port {port} is not allowed: {cure}") from None
        why = "it is no address of this computer" if error.errno == errno.EADDRNOTAVAIL else cause(error)
        raise ListenError(f"cannot listen on {host}: {why}") from None
    except TypeError:  # how `bind` refuses a name that cannot be encoded
        raise ListenError(f"cannot listen on {host}: it is no address of this computer") from None
    # Connections inherit these. Without the first, each answer's body would wait 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)
    return listener


@dataclass(frozen=True)
class Address:
    """Where the table listens."""

    host: str
    port: int
    https_port: int | None = None

    def origins(self) -> list[str]:
        """`http://host:port` for each way in, the likeliest for a tablet first."""
        return [f"http://{_bracketed(host)}:{self.port}" for host in self._hosts()]

    def own_origin(self) -> str:
        """For this computer's browser, which lets a page use the camera if it comes over loopback."""
        own = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://{_bracketed(own)}:{self.port}"

    def origin_for_others(self, host_header: str, https: bool) -> str:
        """The way that one screen came in works for others too, unless it is the computer's own browser."""
        is_own_browser = is_loopback(host_header)
        host = _bracketed(self._hosts()[0] if is_own_browser else _name(host_header))
        if https:
            return f"https://{host}:{self.https_port}"
        if is_own_browser or host_header.endswith(f":{self.https_port}"):
            return f"http://{host}:{self.port}"
        return f"http://{host_header}"  # with the port that it used, which may be a forwarded one

    def names(self) -> list[str]:
        """The names that it answers to, and its present addresses."""
        return sorted({*self._own_names(), "127.0.0.1", *self._hosts()})

    def answers_to(self, host_header: str) -> bool:
        """A name that an outsider could point at this computer is refused (DNS rebinding)."""
        name = _name(host_header)
        return _ip(name) is not None or name in self._own_names()

    def _hosts(self) -> list[str]:
        if self.host in _EVERY_ADDRESS:
            return network_addresses() or ["127.0.0.1"]
        return [self.host]

    def _own_names(self) -> set[str]:
        own = socket.gethostname().lower()
        local = {own.partition(".")[0] + domain for domain in _LOCAL_DOMAINS}
        return {"localhost", own, self.host.lower(), *local} - {*_EVERY_ADDRESS}


def listen_beside(address: Address) -> socket.socket:
    """For HTTPS: on the same port at every start if that is free, so that a phone finds it again."""
    usual = address.port + HTTPS_STEP
    if usual <= _LAST_PORT:
        with contextlib.suppress(ListenError):
            return listen(address.host, usual)
    return listen(address.host, 0)


def is_loopback(host_and_port: str) -> bool:
    name = _name(host_and_port.removeprefix("http://"))
    address = _ip(name)
    if address is None:
        return name == "localhost"
    return address.is_loopback or address.is_unspecified


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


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
        return address.startswith("169.254."), bool(_VIRTUAL.search(name)), not address.startswith("192.168.")

    found = [
        (adapter.nice_name, each.ip)  # on Windows, that name is the adapter's make
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # an IPv6 address comes as a tuple
    ]
    return [address for _, address in sorted(found, key=rank) if not is_loopback(address)]
