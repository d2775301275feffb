"""Opening a room, checking its tokens, and retrying the host's moves."""

import re

from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, refusal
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
