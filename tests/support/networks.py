"""Computers of a test's own, as network namespaces. Nothing in one can reach a real network."""

import secrets
import subprocess


class Computer:
    """It has only a loopback interface, until it is linked to another."""

    def __init__(self, ip_program):
        self._ip = ip_program
        self._name = f"dealordice-test-{secrets.token_hex(4)}"
        self.prefix = (ip_program, "netns", "exec", self._name)

    def __enter__(self):
        subprocess.run([self._ip, "netns", "add", self._name], check=True, capture_output=True)
        self._configure("link set lo up")
        return self

    def __exit__(self, *_):
        subprocess.run([self._ip, "netns", "delete", self._name], check=True)

    def link(self, interface, address, other, other_address):
        self._configure(f"link add {interface} type veth peer name {interface} netns {other._name}")
        for computer, its_address in ((self, address), (other, other_address)):
            computer._configure(f"address add {its_address}/24 dev {interface}")
            computer._configure(f"link set {interface} up")

    def _configure(self, command):
        subprocess.run([self._ip, "-netns", self._name, *command.split()], check=True)
