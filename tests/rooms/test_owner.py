"""The owner's token: the list of rooms, and a way back into any of them."""

import pytest
from pydantic import SecretStr

from tests.support.commands import complaint
from tests.support.playing import DEAL, DICE, Player, pointers, refusal, watching
from tests.support.rooms import Host, bearer, ok

OWNER = "the-owners-token-0123456789abcdefgh"
WRONG = (403, "wrong_token")


@pytest.fixture
def owned(start_app, database_url):
    return lambda **settings: start_app(database_url, owner_token=SecretStr(OWNER), **settings)


def listing(http, **query):
    return ok(http.get("/v1/rooms", params=query, headers=bearer(OWNER)))


def pages(http, **query):
    """The titles on each."""
    page = listing(http, **query)
    titles = [room["title"] for room in page["items"]]
    return [titles, *(pages(http, **query | {"after": page["next_after"]}) if page["next_after"] else [])]


def test_the_list_has_every_room_newest_first_in_pages(owned, clock):
    http, hosts = owned(), []
    for day, root in enumerate([DEAL, DICE, DEAL, DICE], 1):
        clock.set(f"2031-03-0{day}T10:00:00Z")
        hosts.append(Host(http, root, title=f"Day {day}"))
    hosts[3].join("Red")
    hosts[3].move("close")
    assert listing(http, limit=1)["items"] == [
        {
            "path": hosts[3].path,
            "kind": "chuck-a-luck",
            "mode": "together",
            "title": "Day 4",
            "code": hosts[3].room["code"],
            "seats": 1,
            "created_at": "2031-03-04T10:00:00.000Z",
            "finished_at": "2031-03-04T10:00:00.000Z",
        }
    ]
    assert pages(http, limit=2) == [["Day 4", "Day 3"], ["Day 2", "Day 1"]]

    after = listing(http, limit=2)["next_after"]
    ok(hosts[2].delete(token=OWNER), 204)
    assert pages(http, after=after) == [["Day 2", "Day 1"]]
    assert pages(http) == [["Day 4", "Day 2", "Day 1"]]
    assert pointers(http.get("/v1/rooms?after=3", headers=bearer(OWNER))) == ["/after"]


def test_rooms_made_in_one_instant_are_each_listed_once(owned, clock):
    http = owned()
    for title in "ABCDE":
        Host(http, DICE, title=title)
    assert sorted(title for page in pages(http, limit=2) for title in page) == list("ABCDE")


def test_a_search_finds_names_titles_and_codes_a_few_rooms_at_a_time(owned, clock, monkeypatch):
    monkeypatch.setattr("dealordice.rooms.directory.MAX_SEARCHED", 2)
    http, hosts = owned(), []
    for day, title in enumerate(["FÊTE 100%", "Maths", None, "Blue night", "Science"], 1):
        clock.set(f"2031-03-0{day}T10:00:00Z")
        hosts.append(Host(http, DICE, title=title))
    hosts[1].join("Blue Team")
    hosts[4].join("blue")
    assert pages(http, name=" BLUEteam") == [[], ["Maths"], []]
    assert pages(http, name="Blue") == [["Science"], [], []]
    assert pages(http, search="Blue", limit=1) == [["Science"], ["Blue night"], []]
    assert pages(http, search="fête") == pages(http, search="%") == [[], [], ["FÊTE 100%"]]
    assert pages(http, search=hosts[1].room["code"].lower()) == [[], ["Maths"], []]


def test_only_the_owner_lists_rooms_or_replaces_a_hosts_token(owned, http):
    for server, token in ((owned(), None), (http, OWNER)):  # The second server has no owner.
        host = Host(server, DICE)
        for method, path in (("GET", "/v1/rooms"), ("POST", f"{host.path}/token")):
            assert refusal(server.request(method, path)) == (401, "token_required")
            assert refusal(server.request(method, path, headers=bearer(token or host.token))) == WRONG
        assert refusal(host.send("close", token=token or OWNER[:-1])) == WRONG


def test_the_owner_is_the_host_and_nobody_else(owned):
    http = owned()
    host = Host(http, DEAL, banker="human", private=True, locked=True)
    host.join("Red", headers=bearer(OWNER))
    assert ok(http.get(f"{host.path}/role", headers=bearer(OWNER))) == {"role": "host"}
    assert ok(http.get(host.path, headers=bearer(OWNER)))["leaders"][0]["name"] == "Red"
    assert {case["amount"] for case in host.move("pick", case=1, token=OWNER)["cases"]} == {None}
    host.open_round()
    assert refusal(host.send("offer", amount=5, token=OWNER)) == WRONG
    assert refusal(http.get(f"{host.path}/seat", headers=bearer(OWNER))) == WRONG
    assert pointers(host.try_join("Blue", token=OWNER)) == ["/token"]

    player = Player(http, DEAL)
    assert refusal(player.send("pick", case=1, token=OWNER)) == WRONG
    ok(player.delete(OWNER), 204)
    assert player.get().status_code == 404


def test_no_key_or_limit_keeps_the_owner_out(owned):
    http = owned(api_key=SecretStr("key"), creates_per_minute=1, max_autopilots=0)
    guest = {"X-API-Key": "key", **bearer("anything")}
    assert refusal(http.post(f"{DICE}/rooms", headers=bearer("anything"))) == (401, "api_key_required")
    made = http.post(f"{DICE}/rooms", headers=guest)
    host = Host.resume(http, made.headers["Location"], made.json()["token"])
    assert refusal(http.post(f"{DICE}/rooms", headers=guest)) == (429, "rate_limited")
    ok(http.post(f"{DICE}/rooms", headers=bearer(OWNER)), 201)
    assert refusal(host.send("autopilot", on=True)) == (503, "unavailable")
    host.move("autopilot", on=True, token=OWNER)
    host.move("close")
    host.rematch(token=OWNER)


def test_a_new_token_replaces_the_hosts_in_that_room(owned):
    first = Host(owned(), DICE, private=True)
    first.join("Red")
    first.move("close")
    host, retry = first.rematch(), {"locked": True, "headers": {"Idempotency-Key": "k"}}
    locked = host.move("lock", **retry)
    token = ok(host.send("token", token=OWNER))["token"]
    assert refusal(host.send("close")) == refusal(host.send("lock", **retry)) == WRONG
    assert ok(first.send("rematch"))["leaders"] == []  # The old token learns no names by way of its own room.
    assert host.move("lock", token=token, **retry) == locked
    host.move("close", token=token)


@pytest.mark.slow
def test_a_new_token_ends_the_old_hosts_stream_on_another_node(shared_server):
    one, other = (shared_server(name, owner_token=OWNER).http for name in ("owned", "owned too"))
    host = Host(one, DICE, private=True)
    with (
        watching(other, host.path, token=host.token) as old,
        watching(other, host.path, token=OWNER) as owners,
    ):
        next(old), next(owners)
        host.send("token", token=OWNER)
        host.join("Red")
        assert list(old) == []
        assert next(room for *_, room in owners if room["seats"])["leaders"][0]["name"] == "Red"


def test_a_short_token_is_refused_and_not_shown():
    line = complaint("serve", owner_token="hunter2")
    assert "DEALORDICE_OWNER_TOKEN is not valid: give at least 32" in line
    assert "hunter2" not in line
