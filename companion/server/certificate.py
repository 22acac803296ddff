"""The certificate for HTTPS, without which no browser lets a page use its camera.

Nobody vouches for it, so each phone warns. It is kept, so that a phone can remember the exception.
"""

import contextlib
import datetime
import ipaddress
import ssl
from collections.abc import Iterable
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.files import write_whole

_DAY = datetime.timedelta(days=1)
_LIFETIME = 820 * _DAY  # Apple accepts 825 at most


def certificate(path: Path, hosts: Iterable[str], now: datetime.datetime | None = None) -> Path:
    """`path`, holding a key and its certificate: new ones if they were missing, damaged or running out.

    Raises OSError.
    """
    now = now or datetime.datetime.now(datetime.UTC)
    with contextlib.suppress(FileNotFoundError, ssl.SSLError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        if now + 7 * _DAY < x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc:
            return path
    write_whole(path, _minted(hosts, now))
    return path


def _minted(hosts: Iterable[str], now: datetime.datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Ten Thousand Companion")])
    signed = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _DAY)  # the phone's clock may be behind
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([_named(h) for h in hosts if h.isascii()]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return signed.public_bytes(pem) + private


def _named(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
