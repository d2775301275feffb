"""A quiz for a room that plays together."""

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.rooms.verify import verify
from tests.support import workbooks
from tests.support.quizzes import (
    ALOUD,
    CAPITAL,
    QUIZ,
    TIMES,
    as_host,
    board,
    moody_offer,
    read_as_host,
    refusal,
)
from tests.support.rooms import Host, bearer, ok


@pytest.fixture
def http(http_on_each_database):
    return http_on_each_database


def room_of(http, names, questions, **fields):
    host = Host(http, QUIZ, questions=questions, seed="demo", **fields)
    return host, *map(host.join, names)


def scores(host):
    return {row["name"]: row["score"] for row in read_as_host(host, "standings")["items"]}


def assert_verifies(host, *seats):
    tokens = [host.token, *(seat.token for seat in seats)] + [None] * (not host.room["private"])
    for token in tokens:
        transcript = ok(host.http.get(f"{host.path}/transcript", headers=token and bearer(token)))
        assert verify(ROOM_KINDS, transcript, host.room["fairness"]["commitment"]).moves
        assert ("only_seat" in transcript) == (token != host.token)


@pytest.mark.parametrize("private", [False, True])
def test_those_who_are_right_take_the_offer_or_a_case(http, private):
    host, ann, bo, cy, di, ed = room_of(
        http, ["Ann", "Bo", "Cy", "Di", "Ed"], [TIMES, CAPITAL], private=private
    )
    host.move("ask", round=1)
    for seat, choice in ((ann, 1), (ann, 2), (bo, 2), (cy, 2), (di, 3)):
        assert seat.answer("answer", choice=choice)["answer"] == {"prompt": 1, "choice": choice, "text": None}
    room, cases = host.settle(client_seed="alice"), board("demo", "alice", 1)
    assert (room["tally"], room["last_round"]["correct"]) == ([0, 3, 1], 3)
    assert host.read()["tally"] == (None if private else [0, 3, 1])

    offer = moody_offer("demo", 1, cases[:4])
    assert (host.move("offer")["offer"], host.room["prompt"]["expected"]) == (offer, 3)
    assert host.read()["prompt"]["expected"] == (5 if private else 3)
    assert [seat.read()["actions"] for seat in (ann, di, ed)] == [["decision"], [], []]
    assert refusal(di.send("decision", deal=True)) == "seat_out"
    assert refusal(ann.send("decision", deal=False, case=6)) == "case_unavailable"
    assert refusal(host.send("settle", prompt=2, client_seed="eve")) == ("invalid_request", "/client_seed")
    assert refusal(host.send("settle", prompt=2, right=[4])) == ("invalid_request", "/right")
    ann.answer("decision", deal=False, case=2)
    bo.answer("decision", deal=False, case=2)
    assert read_as_host(host, "unanswered") == {
        "prompt": 2,
        "items": [{"number": 3, "name": "Cy"}],
        "total": 1,
    }
    picks = [0, 2, 0, 0, 0, 0]
    assert host.settle()["last_round"] == {
        "round": 1,
        "correct": 3,
        "offer": offer,
        "deals": 1,
        "picks": picks,
    }
    assert scores(host) == {"Ann": cases[1], "Bo": cases[1], "Cy": offer, "Di": 0, "Ed": 0}
    wrong = {"round": 1, "right": False, "offer": None, "deal": None, "case": None, "won": 0}
    assert ed.read()["last_round"] == {**wrong, "answer": None}
    assert di.read()["last_round"] == {**wrong, "answer": {"choice": 3, "text": None}}

    assert (host.move("ask")["tally"], host.room["prompt"]["expected"]) == (None, 5)
    di.answer("answer", text="Lyon")
    assert host.settle()["phase"] == "finished"  # Nobody was right.
    assert di.read()["last_round"]["answer"] == {"choice": None, "text": "Lyon"}
    assert [(s["correct"], s["took_part"], s["outcome"]) for s in (ann.read(), ed.read())] == [
        (1, True, "finished"),
        (0, False, "finished"),
    ]
    assert_verifies(host, ann, di, ed)


def test_a_class_with_no_phones_is_judged_by_its_host(http):
    host, red, blue, green = room_of(
        http, ["Red", "Blue", "Green"], [ALOUD, CAPITAL], banker="average", teams=["X", "Y"]
    )
    assert (host.move("ask")["prompt"]["expected"], red.read()["actions"]) == (0, [])
    assert refusal(red.send("answer", text="Neon")) == "seat_out"
    assert refusal(host.send("settle", prompt=1, right=[1, 9])) == "seat_not_found"
    assert host.settle(right=[1, 3])["last_round"]["correct"] == 2
    host.move("offer")
    green.answer("decision", deal=False, case=4)
    host.settle()
    cases = board("demo", "", 1)
    assert scores(host) == {"Red": sum(cases[:4]) / 4, "Blue": 0, "Green": cases[3]}
    assert (blue.read()["took_part"], red.read()["last_round"]["answer"]) == (True, None)

    host.move("ask")
    red.answer("answer", text="Paris")
    blue.answer("answer", text="Pariss")
    host.settle(right=[2])
    assert [seat.read()["last_round"]["right"] for seat in (red, blue, green)] == [True, True, False]
    assert blue.read()["last_round"]["answer"]["text"] == "Pariss"
    items = read_as_host(host, "questions")["items"]
    assert [(item["answered"], item["correct"]) for item in items] == [(3, 2), (3, 2)]
    host.move("close")
    assert red.read()["last_round"]["won"] == 0
    assert_verifies(host, red, green)


