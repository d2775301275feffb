from datetime import UTC, datetime, timedelta

from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, pointers, refusal
from tests.support.rooms import Host, demo_room, ok


def closes_at(room):
    return room["prompt"]["closes_at"]


def test_everyone_reads_the_same_time_until_it_is_changed_or_called_off(http):
    host = Host(http, DICE)
    assert closes_at(host.room) is None
    for seconds in (600, 1):
        sent = datetime.now(UTC) - timedelta(milliseconds=1)  # Times are cut to the millisecond.
        room = host.move("countdown", prompt=1, seconds=seconds)
        assert (
            sent <= datetime.fromisoformat(closes_at(room)) - timedelta(seconds=seconds) <= datetime.now(UTC)
        )
        assert host.read() == room
    assert (closes_at(host.move("countdown", prompt=1, seconds=None)), host.room["version"]) == (None, 3)
    assert host.move("countdown", prompt=1)["version"] == 3
    assert host.read("transcript")["events"] == []


def test_it_lasts_as_long_as_its_prompt(http):
    host = demo_room(http, banker="human")
    banker = {"token": host.banker_token}
    host.move("offer", amount=5, **banker)
    announced = closes_at(host.move("countdown", prompt=1, seconds=30))
    host.join("A").answer("decision", deal=False)
    assert closes_at(host.move("offer", amount=5, **banker)) == announced  # a double tap
    assert closes_at(host.move("offer", amount=6, **banker)) is None
    host.move("countdown", prompt=2, seconds=30)
    host.settle()
    host.open_round()
    assert closes_at(host.move("offer", amount=7, **banker)) is None

    host = Host(http, DICE)
    host.move("countdown", prompt=1, seconds=30)
    assert closes_at(host.settle()) is closes_at(host.read()) is None
    host.move("countdown", prompt=2, seconds=30)
    host.move("close")
    assert closes_at(host.rematch().room) is None


def test_an_answer_counts_after_the_time_has_passed(start_app, database_url):
    host = Host(start_app(database_url), DICE, seed="demo")
    sql(database_url, "UPDATE rooms SET closes_at = '2020-01-01T00:00:00.000Z'")
    host.join("Late").bet(5, 4)
    assert closes_at(host.read()) == "2020-01-01T00:00:00.000Z"
    assert host.settle(client_seed="alice")["leaders"][0]["score"] == 15


def test_only_the_host_counts_down_and_only_the_open_prompt(http):
    host = demo_room(http, banker="human")
    seat, fields = host.join("A"), {"prompt": 1, "seconds": 30}
    assert refusal(host.send("countdown", **fields)) == (409, "prompt_closed")
    before = host.move("offer", token=host.banker_token, amount=5)
    for token in (seat.token, host.banker_token):
        assert refusal(host.send("countdown", token=token, **fields)) == (403, "wrong_token")
    for seconds in (30, None):
        assert refusal(host.send("countdown", prompt=2, seconds=seconds)) == (409, "prompt_closed")
    for seconds in (0, 601, 1.5, True):
        assert pointers(host.send("countdown", prompt=1, seconds=seconds)) == ["/seconds"]
    assert pointers(host.send("countdown", seconds=30)) == ["/prompt"]
    assert host.read() == before
    host.move("close")
    assert refusal(host.send("countdown", **fields)) == (409, "room_finished")
    assert refusal(Host(http, DEAL, mode="apart").send("countdown", **fields)) == (409, "wrong_mode")


def test_a_retry_gets_the_time_of_its_first_answer(http):
    host = Host(http, DICE)
    moves = {"lock": {"locked": True}, "countdown": {"prompt": 1, "seconds": 30}}

    def send_all():
        return [
            ok(host.send(name, headers={"Idempotency-Key": name}, **body)) for name, body in moves.items()
        ]

    first = send_all()
    latest = host.move("countdown", prompt=1, seconds=600)
    assert (send_all(), host.read()) == (first, latest)


def test_with_no_key_it_is_not_bounded_by_the_keys_of_moves_with_no_event(start_app, database_url):
    host = Host(start_app(database_url), DICE)
    sql(database_url, "UPDATE rooms SET no_op_keys = 1000")
    keyed = host.send("countdown", prompt=1, seconds=30, headers={"Idempotency-Key": "more"})
    assert (refusal(keyed), host.read()) == ((409, "limit_reached"), host.room)
    assert closes_at(host.move("countdown", prompt=1, seconds=30))
