"""The API key, the limit on creations, and a room's own bounds."""

from pydantic import SecretStr

from tests.support.databases import sql
from tests.support.playing import DICE, refusal
from tests.support.rooms import Host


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


def test_a_rematch_counts_as_a_creation_for_each_100_seats(start_app):
    host = Host(start_app(creates_per_minute=4), DICE)
    for number in range(101):
        host.join(str(number))
    host.move("close")
    second = host.rematch()
    second.move("close")
    assert refusal(second.send("rematch")) == (429, "rate_limited")
    Host(host.http, DICE)  # One of the four is left.


def test_joins_new_tokens_and_no_op_keys_are_bounded(start_app, database_url):
    host = Host(start_app(database_url), DICE)
    sql(database_url, "UPDATE rooms SET tokens_issued = 49999, no_op_keys = 999")
    seat = host.join("Last")
    host.move("lock", locked=False, headers={"Idempotency-Key": "last"})
    for answer in (
        host.try_join("More"),
        host.send("seats/1/token"),
        host.send("lock", locked=True, headers={"Idempotency-Key": "more"}),
    ):
        assert refusal(answer) == (409, "limit_reached")
    seat.bet(1, 1)
    assert host.settle(headers={"Idempotency-Key": "a real move"})["locked"] is False
