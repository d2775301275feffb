"""The ways in which a room could lose, lock out or misrank its players."""

import re
from collections import Counter
from functools import partial

import pytest
from pydantic import SecretStr

from tests.support.databases import sql
from tests.support.in_process import application
from tests.support.playing import DEAL, DICE, all_at_once, refusal, watching
from tests.support.rooms import Host, Seat, bearer, demo_room, ok

CHOSEN_TOKEN = "a-token-that-the-phone-chose-for-itself"


def play_to_the_swap(host):
    while host.room["phase"] != "swap":
        if host.room["phase"] == "open":
            host.open_round()
            host.move("offer")
        host.settle()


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


def test_a_late_joiner_answers_the_open_offer_or_swap(http):
    host = demo_room(http, swap=True)
    host.move("offer")
    host.join("At the offer").answer("decision", deal=True)
    play_to_the_swap(host)
    host.join("At the swap").answer("swap", swap=False)
    host.settle()
    assert host.standings("name", "score") == [("At the offer", 230157), ("At the swap", 100000)]


def test_a_late_joiner_bets_on_the_open_roll_with_the_full_balance(http):
    host = Host(http, DICE, seed="demo", balance=10)
    host.settle(client_seed="alice")
    host.join("Late").bet(10, 6)
    assert host.settle()["last_roll"]["dice"] == [6, 5, 6]
    assert host.standings("score") == [(30,)]


@pytest.mark.parametrize("removal", ["/seats/2", "/seats?after=1"])
def test_a_removed_player_may_return_with_the_same_name_to_a_new_seat(http, removal):
    host = Host(http, DICE, mode="apart", max_seats=2)
    host.join("Stays")
    old_game = host.join("Returns", token=CHOSEN_TOKEN).start_game()
    ok(host.delete(removal), 204)
    seat = host.join("Returns")
    assert seat.number == 3
    assert seat.start_game().path != old_game.path


def test_a_refusal_changes_nothing(start_app, database_url):
    def everything():
        tables = (
            "rooms",
            "seats",
            "room_answers",
            "room_log",
            "room_ranks",
            "room_receipts",
            "games",
            "events",
            "receipts",
        )
        return [sql(database_url, f"SELECT * FROM {table} ORDER BY 1, 2") for table in tables]

    http = start_app(database_url)
    host, other = Host(http, DICE, balance=10), Host(http, DICE, mode="apart")
    seat, player = host.join("Real"), other.join("Real").start_game()
    seat.bet(1, 1)
    before, keyed = everything(), {"Idempotency-Key": "the-hosts-next-key"}

    for token in ("mistyped", other.token, player.token, host.token):
        assert refusal(host.send("bets", token=token, prompt=1, bets=[])) == (403, "wrong_token")
        assert refusal(Seat(host, 1, token).get()) == (403, "wrong_token")
    for token in ("mistyped", other.token, seat.token):
        for answer in (
            host.send("settle", token=token, prompt=1, headers=keyed),
            host.send("lock", token=token, locked=True),
            *(host.send(action, token=token) for action in ("close", "rematch", "seats/1/token")),
            *(host.delete(part, token=token) for part in ("", "/seats/1", "/seats?after=0")),
            player.send("quit", token=token),
        ):
            assert refusal(answer) == (403, "wrong_token")
    assert refusal(host.try_join("real")) == (409, "name_taken")
    assert refusal(seat.send("bets", prompt=2, bets=[])) == (409, "prompt_closed")
    assert refusal(seat.send("bets", bets=[{"amount": 11, "number": 1}]))[1] == "insufficient_funds"
    assert refusal(host.send("settle", prompt=2, headers=keyed)) == (409, "prompt_closed")

    assert everything() == before
    seat.bet(2, 2)
    assert host.settle(headers=keyed)["rolls"] == 1


def test_absent_players_hold_nobody_up(http):
    host = demo_room(http, swap=True)
    host.join("Gone home")
    host.move("offer")
    play_to_the_swap(host)
    assert host.settle()["phase"] == "finished"
    assert host.standings("score") == [(100000,)]

    dice = Host(http, DICE, balance=10, roll_limit=1)
    dice.join("Gone home")
    assert dice.settle()["phase"] == "finished"
    assert dice.standings("score") == [(10,)]


def test_removing_a_seat_corrects_the_counts_whatever_it_had_done(http):
    host = demo_room(http)
    dealt, answered_before, answered, silent, stays = (host.join(name) for name in "ABCDE")
    host.move("offer")
    dealt.answer("decision", deal=True)
    answered_before.answer("decision", deal=False)
    host.settle()
    host.open_round()
    host.move("offer")
    answered.answer("decision", deal=True)
    stays.answer("decision", deal=False)

    counts = []
    for seat in (dealt, answered_before, answered, silent):
        ok(host.delete(f"/seats/{seat.number}"), 204)
        room = host.read()
        counts.append((room["seats"], room["prompt"]["answered"], room["prompt"]["expected"]))
    assert counts == [(4, 2, 4), (3, 2, 3), (2, 1, 2), (1, 1, 1)]
    offer = host.settle()["offers"][-1]
    assert (offer["deals"], offer["no_deals"], offer["silent"]) == (0, 1, 0)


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


