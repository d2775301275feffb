"""Rooms under requests that arrive at once, at two processes."""

import asyncio
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psycopg
import pytest

from dealordice.rooms import retention
from dealordice.storage.connect import open_database
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, all_at_once
from tests.support.processes import eventually
from tests.support.rooms import Host, ok

WAITING_FOR_A_LOCK = (
    "SELECT query FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
)


def race(nodes, calls):
    """Starts the calls in a mixed order, spread over the nodes. The answers are in the order given."""
    order = random.Random(len(calls)).sample(range(len(calls)), len(calls))
    answers = all_at_once([partial(calls[n], via=nodes[n % len(nodes)].http) for n in order])
    return [answers[order.index(n)] for n in range(len(calls))]


def code(answer):
    return "ok" if answer.is_success else answer.json()["code"]


def apart_room(http, seats):
    host = Host(http, DICE, mode="apart", balance=1000)
    return host, [host.join(f"Seat {number}").start_game() for number in range(1, seats + 1)]


def bets(players, each=1):
    return [partial(player.send, "bets", amount=1, number=1) for player in players for _ in range(each)]


def rows_left(url, host, players):
    games = ", ".join(f"'{player.game['id']}'" for player in players)
    return sql(
        url,
        f"SELECT id FROM rooms WHERE id = '{host.room['id']}' "
        f"UNION ALL SELECT id FROM games WHERE id IN ({games}) OR room_id = '{host.room['id']}'",
    )


def test_an_answer_racing_a_settle_is_acknowledged_and_counted_or_refused_and_not(two_nodes):
    host = Host(two_nodes[0].http, DICE, balance=1000, seed="demo")
    seats = [host.join(f"Seat {number}") for number in range(1, 21)]
    balances, split_prompts = {seat.number: 1000 for seat in seats}, 0
    for prompt in range(1, 100):
        stakes = [
            partial(seat.send, "bets", prompt=prompt, bets=[{"amount": seat.number, "number": 1}])
            for seat in seats
        ]
        *answers, settled = race(two_nodes, [*stakes, partial(host.send, "settle", prompt=prompt)])
        assert set(map(code, answers)) <= {"ok", "prompt_closed"}
        acknowledged = {answer.json()["number"] for answer in answers if answer.is_success}

        assert set(map(int, host.read("transcript")["events"][-1]["answers"])) == acknowledged
        for number in acknowledged:
            balances[number] += number * (ok(settled)["last_roll"]["dice"].count(1) or -1)
        assert dict(host.standings("number", "score")) == balances
        assert host.read()["prompt"] == {
            "number": prompt + 1,
            "answered": 0,
            "expected": 20,
            "closes_at": None,
            "settles": False,
        }

        split_prompts += 0 < len(acknowledged) < 20
        if split_prompts == 3:
            return
    pytest.fail("The settle too seldom fell among the answers.")


def test_racing_settles_of_one_prompt_roll_once(two_nodes):
    host = Host(two_nodes[0].http, DICE)
    answers = race(two_nodes, [partial(host.send, "settle", prompt=1)] * 20)
    assert Counter(map(code, answers)) == {"ok": 1, "prompt_closed": 19}
    assert host.read()["rolls"] == 1


@contextmanager
def stalling_at_the_receipt(url):
    """A keyed move writes its receipt last. Yields a test of whether one has got that far."""
    if url.startswith("postgres"):
        with psycopg.connect(url) as holder:
            holder.execute("LOCK TABLE room_receipts IN EXCLUSIVE MODE")
            yield lambda: any(
                "INSERT INTO room_receipts" in query for (query,) in sql(url, WAITING_FOR_A_LOCK)
            )
        return
    # The ballast overflows SQLite's cache, which puts the uncommitted pages on disk for all to see.
    sql(url, "CREATE TABLE ballast (bytes BLOB)")
    sql(
        url,
        """CREATE TRIGGER stall AFTER INSERT ON room_receipts BEGIN
            INSERT INTO ballast VALUES (zeroblob(40000000));
            SELECT count(*) FROM (WITH RECURSIVE forever(n) AS (SELECT 1 UNION ALL SELECT n FROM forever)
                SELECT n FROM forever);
        END""",
    )
    yield lambda: Path(f"{url.removeprefix('sqlite:///')}-wal").stat().st_size > 10_000_000
    sql(url, "DROP TRIGGER stall")


