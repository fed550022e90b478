import socket
from types import SimpleNamespace

import ifaddr
import pytest

from tourney.core.hosts import is_own_host, lan_addresses, origin_for_phones


@pytest.fixture
def adapters(monkeypatch, settings):
    """Stands in for the machine's network cards. Nothing connects to these addresses."""
    settings.TOURNEY_BIND = "0.0.0.0"

    def install(**addresses):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return install


@pytest.mark.parametrize("host", ["127.0.0.1:8118", "192.0.2.7", "[::1]:80", "LOCALHOST:1"])
def test_addresses_and_localhost_are_answered(host):
    assert is_own_host(host)


def test_the_machines_own_name_is_answered():
    assert is_own_host(socket.gethostname().partition(".")[0] + ".local:8118")


@pytest.mark.parametrize("host", ["", "elsewhere.example", "127.0.0.1.example", "a b"])
def test_other_names_are_not(host):
    assert not is_own_host(host)


def test_a_configured_name_is_answered(settings):
    settings.TOURNEY_HOSTS = ["lists.example"]
    assert is_own_host("lists.example:8118")


def test_the_wifi_comes_before_virtual_networks(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.1.1", wlan0="192.168.1.20")
    assert lan_addresses() == ["192.168.1.20", "172.17.0.1"]


def test_phones_are_never_sent_to_localhost_when_there_is_a_network(adapters):
    adapters(wlan0="192.168.1.20")
    assert origin_for_phones("http", "localhost:8118") == "http://192.168.1.20:8118"
    assert origin_for_phones("https", "lists.example") == "https://lists.example"


def test_a_server_bound_to_loopback_offers_no_address_that_it_does_not_serve(adapters, settings):
    adapters(wlan0="192.168.1.20")
    settings.TOURNEY_BIND = "127.0.0.1"
    assert origin_for_phones("http", "127.0.0.1:8118") == "http://127.0.0.1:8118"
