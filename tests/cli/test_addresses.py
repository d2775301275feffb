"""Which address `dealordice host` chooses, among interfaces named as each system names them."""

import ifaddr
import pytest

from dealordice.cli.addresses import addresses


def adapter(name, ip, description=None):
    ipv6 = ifaddr.IP(("fe80::1", 0, 2), 64, name)
    return ifaddr.Adapter(name, description or name, [ipv6, ifaddr.IP(ip, 24, name)])


@pytest.fixture
def found(monkeypatch):
    def among(*adapters):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter(*fields) for fields in adapters])
        return addresses()

    return among


UNLIKELY = [
    ("docker0", "172.17.0.1"),
    ("br-5f2a", "192.168.49.1"),
    ("virbr0", "192.168.122.1"),
    ("bridge100", "192.168.64.1"),
    ("tun0", "10.8.0.2"),
    ("utun4", "192.168.7.2"),
    ("wg0", "192.168.9.2"),
    ("tailscale0", "100.101.1.2"),
    ("en5", "169.254.10.20"),
    ("Wi-Fi 2", "169.254.3.4", "Realtek Wireless LAN 802.11ac"),
    ("vEthernet (WSL)", "172.29.16.1", "Hyper-V Virtual Ethernet Adapter"),
    ("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    ("Ethernet 3", "10.1.1.9", "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter"),
    ("Local Area Connection* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter"),
]


@pytest.mark.parametrize(
    "real",
    [
        ("wlp3s0", "172.20.10.2"),
        ("enp0s31f6", "10.4.0.17"),
        ("en0", "131.111.8.42"),
        ("WLAN", "100.64.3.9", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("Ethernet", "10.4.0.17", "Realtek PCIe GbE Family Controller"),
    ],
    ids=lambda fields: fields[0],
)
def test_a_real_network_comes_before_containers_vpns_and_self_given_addresses(found, real):
    first, *rest = found(*UNLIKELY, real)
    assert (str(first.ip), first.is_doubtful) == (real[1], False)
    assert [address.is_doubtful for address in rest] == [True] * len(UNLIKELY)


def test_wifi_comes_before_a_cable_and_a_private_address_before_a_public_one(found):
    ranked = found(("eth0", "131.111.8.42"), ("eth1", "192.168.1.5"), ("wlan0", "10.0.0.5"))
    assert [address.interface for address in ranked] == ["wlan0", "eth1", "eth0"]


def test_an_address_that_only_this_computer_can_reach_is_left_out(found):
    assert found(("Loopback 1", "127.0.0.1"), ("lo", "10.255.255.254"), ("Ethernet", "0.0.0.0")) == []
    assert found(("en0", "192.0.0.2")) == []


def test_a_macs_wifi_comes_before_its_cable(found):
    assert [address.interface for address in found(("en7", "192.168.1.5"), ("en0", "10.0.0.5"))] == [
        "en0",
        "en7",
    ]
