import csv
import io
import re
from functools import partial

import pytest
from pydantic import SecretStr

from dealordice.engine import clock
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, pointers, refusal
from tests.support.rooms import Host, Seat, bearer, demo_room, ok


def key(text):
    return {"Idempotency-Key": text}


def test_a_new_room_shows_its_token_once(http):
    host = Host(http, DICE, title="Casino night")
    assert host.read() == host.room
    assert re.fullmatch("[BCDFGHJKMNPQRSTVWXZ2-9]{6}", host.room["code"])
    shown = ("kind", "mode", "locked", "seats", "max_seats", "leaders", "next", "featured_game")
    assert [host.room[name] for name in shown] == ["chuck-a-luck", "together", False, 0, 1000, [], None, None]
    assert http.get(host.path, headers={"If-None-Match": '"0"'}).status_code == 304
    host.join("A")
    assert http.get(host.path, headers={"If-None-Match": '"0"'}).headers["ETag"] == '"1"'
    assert host.move("lock", locked=True, headers={"If-Match": '"0"'})["locked"] is True
    for path in (f"{DEAL}/rooms/{host.room['id']}", f"{DICE}/rooms/undefined", f"{DICE}/rooms/%00"):
        assert refusal(http.get(path)) == refusal(http.post(f"{path}/close")) == (404, "room_not_found")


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


def test_a_new_token_replaces_the_old_and_shows_the_host_no_answer(http):
    host = Host(http, DICE)
    seat = host.join("Lost")
    seat.bet(5, 1)
    found = Seat(host, 1, ok(host.send("seats/1/token"))["token"])
    assert refusal(seat.get()) == (403, "wrong_token")
    assert (found.read()["answer"], host.read()["prompt"]["answered"]) == (None, 0)
    assert host.settle()["leaders"][0]["score"] == 10
    assert refusal(host.send("seats/2/token")) == (404, "seat_not_found")


def test_a_token_can_be_checked_without_a_move(http):
    def role(path, token):
        return http.get(f"{path}/role", headers=bearer(token))

    host, dice = Host(http, DEAL, mode="apart", banker="human"), Host(http, DICE)
    seat, replaced, removed = (host.join(name) for name in "ABC")
    game = seat.start_game()
    ok(host.send("seats/2/token"))
    ok(host.delete("/seats/3"), 204)
    before = host.read()
    for path, token, name in (
        (host.path, host.token, "host"),
        (host.path, host.banker_token, "banker"),
        (host.path, seat.token, "seat"),
        (game.path, seat.token, "player"),
        (game.path, host.banker_token, "banker"),
        (dice.path, dice.token, "host"),
        (dice.path, dice.join("A").token, "seat"),
    ):
        answer = role(path, token)
        assert (ok(answer), answer.headers["Cache-Control"]) == ({"role": name}, "no-store")
        assert refusal(role(path, token[:-1])) == (403, "wrong_token")
    for token in (replaced.token, removed.token, dice.token):
        assert refusal(role(host.path, token)) == (403, "wrong_token")
    assert refusal(host.get("role")) == (401, "token_required")
    assert refusal(role(f"{DEAL}/rooms/{dice.room['id']}", dice.token)) == (404, "room_not_found")
    assert host.read() == before


def test_a_retry_gets_the_first_answer_without_the_names_since_removed(http):
    host = demo_room(http)
    dealer, _ = host.join("Dealer"), host.join("Prankster")
    first = [host.move("offer", headers=key("offer"))]
    dealer.answer("decision", deal=True)
    first.append(host.move("settle", prompt=1, headers=key("settle")))
    host.open_round()
    host.move("offer")
    host.settle()
    host.move("close")
    again = [host.send("offer", headers=key("offer")), host.send("settle", prompt=1, headers=key("settle"))]
    assert [answer.json() for answer in again] == first
    assert again[0].headers["Idempotent-Replayed"] == "true"
    assert refusal(host.send("settle", prompt=2, headers=key("settle"))) == (422, "idempotency_key_reused")

    assert [host.delete("/seats/2", headers=key("remove")).status_code for _ in range(2)] == [204, 204]
    assert "Prankster" not in host.send("offer", headers=key("offer")).text


