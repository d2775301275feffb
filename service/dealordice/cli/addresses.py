"""This computer's addresses, with the one that phones are likeliest to reach first. No packet is sent."""

import re
from enum import Enum
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr


class Kind(Enum):
    """The likeliest first."""

    WIFI = "Wi-Fi"
    LAN = "local network"
    VIRTUAL = "virtual machines or a hotspot"
    VPN = "VPN"
    LINK_LOCAL = "no router answered"


# Linux and macOS name an interface by a prefix and a number. Windows describes it in words.
_KINDS_BY_NAME = {
    Kind.VPN: r"^(u?tun|tap|wg|ppp|ipsec|zt|cscotun|gpd)|vpn|wireguard|wintun|tailscale|zerotier|nordlynx"
    r"|anyconnect|pangp|fortinet|hamachi|warp",
    Kind.VIRTUAL: r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|vnic|lx[cd]br|incusbr|podman|cni|flannel)"
    r"|virtual|vmware",
    Kind.WIFI: r"^wl|^en0$|wi-?fi|wireless|802\.11",  # en0 is a Mac laptop's.
}
# Between two of a kind: homes use the first range, schools the second, and Docker and WSL the third.
_RANGES = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")]
# On a network with only IPv6, a computer gives itself one of these for its own use (RFC 7335).
_TRANSLATED = IPv4Network("192.0.0.0/29")


class Address(NamedTuple):
    ip: IPv4Address
    interface: str
    kind: Kind

    @property
    def is_doubtful(self) -> bool:
        return self.kind not in (Kind.WIFI, Kind.LAN)


def addresses() -> list[Address]:
    """IPv4 only, since every phone has it and a person can type it."""
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and adapter.name not in ("lo", "lo0"):
                ip = IPv4Address(entry.ip)
                if not (ip.is_loopback or ip.is_unspecified or ip in _TRANSLATED):
                    found.append(Address(ip, entry.nice_name, _kind(ip, entry.nice_name, adapter.nice_name)))
    return sorted(found, key=_rank)


def _kind(ip: IPv4Address, *names: str) -> Kind:
    if ip.is_link_local:
        return Kind.LINK_LOCAL
    for kind, pattern in _KINDS_BY_NAME.items():
        if any(re.search(pattern, name, re.IGNORECASE) for name in names):
            return kind
    return Kind.LAN


def _rank(address: Address) -> tuple[int, int]:
    return list(Kind).index(address.kind), [address.ip in network for network in _RANGES].index(True)
