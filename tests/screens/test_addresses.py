from datetime import UTC, datetime, timedelta

import pytest
from ifaddr import IP, Adapter

from keeper.problem import Problem
from keeper.screens.web.addresses import choose_addresses, listen, port_of, room_addresses
from keeper.screens.web.certificate import new_certificate, still_serves

ROOM = ["192.168.1.20", "172.17.0.1"]


def test_the_wifi_comes_before_bridges_tunnels_and_unplugged_cables():
    named = {
        "lo": "127.0.0.1",
        "eth0": "169.254.3.4",
        "virbr0": "192.168.122.1",
        "wlan0": "10.0.0.7",
        "wlan1": ("fe80::1", 0, 2),
    }
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in named.items()]
    assert room_addresses(adapters) == ["10.0.0.7", "192.168.122.1", "169.254.3.4"]


@pytest.mark.parametrize("virtual", ["bridge100", "vmenet0", "utun4", "Hyper-V Virtual Ethernet Adapter"])
def test_a_virtual_machines_network_loses_even_with_a_homelier_address(virtual):
    named = {virtual: "192.168.64.1", "en0": "10.0.0.7"}
    adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in named.items()]
    assert room_addresses(adapters)[0] == "10.0.0.7"


@pytest.mark.parametrize(
    ("asked", "phones", "chosen"),
    [
        (None, False, ["127.0.0.1"]),
        (None, True, ["192.168.1.20", "127.0.0.1"]),
        ("localhost", True, ["127.0.0.1"]),
        ("172.17.0.1", False, ["172.17.0.1", "127.0.0.1"]),
        ("0.0.0.0", False, [*ROOM, "127.0.0.1"]),
    ],
)
def test_only_phones_or_an_address_open_keeper_to_the_room(asked, phones, chosen):
    assert choose_addresses(asked, phones, ROOM) == chosen


@pytest.mark.parametrize("asked", ["192.168.1.21", "kitchen", ""])
def test_another_machines_address_is_refused_with_the_choices(asked):
    with pytest.raises(Problem, match=r"Choose from .*192\.168\.1\.20"):
        choose_addresses(asked, True, ROOM)


def test_phones_need_a_network():
    with pytest.raises(Problem, match="no network"):
        choose_addresses(None, True, [])


def test_a_busy_port_is_passed_over_or_named():
    with listen(["127.0.0.1"], [0])[0] as first:
        busy = port_of([first])
        with listen(["127.0.0.1"], [busy, 0])[0] as second:
            assert port_of([second]) != busy
        with pytest.raises(Problem, match=f"port {busy}: another program"):
            listen(["127.0.0.1"], [busy])


def test_a_certificate_is_kept_until_it_is_old_damaged_or_for_another_network():
    good = new_certificate(ROOM)
    assert still_serves(good, ROOM[:1])
    assert not still_serves(good, ["192.168.1.21"])
    assert not still_serves(good[:-80], ROOM)
    assert not still_serves(new_certificate(ROOM, datetime.now(UTC) - timedelta(days=400)), ROOM)