def test_a_decision_waits_only_for_the_right_seats_that_are_still_there(http):
    host, ann, bo, _ = room_of(http, ["Ann", "Bo", "Cy"], [TIMES, TIMES])
    host.move("ask")
    host.settle(right=[ann.number, bo.number])
    host.move("offer")
    late = host.join("Late")
    assert (host.read()["prompt"]["expected"], late.read()["actions"], late.read()["last_round"]) == (
        2,
        [],
        None,
    )
    ok(host.delete("/seats/3"), 204)
    assert host.read()["prompt"]["expected"] == 2
    ok(host.delete("/seats/2"), 204)
    assert host.read()["prompt"]["expected"] == 1
    host.settle()
    assert host.move("ask")["prompt"]["expected"] == 2
    host.move("close")
    assert (host.room["question"]["right"], host.room["last_round"]["round"]) == (None, 1)
    assert_verifies(host, ann, late)


def test_the_host_learns_who_missed_what(http):
    questions = [TIMES, {**CAPITAL, "seconds": 30}, TIMES]
    host, ann, bo, prankster = room_of(http, ["Ann", "Bo", "Prankster"], questions)
    for answers in ([{"choice": 2}, {"choice": 3}, {"choice": 3}], [{"text": "paris"}, {"text": "=1+1"}]):
        host.move("ask")
        for seat, answer in zip((ann, bo, prankster), answers, strict=False):
            seat.answer("answer", **answer)
        host.settle()
        host.move("offer")
        ann.answer("decision", deal=True)
        host.settle()
    host.move("ask")
    ann.answer("answer", choice=2)  # It is not marked yet.
    ok(host.delete(f"/seats/{prankster.number}"), 204)

    items = read_as_host(host, "questions")["items"]
    assert [
        {name: item[name] for name in sent} for item, sent in zip(items, questions, strict=True)
    ] == questions
    counts = [(item["answered"], item["correct"], item["tally"]) for item in items]
    assert counts == [(2, 1, [0, 1, 1]), (2, 1, None), (0, 0, [0, 0, 0])]
    assert (
        refusal(host.get("questions")),
        refusal(http.get(f"{host.path}/questions", headers=bearer(ann.token))),
    ) == (
        "token_required",
        "wrong_token",
    )

    sheets = workbooks.read_xml(as_host(host, "results.xlsx").content)
    assert workbooks.table(sheets["Answers"], "Name", "Question", "Answer", "Right") == [
        ("Ann", 1, "56", True),
        ("Bo", 1, "64", False),
        ("Ann", 2, "paris", True),
        ("Bo", 2, "=1+1", False),
    ]
    assert all(0 <= seconds < 60 for (seconds,) in workbooks.table(sheets["Answers"], "Seconds taken"))
    assert workbooks.table(sheets["Questions"], "Right answer", "Correct") == [
        ("56", 1),
        ("Paris", 1),
        ("56", 0),
    ]
    assert list(workbooks.read_xml(host.get("results.xlsx").content)) == ["Standings", "Room"]


def test_silence_is_a_miss_only_for_the_seats_that_were_asked(http):
    host, ann, _, gone = room_of(http, ["Ann", "Quiet", "Gone"], [TIMES] * 4)
    host.move("ask")
    ann.answer("answer", choice=2)
    host.settle()
    host.move("offer")
    host.settle()  # Silence at a decision is no miss.
    host.move("ask")
    host.join("Late")
    ann.answer("answer", choice=1)
    host.settle()
    host.move("ask")
    host.settle(right=[])
    ok(host.delete(f"/seats/{gone.number}"), 204)
    host.move("ask")
    host.join("Last")
    host.move("close")

    counts = [(1, 1), (1, 2), (3, 0), (0, 0)]
    assert [(item["answered"], item["silent"]) for item in read_as_host(host, "questions")["items"]] == counts
    sheets = workbooks.read_xml(as_host(host, "results.xlsx").content)
    assert workbooks.table(sheets["Questions"], "Answered", "No answer") == counts
    assert workbooks.table(sheets["Answers"], "Name", "Question", "Answer", "Right")[:5] == [
        ("Ann", 1, "56", True),
        ("Quiet", 1, "No answer", False),
        ("Ann", 2, "54", False),
        ("Quiet", 2, "No answer", False),
        ("Late", 2, "No answer", False),
    ]
    assert workbooks.table(sheets["Marks"], "Name", "Correct", "Answered", "No answer") == [
        ("Ann", 1, 3, 0),
        ("Quiet", 0, 1, 2),
        ("Late", 0, 1, 1),
        ("Last", 0, 0, 0),
    ]