@pytest.mark.slow
def test_kill_9_inside_a_settle_leaves_none_of_it_and_the_retry_does_all(launch, start_app, database_url):
    survivor, victim = start_app(database_url), launch(database_url=database_url)
    host = Host(survivor, DICE, balance=100, seed="demo")
    seats = [host.join(f"Seat {number}") for number in range(1, 7)]
    for seat in seats:
        seat.bet(10, seat.number)
    settle = partial(host.send, "settle", prompt=1, client_seed="alice", headers={"Idempotency-Key": "roll"})
    before = host.read("transcript"), [seat.read() for seat in seats]

    victim.wait_until_ready()
    with ThreadPoolExecutor(1) as pool, stalling_at_the_receipt(database_url) as has_stalled:
        cut_short = pool.submit(settle, via=victim.http)
        try:
            eventually(has_stalled, seconds=20)
        finally:
            victim.kill()
    assert cut_short.exception()
    assert (host.read("transcript"), [seat.read() for seat in seats]) == before

    assert ok(settle())["last_roll"]["dice"] == [1, 4, 2]
    assert settle().headers["Idempotent-Replayed"] == "true"
    assert host.standings("number", "score") == [(1, 110), (2, 110), (4, 110), (3, 90), (5, 90), (6, 90)]


def test_moves_racing_removals_and_new_tokens_leave_scores_that_agree_with_the_games(two_nodes):
    host, players = apart_room(two_nodes[0].http, 9)
    changes = [
        partial(host.delete, "/seats/1"),
        partial(host.delete, "/seats?after=7"),
        partial(host.send, "seats/2/token"),
        partial(host.send, "seats/3/token"),
    ]
    answers = race(two_nodes, [*bets(players, each=4), *changes])
    assert [answer.status_code for answer in answers[36:]] == [204, 204, 200, 200]

    codes = {number: list(map(code, answers[number * 4 - 4 : number * 4])) for number in range(1, 10)}
    for numbers, refusals in (([1, 8, 9], {"game_not_found"}), ([2, 3], {"wrong_token"}), ([4, 5, 6, 7], ())):
        assert {each for number in numbers for each in codes[number]} <= {"ok", *refusals}
    games = {number: players[number - 1].read() for number in range(2, 8)}
    assert dict(host.standings("number", "score")) == {n: game["balance"] for n, game in games.items()}
    assert [game["version"] for game in games.values()] == [codes[n].count("ok") for n in games]
    assert [players[number - 1].get().status_code for number in (1, 8, 9)] == [404] * 3
    assert host.read()["featured_game"] in [player.path for player in players[1:7]]


def test_a_close_racing_moves_freezes_each_score_at_a_balance_that_its_game_had(two_nodes):
    host, players = apart_room(two_nodes[0].http, 8)
    *moves, closed = race(two_nodes, [*bets(players, each=4), partial(host.send, "close")])
    assert Counter(map(code, moves)) == {"ok": 32}
    assert host.read()["leaders"] == ok(closed)["leaders"]
    for seat in host.read("transcript")["seats"]:
        balances = [1000, *(event["balance"] for event in seat["transcript"]["events"])]
        assert (len(balances), seat["score"]) == (5, balances[seat["scored_version"]])


def test_deletes_racing_moves_joins_and_new_games_leave_nothing(two_nodes):
    host, players = apart_room(two_nodes[0].http, 8)
    starts = [partial(host.send, "games", token=host.join(f"Slow {n}").token) for n in range(4)]
    joins = [partial(host.try_join, f"Late {n}") for n in range(4)]
    removal = partial(host.delete, "/seats?after=4")
    *others, first, second = race(
        two_nodes, [*bets(players, each=3), *starts, *joins, removal, host.delete, host.delete]
    )
    assert {code(first), code(second)} == {"ok", "room_not_found"}
    assert set(map(code, others)) <= {"ok", "game_not_found", "room_not_found", "wrong_token"}
    assert rows_left(two_nodes[0].settings["database_url"], host, players) == []


