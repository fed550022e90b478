"""The names and addresses that this server answers to."""

import ipaddress
import socket
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import ifaddr
from django.conf import settings
from django.http.request import split_domain_port, validate_host

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale")


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def bracketed(name: str) -> str:
    return f"[{name}]" if ":" in name else name


def lan_addresses() -> list[str]:
    """Where a phone might reach this server, the likeliest first."""
    if settings.TOURNEY_URL:
        return []
    if settings.TOURNEY_BIND not in EVERYWHERE:
        return [] if is_loopback(settings.TOURNEY_BIND) else [bracketed(settings.TOURNEY_BIND)]
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL_ADAPTERS) or "virtual" in name
        for ip in adapter.ips:
            address = _address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                at_home = str(address).startswith("192.168.")
                found.append((virtual, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def origin_for_phones(scheme: str, host: str) -> str:
    """The origin that a page came from, unless that would send each phone to itself."""
    name, port = split_domain_port(host)
    if is_loopback(name) and (addresses := lan_addresses()):
        host = f"{addresses[0]}:{port}" if port else addresses[0]
    return f"{scheme}://{host}"


@cache
def _own_names() -> list[str]:
    machine = socket.gethostname().lower()
    return ["localhost", machine, machine.partition(".")[0] + ".local"]


def is_own_host(host: str) -> bool:
    """Refusing other names stops a web page from pointing its own name at this laptop."""
    name, _ = split_domain_port(host)
    names = [*_own_names(), settings.TOURNEY_BIND, *settings.TOURNEY_HOSTS]
    return bool(name) and (_address(name) is not None or validate_host(name, names))


def header(scope: dict[str, Any], name: bytes) -> str:
    value: bytes = dict(scope["headers"]).get(name, b"")
    return value.decode("latin-1")


async def turn_away(
    scope: dict[str, Any], send: Any, status: int, words: str, retry_after: int = 0
) -> None:
    """Refuse a page or a socket before Django has seen it."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    headers += [(b"retry-after", b"%d" % retry_after)] if retry_after else []
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": words.encode()})


class OwnHostsOnly:
    """ASGI middleware: refuses a foreign Host, and a socket that another site's page opens."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        host, origin = header(scope, b"host"), header(scope, b"origin")
        is_foreign = scope["type"] == "websocket" and origin and origin.partition("://")[2] != host
        if is_foreign or not is_own_host(host):
            words = "Tourney does not answer to that host name. Add it to TOURNEY_HOSTS."
            await turn_away(scope, send, 400, words)
        else:
            await self.application(scope, receive, send)


class BehindProxy:
    """ASGI middleware: with TOURNEY_URL, takes the caller's address and scheme from the proxy.

    Only the last address is the proxy's own word. Any before it came from the caller.
    """

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if settings.TOURNEY_URL:
            if caller := _address(header(scope, b"x-forwarded-for").rpartition(",")[2].strip()):
                scope = scope | {"client": [str(caller), 0]}
            if header(scope, b"x-forwarded-proto") == "https":
                scope = scope | {"scheme": "wss" if scope["type"] == "websocket" else "https"}
        await self.application(scope, receive, send)
