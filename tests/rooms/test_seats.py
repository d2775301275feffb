"""Joining, names, removals and new tokens."""

import pytest
from pydantic import SecretStr

from tests.support.playing import DICE, pointers, refusal
from tests.support.rooms import Host, Seat, bearer, demo_room, ok


@pytest.mark.parametrize(
    "twin", ["zoë  LI", "ZoëLi", "Zoe\u0308 Li", "\uff3aoë\u00a0Li", "Zo\u200bë Li\ufe0f"], ids=ascii
)
def test_names_are_one_whatever_their_case_spacing_or_form(http, twin):
    host = Host(http, DICE)
    assert host.join("  Zoë Li\n").read()["name"] == "Zoë Li"
    assert refusal(host.try_join(twin)) == (409, "name_taken")
    host.join("Zoe Li")


def test_a_name_has_1_to_40_visible_characters(http):
    host = Host(http, DICE)
    for name in (
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u0301",
        "x" * 41,
        "a\u202eb",
        "a\tb",
        5,
        None,
        "a" + "\u0301" * 100,
    ):
        assert pointers(host.try_join(name)) == ["/name"], ascii(name)
    for name in ("x" * 40, "e\u0301" * 40, "👩\u200d🔬", "<img src=x>", "क्षि"):
        assert host.join(name).read()["name"] == name


def test_a_join_whose_answer_was_lost_can_be_sent_again(http):
    host, token = Host(http, DICE, max_seats=1), "a-token-of-the-phones-own-making"
    first = ok(host.try_join("Mine", token=token), 201)
    assert (first["token"], refusal(host.try_join("Other"))) == (token, (409, "room_full"))
    host.move("lock", locked=True)
    assert ok(host.try_join("Another name", token=token)) == {**first, "version": 2}
    for bad in ("short", "x" * 129, "a b" * 20):
        assert pointers(host.try_join("Other", token=bad)) == ["/token"]


def test_a_retried_join_does_not_undo_a_removal_or_a_new_token(http):
    host, tokens = Host(http, DICE), ["a" * 32, "b" * 32, "c" * 32]
    for token in tokens:
        host.join(token[0], token=token)
    ok(host.send("seats/1/token"))
    ok(host.delete("/seats/2"), 204)
    ok(host.delete("/seats?after=0"), 204)
    for token in tokens:
        assert refusal(host.try_join("Back", token=token)) == (403, "wrong_token")
    assert pointers(host.try_join("Host", token=host.token)) == ["/token"]
    assert pointers(host.get("transcript", format="csv")) == ["/format"]


def test_only_the_host_adds_seats_to_a_locked_room(http):
    host = Host(http, DICE, locked=True)
    seat = host.join("Invited", headers=bearer(host.token))
    for headers in ({}, bearer(seat.token)):
        assert refusal(host.try_join("Stranger", headers=headers)) == (409, "room_locked")
    host.move("lock", locked=False)
    host.join("Stranger")


def test_removing_seats_corrects_the_counts_and_never_reuses_a_number(http):
    host = Host(http, DICE)
    seats = [host.join(name) for name in "ABCDE"]
    for seat in seats[1:4]:
        seat.bet(1, 1)
    ok(host.delete("/seats/2"), 204)
    assert refusal(host.delete("/seats/2")) == (404, "seat_not_found")
    assert pointers(host.delete("/seats")) == ["/after"]
    assert pointers(host.delete("/seats/first")) == ["/number"]
    for _ in range(2):
        ok(host.delete("/seats?after=3"), 204)
    assert host.read()["prompt"] == {
        "number": 1,
        "answered": 1,
        "expected": 2,
        "closes_at": None,
        "settles": False,
    }
    assert refusal(seats[1].get()) == (403, "wrong_token")
    assert host.join("B").number == 6


def test_a_removal_with_through_spares_those_who_joined_later(http):
    host = Host(http, DICE)
    for name in "ABCDE":
        host.join(name)
    assert pointers(host.delete("/seats?after=3&through=3")) == ["/through"]
    for _ in range(2):  # A range may be empty.
        ok(host.delete("/seats?after=1&through=3"), 204)
    assert host.standings("name") == [("A",), ("D",), ("E",)]


def test_a_new_token_replaces_the_old_and_shows_the_host_no_answer(http):
    host = Host(http, DICE)
    seat = host.join("Lost")
    seat.bet(5, 1)
    found = Seat(host, 1, ok(host.send("seats/1/token"))["token"])
    assert refusal(seat.get()) == (403, "wrong_token")
    assert (found.read()["answer"], host.read()["prompt"]["answered"]) == (None, 0)
    assert host.settle()["leaders"][0]["score"] == 10
    assert refusal(host.send("seats/2/token")) == (404, "seat_not_found")


def test_a_new_token_says_whether_it_voided_an_answer(http):
    host = Host(http, DICE)
    host.join("Red").bet(1, 1)
    assert [ok(host.send("seats/1/token"))["answer_voided"] for _ in range(2)] == [True, False]


@pytest.mark.parametrize("removal", ["/seats/2", "/seats?after=1"])
def test_a_removed_player_may_return_with_the_same_name_to_a_new_seat(http, removal):
    host = Host(http, DICE, mode="apart", max_seats=2)
    host.join("Stays")
    old_game = host.join("Returns", token="a-token-that-the-phone-chose-for-itself").start_game()
    ok(host.delete(removal), 204)
    seat = host.join("Returns")
    assert seat.number == 3
    assert seat.start_game().path != old_game.path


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


@pytest.mark.slow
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