def test_a_workbook_of_too_many_answers_says_how_to_get_the_rest(http, monkeypatch):
    monkeypatch.setattr("dealordice.quiz.rooms.results.MAX_ANSWER_ROWS", 3)
    host, *_ = room_of(http, ["Ann", "Bo"], [TIMES, TIMES])
    assert refusal(as_host(host, "results.xlsx")) == "limit_reached"
    sheets = workbooks.read_xml(as_host(host, "results.xlsx", answers="false").content)
    assert list(sheets) == ["Standings", "Room", "Questions", "Marks"]


def test_autopilot_plays_every_round_but_waits_for_the_host_to_judge(start_app, database_url, clock):
    host, ann, bo = room_of(
        start_app(database_url), ["Ann", "Bo"], [{**TIMES, "seconds": 45}, ALOUD, CAPITAL]
    )

    def next_step():
        return host.at(clock, host.read()["autopilot"]["next_at"])

    host.move("autopilot", on=True, answer_seconds=10, step_seconds=2)
    assert next_step()["prompt"]["closes_at"] == clock.after(45)
    ann.answer("answer", choice=2)
    assert next_step()["phase"] == "offer"
    assert next_step()["prompt"]["closes_at"] == clock.after(10)
    ann.answer("decision", deal=True)
    assert host.read()["prompt"]["closes_at"] == clock.after(2)  # It does not wait for Bo, who was wrong.
    assert next_step()["phase"] == "ask"
    assert (next_step()["question"]["kind"], host.room["autopilot"]["next_at"]) == ("aloud", None)
    host.settle(right=[])
    assert next_step()["prompt"]["closes_at"] == clock.after(10)
    assert next_step()["phase"] == "finished"
    assert_verifies(host, ann, bo)


def test_a_rematch_asks_the_same_questions_and_a_retry_gets_its_own(http):
    host, ann = room_of(http, ["Ann"], [TIMES, CAPITAL, TIMES])
    first = host.move("ask", headers={"Idempotency-Key": "first"})
    host.settle()
    host.move("ask")
    host.settle()
    assert ok(host.send("ask", headers={"Idempotency-Key": "first"})) == first
    host.move("close")
    again = host.rematch()
    ok(host.delete(), 204)
    assert (again.room["question"], again.room["last_round"]) == (None, None)
    assert again.move("ask")["question"] == first["question"]
    assert ok(again.send("answer", token=ann.token, prompt=1, choice=2))["correct"] == 0


@pytest.mark.parametrize(
    "alter",
    [
        lambda settle, _: settle["answers"]["2"].update(right=True),
        lambda settle, _: settle["answers"]["2"].update(choice=3),
        lambda settle, _: settle.update(correct=None),
        lambda settle, _: settle["cases"][0].update(amount=1),
        lambda _, decisions: decisions["answers"].update({"2": {"deal": True, "case": None}}),
        lambda _, decisions: decisions.update(client_seed="eve"),
    ],
)
def test_an_altered_transcript_does_not_verify(http, alter):
    host, ann, bo = room_of(http, ["Ann", "Bo"], [TIMES])
    host.move("ask")
    ann.answer("answer", choice=2)
    bo.answer("answer", choice=1)
    host.settle()
    host.move("offer")
    host.settle()
    transcript = read_as_host(host, "transcript")
    verify(ROOM_KINDS, transcript)
    alter(*(event for event in transcript["events"] if event["type"] == "settle"))
    with pytest.raises(Mismatch):
        verify(ROOM_KINDS, transcript)


@pytest.mark.slow
def test_a_crash_in_the_middle_of_a_question_loses_no_answer(serve, database_url):
    server = serve(database_url=database_url)
    host, ann, bo = room_of(server.http, ["Ann", "Bo"], [TIMES, CAPITAL])
    host.move("ask")
    host.settle()
    host.move("ask")
    ann.answer("answer", text="paris")
    before = host.read()
    server.kill()

    host.http = serve(database_url=database_url).http
    assert (host.read(), ann.read()["answer"]["text"]) == (before, "paris")
    bo.answer("answer", text="Rome")
    assert host.settle()["question"]["answers"] == ["Paris"]
    assert [seat.read()["correct"] for seat in (ann, bo)] == [1, 0]


def test_a_set_up_makes_the_same_quiz_again(http):
    sent = {"questions": [TIMES, {**CAPITAL, "seconds": 5}, ALOUD], "banker": "average", "currency": "EUR"}
    sent["prizes"] = [{"amount": 0, "label": "A sticker"}, {"amount": 1}, {"amount": 2.5}, {"amount": 3}]
    host, _ = room_of(http, ["Ann"], **sent)
    host.move("ask")
    setup = read_as_host(host, "setup")
    assert {name: setup[name] for name in sent} == sent
    assert read_as_host(Host(http, QUIZ, **setup), "setup") == setup
