"""Tests which host names the server answers, and which address it offers to phones."""

import socket

import ifaddr
import pytest

from tourney.core.access.hosts import is_own_host, lan_addresses, origin_for_phones


@pytest.fixture
def adapters(monkeypatch, settings):
    """Mock the machine's network adapters. Nothing connects to these addresses."""
    settings.TOURNEY_BIND = "0.0.0.0"

    def install(*others, **addresses):
        found = [*others, *(adapter(name, ip) for name, ip in addresses.items())]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return install


def adapter(name, address, prefix=24, windows_name=None):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, prefix, windows_name or name)])


@pytest.mark.parametrize("host", ["127.0.0.1:8118", "192.0.2.7", "[::1]:80", "LOCALHOST:1"])
def test_addresses_and_localhost_are_answered(host):
    assert is_own_host(host)


def test_the_machines_own_name_is_answered():
    assert is_own_host(socket.gethostname().partition(".")[0] + ".local:8118")


@pytest.mark.parametrize("host", ["", "elsewhere.example", "127.0.0.1.example", "a b"])
def test_other_host_names_are_refused(host):
    assert not is_own_host(host)


def test_a_configured_name_is_answered(settings):
    settings.TOURNEY_HOSTS = ["lists.example"]
    assert is_own_host("lists.example:8118")


def test_the_wifi_comes_before_virtual_networks(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.1.1", wlan0="192.168.1.20")
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1"]


REAL = [
    adapter("en0", "172.20.10.2", 28),
    adapter("wlp3s0", "10.42.0.1"),
    adapter("wlan0", "198.18.4.4", 16),
    adapter("enx0242ac11", "10.9.8.7"),
    adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "172.20.10.3", 28, "WLAN"),
    adapter("Realtek PCIe GbE Family Controller", "10.9.8.7", 24, "Ethernet"),
    adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", 24, "Connection* 10"),
]
VIRTUAL = [
    adapter("bridge100", "192.168.64.1"),
    adapter("wg0", "192.168.2.2"),
    adapter("lxdbr0", "10.0.3.1"),
    adapter("nordlynx", "10.5.0.2", 16),
    adapter("a-vpn-of-next-year", "192.168.3.3"),
    adapter("office", "192.168.3.3"),
    adapter("NordLynx Tunnel", "10.5.0.2", 16, "NordLynx"),
    adapter("TAP-Windows Adapter V9", "192.168.8.6", 24, "Ethernet 2"),
    adapter("Hyper-V Virtual Ethernet Adapter", "192.168.80.1", 20, "vEthernet (WSL)"),
    adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24, "Ethernet 3"),
    adapter("Unheard-of Secure Adapter", "192.168.9.9", 32, "Ethernet 4"),
]


@pytest.mark.parametrize("real", REAL, ids=lambda real: real.name)
def test_a_real_network_comes_before_every_vpn_and_virtual_machine(adapters, real):
    adapters(*VIRTUAL, real)
    assert lan_addresses()[0] == real.ips[0].ip


def test_the_wifi_comes_before_a_cable(adapters):
    adapters(eth0="192.168.1.5", wlan0="172.20.10.2")
    assert lan_addresses() == ["172.20.10.2", "192.168.1.5"]


def test_phones_are_never_sent_to_localhost_when_there_is_a_network(adapters):
    adapters(wlan0="192.168.1.20")
    assert origin_for_phones("http", "localhost:8118") == "http://192.168.1.20:8118"
    assert origin_for_phones("https", "lists.example") == "https://lists.example"


def test_a_server_bound_to_loopback_offers_no_address_that_it_does_not_serve(adapters, settings):
    adapters(wlan0="192.168.1.20")
    settings.TOURNEY_BIND = "127.0.0.1"
    assert origin_for_phones("http", "127.0.0.1:8118") == "http://127.0.0.1:8118"