def test_a_rematch_keeps_the_seats_and_then_goes_its_own_way(http):
    host = Host(http, DICE, seed="demo", table="casino", title="Heat 1", max_seats=5, roll_limit=7)
    host.join("Gone")
    seat = host.join("Stays")
    ok(host.delete("/seats/1"), 204)
    seat.bet(10, 6)
    host.settle(client_seed="alice")
    assert refusal(host.send("rematch")) == (409, "wrong_phase")
    host.move("lock", locked=True)
    host.move("close")

    second = host.rematch(title="Heat 2")
    same = ("code", "locked", "max_seats", "table", "roll_limit", "seats", "mode")
    assert [second.room[name] for name in same] == [host.room[name] for name in same]
    assert (second.room["title"], second.room["fairness"]["seeded"]) == ("Heat 2", False)
    assert second.room["prompt"] == {
        "number": 1,
        "answered": 0,
        "expected": 1,
        "closes_at": None,
        "settles": False,
    }
    assert host.read()["next"] == second.path == http.get(f"/v1/codes/{host.room['code']}").json()["path"]
    assert ok(host.send("rematch")) == second.room

    assert [Seat(second, 2, seat.token).bet(1, 1)[name] for name in ("number", "score", "rank")] == [2, 10, 1]
    assert second.join("New", headers=bearer(host.token)).number == 3
    ok(second.delete("/seats/2"), 204)
    assert seat.read()["outcome"] == "broke"
    ok(second.delete(), 204)
    assert host.rematch().room["title"] == "Heat 1"


def test_a_code_is_read_as_people_type_it_until_a_day_after_the_finish(start_app, database_url):
    http = start_app(database_url)
    host = Host(http, DEAL)
    code = host.room["code"]
    found = {"kind": "deal-or-no-deal", "id": host.room["id"], "path": host.path}
    for typed in (code.lower(), f" {code[:3]}-{code[3:]} ", f"{code[:3]} \u2013 {code[3:]}"):
        assert ok(http.get(f"/v1/codes/{typed}")) == found
    host.move("close")
    assert ok(http.get(f"/v1/codes/{code}")) == found
    sql(database_url, "UPDATE rooms SET finished_at = '2020-01-01T00:00:00.000Z'")
    for typed in (code, "AEIOU1", "%00"):
        assert refusal(http.get(f"/v1/codes/{typed}")) == (404, "room_not_found")


def test_a_code_that_is_in_use_is_not_given_again(http, monkeypatch):
    taken = Host(http, DICE).room["code"]
    monkeypatch.setattr("dealordice.rooms.codes.new_code", iter([taken, "BBBBBB"]).__next__)
    assert Host(http, DEAL).room["code"] == "BBBBBB"


def test_the_standings_come_in_pages_or_whole_as_csv(http):
    host = Host(http, DICE)
    for name in ("=Zoë", *"BCDEFGHIJKL"):
        host.join(name)
    page = host.read("standings", offset=10, limit=1)
    assert (page["total"], [row["name"] for row in page["items"]], len(host.read()["leaders"])) == (
        12,
        ["K"],
        10,
    )
    assert host.read("standings", offset=99) == {"items": [], "total": 12}
    text = host.get("standings", format="csv", limit=1).text
    assert list(csv.reader(io.StringIO(text)))[:2] == [
        [
            "number",
            "name",
            "rank",
            "score",
            "label",
            "outcome",
            "game",
            "currency",
            "room_id",
            "room_title",
            "took_part",
            "chips_added",
        ],
        ["1", "'=Zoë", "1", "10", "", "", "", "USD", host.room["id"], "", "false", "0"],
    ]
    assert len(text.splitlines()) == 13
    assert host.get("standings.csv", format="excel").content == b"\xef\xbb\xbf" + text.encode()


