"""Whether a long quiz makes a move slower, or homework larger, than a short one does."""

import sqlite3
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from typing import Any

from benchmarks.load import Script, bearer, play, post, script
from benchmarks.report import Report
from benchmarks.rig import DATABASES, Rig
from tests.support.processes import Server

_QUIZ = "/v1/quiz"
_ROUNDS, _MOVES, _CONNECTIONS = 21, 400, 8
_HOMEWORK_SEATS = 1_000
_WRONG = {"choice": 2}

Questions = list[dict[str, Any]]


def _long_questions(count: int) -> Questions:
    """Each is as long as the limits allow."""
    texts = (f"Question {number}:".ljust(1_000, "?") for number in range(1, count + 1))
    return [
        {"text": text, "choices": ["c" * 300] * 6, "right": [1], "explanation": "e" * 1_000} for text in texts
    ]


_LONGEST, _FIVE_LONG, _FIVE_SHORT = "200 long", "5 long", "5 short"
_QUIZZES = {
    _LONGEST: _long_questions(200),
    _FIVE_LONG: _long_questions(5),
    _FIVE_SHORT: [{"text": "7 x 8?", "choices": ["56", "54"], "right": [1]}] * 5,
}


def run(rig: Rig, report: Report) -> None:
    for kind in DATABASES:
        server = rig.serve(rig.new_database(kind))
        rooms = {name: _at_the_last_question(server, questions) for name, questions in _QUIZZES.items()}
        in_rooms = {name: partial(_answers_in_room, *room) for name, room in rooms.items()}
        _compare(rig, report, server, "a seat's answer", kind, in_rooms)
        alone = {name: partial(_moves_alone, server, questions) for name, questions in _QUIZZES.items()}
        _compare(rig, report, server, "a lone move", kind, alone)

    seats = rig.size(_HOMEWORK_SEATS)
    longest, short = (_stored_homework(rig, _QUIZZES[name], seats) for name in (_LONGEST, _FIVE_SHORT))
    copies = sum("Question 1:" in row for row in longest)
    report.add("copies of a question, in homework for 1,000 seats", "SQLite", str(copies))
    sizes = [sum(len(row) for row in rows if "attachment_parts" not in row) for rows in (longest, short)]
    report.add(
        "all else that it stores, to homework of 5 short questions", "SQLite", f"{sizes[0] / sizes[1]:.2f}"
    )


def _compare(
    rig: Rig,
    report: Report,
    server: Server,
    what: str,
    kind: str,
    sides: Mapping[str, Callable[[], list[Script]]],
) -> None:
    def microseconds(prepare: Callable[[], list[Script]]) -> float:
        return 1e6 / rig.wait_for(play(server, deque(prepare()), _CONNECTIONS))

    times = rig.in_turns({name: partial(microseconds, prepare) for name, prepare in sides.items()}, _ROUNDS)
    report.add_median(f"{what}, with 200 long questions", kind, times[_LONGEST], "µs")
    for other in (_FIVE_LONG, _FIVE_SHORT):
        report.add_ratio(f"{what}, to one with {other} questions", kind, times[_LONGEST], times[other])


def _send(server: Server, path: str, token: str = "", **fields: object) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return server.http.post(path, json=fields, headers=headers).raise_for_status().json()


def _at_the_last_question(server: Server, questions: Questions) -> tuple[str, int, list[str]]:
    """The room's path, its open prompt and its seats' tokens. One seat answered each earlier question."""
    room = _send(server, f"{_QUIZ}/rooms", questions=questions)
    path, host = f"{_QUIZ}/rooms/{room['id']}", room["token"]
    tokens = [_send(server, f"{path}/seats", name=f"Seat {seat}")["token"] for seat in range(_CONNECTIONS)]
    for prompt in range(1, len(questions)):
        _send(server, f"{path}/ask", host)
        _send(server, f"{path}/answer", tokens[0], prompt=prompt, **_WRONG)
        _send(server, f"{path}/settle", host, prompt=prompt)
    return path, _send(server, f"{path}/ask", host)["prompt"]["number"], tokens


def _answers_in_room(path: str, prompt: int, tokens: list[str]) -> list[Script]:
    """A seat may answer again, so one question serves every round."""
    answers = [post(f"{path}/answer", {"prompt": prompt, **_WRONG}, bearer(token)) for token in tokens]
    return [deque([answer] * (_MOVES // len(tokens))) for answer in answers]


def _moves_alone(server: Server, questions: Questions) -> list[Script]:
    """Each connection asks and answers the first 25 questions of one game, or all those of five games."""
    rounds = min(len(questions), _MOVES // _CONNECTIONS // 2)
    games = [_send(server, f"{_QUIZ}/games", questions=questions) for _ in range(_MOVES // rounds // 2)]
    return [script(_QUIZ, game, [("ask", {}), ("answer", _WRONG)] * rounds) for game in games]


def _stored_homework(rig: Rig, questions: Questions, seats: int) -> list[str]:
    """Every row of the database, once each seat has answered the first question."""
    url = rig.new_database()
    server = rig.serve(url)
    path = f"{_QUIZ}/rooms/{_send(server, f'{_QUIZ}/rooms', questions=questions, mode='apart')['id']}"
    tokens = [_send(server, f"{path}/seats", name=f"Seat {seat}")["token"] for seat in range(seats)]
    games = [_send(server, f"{path}/games", token) for token in tokens]
    scripts = deque(script(_QUIZ, game, [("ask", {}), ("answer", _WRONG)], keyed=True) for game in games)
    rig.wait_for(play(server, scripts, _CONNECTIONS))
    server.stop()
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as database:
        return list(database.iterdump())
