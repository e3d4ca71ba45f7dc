"""The addresses at which a phone can reach this computer. Finding them sends nothing."""

import errno
import ipaddress
import os
import re
import socket

import ifaddr

from referee.errors import RefereeError
from referee.i18n import _

BIND_VARIABLE = "REFEREE_BIND"
PORTS = range(8765, 8775)
"""The first that is free. A browser remembers its warning by the port too."""
LOOPBACK = ipaddress.IPv4Address("127.0.0.1")

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|tailscale)|virtual|vmware|vpn",
    re.IGNORECASE,
)
_HOME = ipaddress.ip_network("192.168.0.0/16")


def local_addresses() -> list[Address]:
    """The likeliest to be the Wi-Fi's comes first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append((is_virtual, not address.is_private, address not in _HOME, address))
    return [address for *_rank, address in sorted(ranked)]


def asked_address(bind: str | None) -> Address | None:
    """What `--bind` or the environment names, if anything."""
    text = (os.environ.get(BIND_VARIABLE, "") if bind is None else bind).strip()
    if bind is None and not text:
        return None
    try:
        address = (
            LOOPBACK if text.lower() == "localhost" else ipaddress.ip_address(text.strip("[]"))
        )
    except ValueError:
        raise RefereeError(
            f"{text!r} is no address to listen on. Give one of this computer's own, without a "
            "port, as in --bind 192.168.1.20."
        ) from None
    # Codes hold an IPv4 address unless one is named, and :: would not answer there.
    return ipaddress.IPv4Address(0) if address.is_unspecified else address


def no_network() -> RefereeError:
    return RefereeError(
        _("This computer is on no network. Join the phone’s Wi-Fi or its hotspot, and try again.")
    )


def listen(address: Address, port: int | None = None) -> socket.socket:
    """On `port` if that is still free."""
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    for candidate in (*([port] if port else []), *PORTS, 0):
        try:
            return socket.create_server((str(address), candidate), family=family)
        except OSError as error:
            fault = error
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                break
    own = ", ".join(map(str, local_addresses())) or LOOPBACK
    reason = os.strerror(fault.errno) if fault.errno else fault
    raise RefereeError(f"Can't listen on {address}: {reason}. This computer's addresses: {own}.")


def authority(address: Address, port: int) -> str:
    """As in a URL, and in the header `Host`."""
    return f"{address}:{port}" if address.version == 4 else f"[{address}]:{port}"
