"""Where keeper listens. The room's address is read from the list of interfaces, without sending anything."""

import errno
import os
import socket
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from ipaddress import AddressValueError, IPv4Address

import ifaddr

from keeper.problem import Problem

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8765

_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vbox", "bridge", "vmenet",
    "vnic", "tun", "tap", "utun", "ppp", "ipsec", "wg", "zt", "tailscale",
)  # fmt: skip
_VIRTUAL_ON_WINDOWS = ("virtual", "vpn", "wireguard")


def room_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the room's Wi-Fi first."""
    ranked = []
    for adapter in ifaddr.get_adapters() if adapters is None else adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not address.is_loopback:
                at_home = str(address).startswith("192.168.")
                rank = (address.is_link_local, virtual, not address.is_private, not at_home)
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked)]


def choose_addresses(asked: str | None, phones: bool, room: Sequence[str]) -> list[str]:
    """The addresses to answer on. The first is the one to show."""
    if asked is None and not phones:
        return [LOOPBACK]
    if asked in (None, EVERYWHERE):
        if not room:
            raise Problem("This computer is on no network. Join the phones' Wi-Fi, or start a hotspot.")
        return [*(room if asked else room[:1]), LOOPBACK]
    try:
        address = IPv4Address(LOOPBACK if asked == "localhost" else asked)
    except AddressValueError:
        address = None
    if address is None or not (address.is_loopback or str(address) in room):
        choices = ", ".join([LOOPBACK, *room])
        raise Problem(f"{asked!r:.60} is not an address of this computer. Choose from {choices}.")
    return list(dict.fromkeys([str(address), LOOPBACK]))


def listen(addresses: Sequence[str], ports: Iterable[int]) -> list[socket.socket]:
    """One socket for each address, all on the first of `ports` that is free. Port 0 is any."""
    for port in ports:
        try:
            return _listen_on(addresses, port)
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
    raise Problem(f"Cannot listen on port {port}: {cause}. Choose another with --port.")


def port_of(sockets: Sequence[socket.socket]) -> int:
    return int(sockets[0].getsockname()[1])


def _listen_on(addresses: Sequence[str], port: int) -> list[socket.socket]:
    with ExitStack() as opened:
        sockets: list[socket.socket] = []
        for address in addresses:
            # Naming the protocol makes asyncio send small replies at once, instead of 40 ms later.
            one = opened.enter_context(socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP))
            if os.name == "posix":
                one.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            one.bind((address, port_of(sockets) if sockets else port))
            one.listen()
            sockets.append(one)
        opened.pop_all()
    return sockets
