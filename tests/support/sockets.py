"""Clients that misbehave as no HTTP library would."""

import resource
import select
import socket
from contextlib import suppress
from http.client import parse_headers

import httpx
import pytest

from tests.support.processes import eventually


def allow_open_files(count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def _connect(server, receive_buffer, timeout):
    client = socket.socket()
    if receive_buffer:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    client.settimeout(timeout)
    client.connect(("127.0.0.1", server.port))
    return client


class RawClient:
    """Sends any bytes, and reads responses one at a time."""

    def __init__(self, server, sent=b"", receive_buffer=None):
        self.socket = _connect(server, receive_buffer, timeout=10)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")
        self.send = self.socket.sendall
        self.send(sent)

    def response(self):
        status = int(self.file.readline().split()[1])
        headers = parse_headers(self.file)
        body = self.file.read(int(headers.get("Content-Length", 0)))
        return httpx.Response(status, headers=headers.items(), content=body)

    def ask(self, request):
        self.send(request)
        return self.response()

    def at_end(self):
        try:
            return self.file.read(1) == b""
        except ConnectionResetError:
            return True

    def was_reset(self):
        """Looks without reading."""
        poll = select.poll()
        poll.register(self.socket, select.POLLHUP)
        return bool(poll.poll(0))

    def send_until_reset(self, data):
        def reset():
            with suppress(ConnectionError):
                self.send(data)
            return self.was_reset()

        eventually(reset, seconds=6)

    def close(self):
        self.file.close()
        self.socket.close()


def send_raw(server, data, receive_buffer=None):
    client = _connect(server, receive_buffer, timeout=60)
    client.sendall(data.encode())
    return client


def raw_get(server, path, headers="", receive_buffer=None):
    return send_raw(server, f"GET {path} HTTP/1.1\r\nHost: test\r\n{headers}\r\n", receive_buffer)


def read_until(viewer, marker):
    data = b""
    while marker not in data:
        data += viewer.recv(65_536) or pytest.fail(f"The stream ended before {marker}.")
    return data


def open_streams(server):
    [line] = [
        line
        for line in server.http.get("/metrics").text.splitlines()
        if line.startswith("dealordice_open_streams")
    ]
    return float(line.split()[1])
