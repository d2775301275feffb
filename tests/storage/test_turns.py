"""On PostgreSQL, units with one key take turns, and share transactions."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from dealordice.errors import Unavailable
from tests.support.databases import sql
from tests.support.playing import DICE, Player
from tests.support.processes import eventually
from tests.support.units import adding, query, run, stored_ids

WAITING_FOR_A_LOCK = (
    "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
)


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def together(url, units):
    return run(
        url,
        lambda database: asyncio.gather(
            *(database.write(unit, "key") for unit in units), return_exceptions=True
        ),
    )


def refusing(records):
    records.game("a", lock=True)
    raise LookupError


def half_done(records):
    adding("half")(records)
    raise LookupError


def test_fifty_moves_on_a_locked_game_take_one_thread_and_hold_up_nobody_else(start_app, url):
    http = start_app(url)
    stuck, other = Player(http, DICE, balance=1000), Player(http, DICE)
    with ThreadPoolExecutor(50) as pool, psycopg.connect(url) as holder:
        holder.execute("SELECT FROM games WHERE id = %s FOR UPDATE", [stuck.game["id"]])
        moves = [pool.submit(stuck.send, "bets", amount=1, number=1) for _ in range(50)]
        eventually(lambda: all(move.running() for move in moves) and sql(url, WAITING_FOR_A_LOCK) != [(0,)])
        assert other.move("quit")["version"] == 1
        assert http.get("/readyz").status_code == 200
        assert sql(url, WAITING_FOR_A_LOCK) == [(1,)]
        assert not any(move.done() for move in moves)
    assert sorted(move.result().json()["version"] for move in moves) == list(range(1, 51))


def test_they_run_in_order_in_groups_of_at_most_64(url):
    order = []

    def noting(number):
        return lambda records: order.append(number) or query("SELECT txid_current()")(records)[0][0]

    transactions = together(url, map(noting, range(150)))
    assert order == list(range(150))
    assert [transactions.count(each) for each in sorted(set(transactions))] == [64, 64, 22]


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        (refusing, LookupError),
        (half_done, LookupError),
        (adding("a"), RuntimeError),
        (query("SELECT 1/0"), RuntimeError),
    ],
)
def test_a_failing_unit_leaves_nothing_and_the_rest_still_share_a_commit(url, failing, error):
    transaction = query("SELECT txid_current()")
    first, *middle, last = together(
        url, [transaction, adding("a"), failing, failing, adding("b"), transaction]
    )
    assert [type(result) for result in middle] == [type(None), error, error, type(None)]
    assert first == last
    assert stored_ids(url) == ["a", "b"]


@pytest.mark.parametrize("units", [[adding("a")], [adding("a"), refusing, adding("b")]])
def test_no_savepoint_is_made_when_there_is_nothing_to_undo(url, units):
    def writer_is_the_transaction_itself(records):
        units[0](records)
        return query("SELECT xmin = pg_current_xact_id()::xid FROM games")(records)

    assert together(url, [writer_is_the_transaction_itself, *units[1:]])[0] == [(True,)]


def test_when_the_commit_fails_nobody_has_been_told_anything_else(url):
    def losing_the_connection(records):
        [(process,)] = query("SELECT pg_backend_pid()")(records)
        sql(url, f"SELECT pg_terminate_backend({process}, 5000)")

    results = together(url, [adding("a"), refusing, losing_the_connection])
    assert [type(result) for result in results] == [Unavailable] * 3
    assert stored_ids(url) == []


def test_a_turn_outlasts_a_caller_who_gives_up_and_one_who_gave_up_gets_none(url):
    started, finish, order = threading.Event(), threading.Event(), []

    def slow(records):
        started.set()
        finish.wait(30)
        order.append("slow")

    async def work(database):
        first = asyncio.create_task(database.write(slow, "key"))
        await asyncio.to_thread(started.wait, 30)
        first.cancel()
        gone, kept = (
            asyncio.create_task(database.write(lambda records, name=name: order.append(name), "key"))
            for name in ("gone", "kept")
        )
        await database.write(lambda records: order.append("other"), "another key")
        gone.cancel()
        finish.set()
        await kept

    run(url, work)
    assert order == ["other", "slow", "kept"]
