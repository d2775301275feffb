"""Clients that misbehave as no HTTP library would."""

import resource
import socket

import pytest


def allow_open_files(count):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def send_raw(server, data, receive_buffer=None):
    client = socket.socket()
    if receive_buffer:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    client.settimeout(60)
    client.connect(("127.0.0.1", server.port))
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