def test_a_purge_racing_moves_takes_a_room_only_if_none_of_them_was_acknowledged(two_nodes, caplog):
    url = two_nodes[0].settings["database_url"]
    rooms = [apart_room(two_nodes[0].http, 2) for _ in range(8)]
    ids = ", ".join(f"'{host.room['id']}'" for host, _ in rooms)
    sql(url, f"UPDATE rooms SET updated_at = '2001-01-01T00:00:00.000Z' WHERE id IN ({ids})")

    async def purge():
        database = open_database(url)
        try:
            return await retention.purge(database, days=3650)
        finally:
            await database.close()

    def move_once_it_is_under_way(move, via):
        while len(sql(url, f"SELECT id FROM rooms WHERE id IN ({ids}) AND kind != 'deleted'")) == 8:
            assert not purging.done() or purging.result().rooms
        return move(via=via)

    moves = [partial(move_once_it_is_under_way, move) for _, players in rooms for move in bets(players)]
    with ThreadPoolExecutor(1) as pool:
        purging = pool.submit(asyncio.run, purge())
        answers = iter(race(two_nodes, moves))

    purged = 0
    for host, players in rooms:
        codes = {code(next(answers)) for _ in players}
        if codes == {"ok"}:
            scores = {player.path: player.read()["balance"] for player in players}
            assert dict(host.standings("game", "score")) == scores
        else:
            assert (codes, rows_left(url, host, players)) == ({"game_not_found"}, [])
            purged += 1
    assert purging.result().rooms == purged > 0
    assert "skipped" not in caplog.text


def test_racing_rematches_make_one_room(two_nodes):
    host = Host(two_nodes[0].http, DICE)
    host.join("Again")
    host.move("close")
    answers = race(two_nodes, [partial(host.send, "rematch")] * 20)
    assert Counter(answer.status_code for answer in answers) == {201: 1, 200: 19}
    assert {answer.headers["Location"] for answer in answers} == {host.read()["next"]}
    with_the_code = f"SELECT seats FROM rooms WHERE code = '{host.room['code']}'"
    assert sql(two_nodes[0].settings["database_url"], with_the_code) == [(1,), (1,)]


def test_a_seat_racing_itself_gets_one_seat_and_one_game(two_nodes):
    host, token = Host(two_nodes[0].http, DICE, mode="apart"), "a-token-that-the-phone-chose-for-itself"
    for call in (partial(host.try_join, "Eager", token=token), partial(host.send, "games", token=token)):
        answers = race(two_nodes, [call] * 10)
        assert Counter(answer.status_code for answer in answers) == {201: 1, 200: 9}
        assert len({answer.text for answer in answers}) == 1


@pytest.mark.parametrize("new_database", ["postgres"], indirect=True)
def test_moves_waiting_for_a_locked_room_hold_up_nobody_else(two_nodes):
    url, http = two_nodes[0].settings["database_url"], two_nodes[0].http
    host, players = apart_room(http, 24)  # A node has 8 connections.
    others = [Player(http, DICE, balance=1000), *apart_room(http, 1)[1]]
    with ThreadPoolExecutor(24) as pool, psycopg.connect(url) as holder:
        holder.execute("SELECT FROM rooms WHERE id = %s FOR UPDATE", [host.room["id"]])
        # A node that stalls in a removal, or in a group of moves, holds the games too.
        holder.execute("SELECT FROM games WHERE room_id = %s FOR UPDATE", [host.room["id"]])
        moves = [pool.submit(move, via=two_nodes[n % 2].http) for n, move in enumerate(bets(players))]
        eventually(lambda: all(move.running() for move in moves) and len(sql(url, WAITING_FOR_A_LOCK)) >= 2)
        for node in two_nodes:
            assert [code(move(via=node.http)) for move in bets(others)] == ["ok", "ok"]
            assert node.http.get("/readyz").status_code == node.http.get(host.path).status_code == 200
        assert len(sql(url, WAITING_FOR_A_LOCK)) == 2
        assert not any(move.done() for move in moves)
    balances = {number: ok(move.result())["balance"] for number, move in enumerate(moves, 1)}
    assert dict(host.standings("number", "score")) == balances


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