def test_300_join_from_one_address_that_has_used_up_its_guesses_and_creations(start_app, database_url):
    http = start_app(database_url, creates_per_minute=1, api_key=SecretStr("the-api-key"))
    http.headers["X-API-Key"] = "the-api-key"
    host = Host(http, DICE, mode="apart")
    assert refusal(http.post(f"{DICE}/rooms")) == (429, "rate_limited")
    del http.headers["X-API-Key"]

    right = f"/v1/codes/{host.room['code']}"
    assert {http.get(right).status_code for _ in range(70)} == {200}
    assert [http.get("/v1/codes/AAAAAA").status_code for _ in range(61)] == [404] * 60 + [429]
    assert refusal(http.get(right)) == (429, "rate_limited")

    seats = [host.join(f"Student {number}") for number in range(300)]
    assert host.read()["seats"] == 300
    assert seats[-1].start_game().move("quit")["phase"] == "finished"


def test_of_30_racing_joins_with_one_name_however_it_is_typed_one_wins(two_nodes):
    host = Host(two_nodes[0].http, DEAL)
    spellings = ["Café crew", "CAFÉ CREW", " café  crew ", "Cafe\u0301 crew", "Café\u00a0crew"]
    answers = all_at_once(
        [partial(host.try_join, spellings[n % 5], via=two_nodes[n % 2].http) for n in range(30)]
    )
    assert Counter(answer.json().get("code", "ok") for answer in answers) == {"ok": 1, "name_taken": 29}
    assert host.standings("number") == [(1,)]


def test_racing_joins_never_overfill_a_room(two_nodes):
    host = Host(two_nodes[0].http, DEAL, max_seats=7)
    answers = all_at_once([partial(host.try_join, f"Seat {n}", via=two_nodes[n % 2].http) for n in range(20)])
    assert Counter(answer.json().get("code", "ok") for answer in answers) == {"ok": 7, "room_full": 13}
    assert host.standings("number") == [(number,) for number in range(1, 8)]


def test_codes_have_no_vowels_and_no_look_alikes(http):
    codes = [Host(http, DICE).room["code"] for _ in range(60)]
    assert [code for code in codes if not re.fullmatch("[BCDFGHJKMNPQRSTVWXZ2-9]{6}", code)] == []
    assert len(set(codes)) == 60


def check_ranks(host, seats):
    """Against ranks worked out from the seats' own scores. Returns those."""
    own = [seat.read() for seat in seats]
    scores = [seat["score"] for seat in own if seat["score"] is not None]
    expected = sorted(
        (
            (seat["number"], None if seat["score"] is None else 1 + sum(s > seat["score"] for s in scores))
            for seat in own
        ),
        key=lambda row: (row[1] or len(own) + 1, row[0]),
    )

    def ranks(rows):
        return [(row["number"], row["rank"]) for row in rows]

    assert sorted(ranks(own)) == sorted(expected)
    assert ranks(host.read()["leaders"]) == expected[:10]
    for offset in range(len(own) + 1):
        page = host.read("standings", offset=offset, limit=3)
        assert (ranks(page["items"]), page["total"]) == (expected[offset : offset + 3], len(own))
    return [rank for _, rank in expected]


def test_a_seats_rank_is_its_rows_on_every_page_as_seats_come_and_go(http):
    host = Host(http, DICE, seed="demo", balance=10)
    seats = [host.join(f"Seat {number}") for number in range(1, 11)]
    for seat in seats[:8]:
        seat.bet(5, 3 + seat.number % 2)  # The 4 wins.
    host.settle(client_seed="alice")
    assert check_ranks(host, seats) == [1] * 4 + [5] * 2 + [7] * 4

    seats += [host.join("Late"), host.join("Later")]
    assert check_ranks(host, seats) == [1] * 4 + [5] * 4 + [9] * 4

    ok(host.delete("/seats/1"), 204)
    ok(host.delete("/seats?after=11"), 204)
    seats = [*seats[1:11], host.join("Latest")]
    assert check_ranks(host, seats) == [1] * 3 + [4] * 4 + [8] * 4

    host.move("close")
    rematch = host.rematch()
    assert check_ranks(rematch, [Seat(rematch, seat.number, seat.token) for seat in seats]) == [1] * 11


def test_seats_with_no_score_have_no_rank_and_come_last_on_every_page(http):
    host = demo_room(http)
    seats = [host.join(f"Seat {number}") for number in range(1, 8)]
    host.move("offer")
    for seat in seats[1::2]:
        seat.answer("decision", deal=True)
    host.settle()
    assert check_ranks(host, [*seats, host.join("Late")]) == [1] * 3 + [None] * 5


def test_a_seats_rank_is_its_rows_on_every_page_when_playing_apart(http):
    host = Host(http, DICE, mode="apart", balance=10)
    seats = [host.join(f"Seat {number}") for number in range(1, 13)]
    for seat in seats[2:]:
        seat.start_game().move("bets", amount=1, number=1)  # Ten seats, and four possible scores.
    assert check_ranks(host, seats)[10:] == [None, None]