def test_opening_a_room_needs_the_key_and_counts_but_joining_and_playing_do_not(start_app):
    http = start_app(api_key=SecretStr("key"), creates_per_minute=2, root_path="/games")
    assert refusal(http.post(f"{DICE}/rooms"), "/games") == (401, "api_key_required")
    created = http.post(f"{DICE}/rooms", json={"mode": "apart"}, headers={"X-API-Key": "key"})
    host = Host.resume(http, created.headers["Location"], created.json()["token"])
    players = [host.join(name).start_game() for name in "ABC"]
    room = host.move("close")
    assert refusal(host.send("rematch"), "/games") == (401, "api_key_required")
    http.headers["X-API-Key"] = "key"
    host.rematch()
    assert host.send("rematch").status_code == 200
    assert refusal(http.post(f"{DICE}/rooms"), "/games") == (429, "rate_limited")

    found = http.get(f"/v1/codes/{room['code']}").json()
    paths = [
        host.path,
        players[0].game["room"],
        room["featured_game"],
        room["leaders"][0]["game"],
        found["path"],
    ]
    assert all(path.startswith(f"/games{DICE}/") for path in [*paths, host.read()["next"]])


def test_joins_new_tokens_and_idle_keys_are_bounded(start_app, database_url):
    host = Host(start_app(database_url), DICE)
    sql(database_url, "UPDATE rooms SET tokens_issued = 49999, idle_keys = 999")
    seat = host.join("Last")
    host.move("lock", locked=False, headers=key("last"))
    for answer in (
        host.try_join("More"),
        host.send("seats/1/token"),
        host.send("lock", locked=True, headers=key("more")),
    ):
        assert refusal(answer) == (409, "limit_reached")
    seat.bet(1, 1)
    assert host.settle(headers=key("a real move"))["locked"] is False


def test_a_removal_with_through_spares_those_who_joined_later(http):
    host = Host(http, DICE)
    for name in "ABCDE":
        host.join(name)
    assert pointers(host.delete("/seats?after=3&through=3")) == ["/through"]
    for _ in range(2):  # A range may be empty.
        ok(host.delete("/seats?after=1&through=3"), 204)
    assert host.standings("name") == [("A",), ("D",), ("E",)]


def test_a_new_token_says_whether_it_voided_an_answer(http):
    host = Host(http, DICE)
    host.join("Red").bet(1, 1)
    assert [ok(host.send("seats/1/token"))["answer_voided"] for _ in range(2)] == [True, False]


def test_a_rematch_counts_as_a_creation_for_each_100_seats(start_app):
    host = Host(start_app(creates_per_minute=4), DICE)
    for number in range(101):
        host.join(str(number))
    host.move("close")
    second = host.rematch()
    second.move("close")
    assert refusal(second.send("rematch")) == (429, "rate_limited")
    Host(host.http, DICE)  # One of the four is left.


def test_a_code_finds_the_newest_room_whatever_the_clock_said(http, monkeypatch):
    first = Host(http, DICE)
    first.move("close")
    monkeypatch.setattr(clock, "now", partial(clock.days_ago, 1 / 24))
    second = first.rematch()
    assert ok(http.get(f"/v1/codes/{first.room['code']}"))["path"] == second.path
    second.move("close")
    second.rematch()
    ok(second.delete(), 204)
    again = first.rematch()
    assert ok(http.get(f"/v1/codes/{first.room['code']}"))["path"] == again.path


def test_once_everyone_has_dealt_the_room_asks_nothing(http):
    host = Host(http, DEAL, prizes=[10, 10, 10, 10], rounds=[1, 1], swap=True)
    seat = host.join("Red")
    host.move("pick", case=1)
    host.open_round()
    assert host.move("offer")["message"] == "The banker offers $10. Deal or no deal?"
    seat.answer("decision", deal=True)
    host.settle()
    host.open_round()
    assert host.move("offer")["message"] == "Everyone has dealt. The banker would have offered $10."
    assert host.settle()["message"] == "Everyone has dealt. The last two cases are the room's, 1, and 4."
