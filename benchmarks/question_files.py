"""The time that a file of 200 questions takes to read, and what reading costs those who are playing."""

import asyncio
import base64
import io
from collections.abc import Callable
from functools import partial

import xlsxwriter

from benchmarks.load import Players, connected, post
from benchmarks.report import Report
from benchmarks.rig import Rig, milliseconds
from tests.support.processes import Server

_PATH, _COLUMN, _ROUNDS, _QUESTIONS = "/v1/quiz/sheets", "SQLite", 5, 200
_HEADING = ["Question", "Answer 1", "Answer 2", "Answer 3", "Answer 4", "Correct answer"]
_ROWS = [
    [f"Which of these four towns lies nearest to milestone {n}?", *(f"Town {n}{c}" for c in "wxyz"), "2"]
    for n in range(_QUESTIONS)
]


def run(rig: Rig, report: Report) -> None:
    server = rig.serve(rig.new_database())
    files = {
        "a workbook": _workbook(),
        "a CSV file": "\n".join(map(",".join, [_HEADING, *_ROWS])).encode(),
        "a GIFT file": "\n\n".join("{}{{~{} ={} ~{} ~{}}}".format(*row) for row in _ROWS).encode(),
    }
    bodies = {name: {"file": base64.b64encode(file).decode()} for name, file in files.items()}

    def read(body: dict[str, str]) -> None:
        assert len(server.http.post(_PATH, json=body).json()["questions"]) == _QUESTIONS

    readings = {name: partial(milliseconds, partial(read, body)) for name, body in bodies.items()}
    for name, times in rig.in_turns(readings, _ROUNDS).items():
        report.add_median(f"{_QUESTIONS} questions from {name}", _COLUMN, times, "ms")

    players, request = Players(server), post(_PATH, bodies["a workbook"])
    sides: dict[str, Callable[[], float]] = {
        "beside reading": lambda: players.rate(beside=[_read_each_second(server, request)]),
        "alone": players.rate,
    }
    rates = rig.in_turns(sides, _ROUNDS)
    report.add_ratio("moves a second beside a workbook each second, to moves alone", _COLUMN, *rates.values())


def _workbook() -> bytes:
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as workbook:
        worksheet = workbook.add_worksheet()
        for line, row in enumerate([_HEADING, *_ROWS]):
            worksheet.write_row(line, 0, row)
    return saved.getvalue()


async def _read_each_second(server: Server, request: bytes) -> None:
    async with connected(server) as connection:
        while True:
            await asyncio.gather(connection.send(request), asyncio.sleep(1))
