"""The names and addresses that this server answers to."""

import ipaddress
import re
import socket
from functools import cache
from typing import Any

import ifaddr
from django.conf import settings
from django.http.request import split_domain_port, validate_host

ALL_INTERFACES = ("0.0.0.0", "::")

# Linux and macOS give an adapter a short name. Windows gives a description and a name of its own.
WIRELESS = re.compile(r"^(wl|ap\d)|wi-?fi|wireless|wlan|802\.11", re.MULTILINE)
WIRED = re.compile(r"^(en|eth|usb)|ethernet", re.MULTILINE)
WINDOWS_HOTSPOT = re.compile(r"wi-fi direct|hosted network")
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|incus|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|anyconnect|hamachi|nordlynx|tailscale|tunnel|virtual|vpn|wireguard|zerotier",
    re.MULTILINE,
)


def ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = ip_address(name)
    return address.is_loopback if address else name == "localhost"


def bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name


def lan_addresses() -> list[str]:
    """List the addresses at which a phone might reach this server, the likeliest first."""
    if settings.TOURNEY_URL:
        return []
    if settings.TOURNEY_BIND not in ALL_INTERFACES:
        return [] if is_loopback(settings.TOURNEY_BIND) else [bracketed(settings.TOURNEY_BIND)]
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = ip_address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                rank = _rank(f"{adapter.nice_name}\n{ip.nice_name}".lower(), ip.network_prefix)
                at_home = str(address).startswith("192.168.")
                found.append((rank, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def _rank(names: str, prefix: int) -> int:
    """Rank an adapter by how likely phones are to share its network. The likeliest is 0.

    Real adapters are recognised as well as virtual ones, so an unknown VPN never beats the Wi-Fi.
    """
    if WINDOWS_HOTSPOT.search(names):
        return 1
    # A network with room for only one or two addresses is a tunnel, whatever it is called.
    if VIRTUAL.search(names) or prefix > 30:
        return 4
    return 0 if WIRELESS.search(names) else 2 if WIRED.search(names) else 3


def origin_for_phones(scheme: str, host: str) -> str:
    """Return the request's origin, with a LAN address in place of a loopback one."""
    name, port = split_domain_port(host)
    if is_loopback(name) and (addresses := lan_addresses()):
        host = f"{addresses[0]}:{port}" if port else addresses[0]
    return f"{scheme}://{host}"


@cache
def _own_names() -> list[str]:
    machine = socket.gethostname().lower()
    return ["localhost", machine, machine.partition(".")[0] + ".local"]


def is_own_host(host: str) -> bool:
    """Check a Host header against this machine's names, to prevent DNS rebinding."""
    name, _ = split_domain_port(host)
    names = [*_own_names(), settings.TOURNEY_BIND, *settings.TOURNEY_HOSTS]
    return bool(name) and (ip_address(name) is not None or validate_host(name, names))


def header(scope: dict[str, Any], name: bytes) -> str:
    value: bytes = dict(scope["headers"]).get(name, b"")
    return value.decode("latin-1")
