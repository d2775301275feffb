"""Players and hosts find their place again, whatever was cut off."""

from functools import partial

import pytest

from tests.support.in_process import application
from tests.support.playing import DEAL, DICE, refusal, watching
from tests.support.rooms import Host, Seat, bearer, demo_room, ok

CHOSEN_TOKEN = "a-token-that-the-phone-chose-for-itself"


def test_a_seat_and_its_answer_outlive_a_dropped_connection(server):
    host = Host(server.http, DICE)
    seat = host.join("Sleepy")
    with watching(server.http, host.path) as messages:
        next(messages)
        answered = seat.bet(1, 4)
    with watching(server.http, host.path) as messages:
        assert next(messages)[2]["prompt"] == {
            "number": 1,
            "answered": 1,
            "expected": 1,
            "closes_at": None,
            "settles": False,
        }
    assert seat.read() == answered


def test_seats_answers_and_games_outlive_a_restart(start_app, database_url):
    with application(database_url) as http:
        host, contest = Host(http, DICE, seed="demo", balance=10), Host(http, DICE, mode="apart")
        seat, player = host.join("Patient"), contest.join("Patient").start_game()
        answered = seat.bet(5, 4)
    host.http = contest.http = player.http = start_app(database_url)
    assert seat.read() == answered
    assert host.settle(client_seed="alice")["leaders"][0]["score"] == 15
    assert ok(contest.send("games", token=player.token))["id"] == player.game["id"]
    player.move("quit")
    assert contest.standings("outcome") == [("quit",)]


@pytest.mark.parametrize("root", [DEAL, DICE])
def test_a_phone_finds_its_seat_again_by_code_or_link_even_once_nobody_may_join(http, root):
    host = Host(http, root, max_seats=2)
    host.join("First")
    host.join("Returning", token=CHOSEN_TOKEN)
    code = host.room["code"]
    for step in (lambda: None, partial(host.move, "lock", locked=True), partial(host.move, "close")):
        step()
        for typed in (code, code.lower(), f"{code[:3]}-{code[3:]}", f" {code[:3]} {code[3:]} "):
            assert ok(http.get(f"/v1/codes/{typed}"))["path"] == host.path
        assert ok(http.get(f"{host.path}/seat", headers=bearer(CHOSEN_TOKEN)))["number"] == 2
        assert ok(host.try_join("Retyped", token=CHOSEN_TOKEN))["name"] == "Returning"

    rematch = host.rematch()
    assert ok(http.get(f"/v1/codes/{code}"))["path"] == rematch.path
    assert Seat(rematch, 2, CHOSEN_TOKEN).read()["name"] == "Returning"


def test_the_host_resumes_mid_prompt_with_only_the_path_and_token(two_nodes):
    laptop = demo_room(two_nodes[0].http)
    seat = laptop.join("Waiting")
    laptop.move("offer")
    seat.answer("decision", deal=True)

    phone = Host.resume(two_nodes[1].http, laptop.path, laptop.token)
    assert (phone.room["actions"], phone.room["prompt"]["answered"]) == (["settle"], 1)
    assert phone.settle()["leaders"][0]["score"] == 230157
    assert refusal(laptop.send("settle", prompt=1)) == (409, "prompt_closed")
    assert laptop.move("close")["phase"] == "finished"
