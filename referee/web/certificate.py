"""The server's own certificate. It is kept, so that a phone warns of it only once."""

import os
import ssl
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from referee.assets import home
from referee.records.storage import cannot_write
from referee.web.network import Address

_VALID = timedelta(days=800)  # iOS refuses more than 825
_MARGIN = timedelta(days=2)
_MOST_ADDRESSES = 8
_OWNER_ONLY = 0o600


def certificate_path() -> Path:
    return home() / "phones" / "certificate.pem"


def tls_context(addresses: Sequence[Address]) -> ssl.SSLContext:
    """If the data folder can't be written, the certificate lasts for this run."""
    with suppress(OSError):
        return _context(certificate_path(), addresses)
    try:
        with tempfile.TemporaryDirectory() as folder:
            return _context(Path(folder) / "certificate.pem", addresses)
    except OSError as error:
        raise cannot_write(certificate_path(), error) from error


def _context(path: Path, addresses: Sequence[Address]) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    covered = _covered(path)
    if set(addresses) <= set(covered):
        with suppress(ssl.SSLError):
            path.chmod(_OWNER_ONLY)
            context.load_cert_chain(path, password=b"")
            return context
    earlier = [address for address in covered if address not in addresses]
    _store(path, _signed([*addresses, *earlier[:_MOST_ADDRESSES]]))
    context.load_cert_chain(path)
    return context


def _covered(path: Path) -> list[object]:
    """The addresses of the stored certificate. None, if it is damaged or out of date."""
    try:
        stored = x509.load_pem_x509_certificate(path.read_bytes())
        names = stored.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return []
    is_valid = (
        stored.not_valid_before_utc < datetime.now(UTC) < stored.not_valid_after_utc - _MARGIN
    )
    return list(names.get_values_for_type(x509.IPAddress)) if is_valid else []


def _signed(addresses: Sequence[object]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Dexterity Jane referee")])
    names = [x509.IPAddress(address) for address in addresses if isinstance(address, Address)]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _VALID)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _store(path: Path, data: bytes) -> None:
    """Nobody else can read it, even for a moment."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(".part", ".", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
