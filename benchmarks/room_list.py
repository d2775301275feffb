"""A page of the owner's list, on a server with few rooms and on one with very many."""

import secrets
import time
from functools import partial

from benchmarks.load import DICE
from benchmarks.report import Report
from benchmarks.rig import DATABASES, Rig
from benchmarks.stocking import copy_room, seated_room
from tests.support.processes import Server

_FEW, _MANY, _ROUNDS, _REQUESTS = 100, 100_000, 11, 50
_TOKEN = secrets.token_hex(24)


def run(rig: Rig, report: Report) -> None:
    for kind in DATABASES:
        with rig.another() as own:
            few, many = (_stocked(own, kind, rig.size(rooms)) for rooms in (_FEW, _MANY))
            sides = {
                "few": partial(_microseconds, few),
                "many": partial(_microseconds, many),
                "middle": partial(_microseconds, many, after=_middle(many, rig.size(_MANY))),
                "search": partial(_microseconds, many, search="nobody"),
            }
            times = own.in_turns(sides, _ROUNDS)
        report.add_median("the first page, with 100 rooms", kind, times["few"], "µs")
        report.add_ratio("the first page with 100,000 rooms, to that", kind, times["many"], times["few"])
        report.add_ratio("a page halfway through the 100,000, to that", kind, times["middle"], times["few"])
        report.add_ratio("a page of a search in the 100,000, to that", kind, times["search"], times["few"])


def _stocked(rig: Rig, kind: str, rooms: int) -> Server:
    server = rig.serve(url := rig.new_database(kind), owner_token=_TOKEN)
    copy_room(url, seated_room(server, DICE, seats=1, closed=True), rooms - 1)
    server.http.headers["Authorization"] = f"Bearer {_TOKEN}"
    return server


def _middle(server: Server, rooms: int) -> str:
    query: dict[str, str | int] = {"limit": (limit := min(1_000, rooms // 2))}
    for _ in range(rooms // 2 // limit):
        query["after"] = server.http.get("/v1/rooms", params=query).raise_for_status().json()["next_after"]
    return str(query["after"])


def _microseconds(server: Server, **query: str) -> float:
    started = time.perf_counter()
    for _ in range(_REQUESTS):
        server.http.get("/v1/rooms", params=query).raise_for_status()
    return (time.perf_counter() - started) / _REQUESTS * 1e6
