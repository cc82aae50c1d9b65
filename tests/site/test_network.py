from types import SimpleNamespace

import pytest

from config.server import network


@pytest.fixture(autouse=True)
def _a_laptop(monkeypatch):
    addresses = ["127.0.0.1", "192.168.0.7", "169.254.3.3", ("fe80::1", 0, 2)]
    cards = [SimpleNamespace(ips=[SimpleNamespace(ip=address) for address in addresses])]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: cards)
    monkeypatch.setattr(network.socket, "gethostname", lambda: "laptop")


@pytest.mark.parametrize(
    ("host", "addresses"),
    [("0.0.0.0", ["127.0.0.1", "192.168.0.7"]), ("192.168.0.7", ["192.168.0.7"]), ("::1", ["[::1]"])],
)
def test_the_announced_addresses_can_be_typed_into_a_browser(host, addresses):
    assert network.reachable_addresses(host) == addresses


def test_serving_on_every_interface_allows_only_this_machines_names():
    expected = {"0.0.0.0", "127.0.0.1", "192.168.0.7", "laptop", "laptop.local"}

    assert set(network.allowed_hosts("0.0.0.0")) == expected
