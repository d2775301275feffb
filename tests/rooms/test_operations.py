"""What an operator sees of rooms: purges, exports, metrics and the log."""

import csv
import json

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import inspect

from dealordice.errors import Unavailable
from dealordice.rooms import retention
from tests.support.commands import call
from tests.support.databases import connected, sql
from tests.support.playing import DEAL, DICE, Player, refusal
from tests.support.processes import eventually
from tests.support.quizzes import QUIZ, TIMES
from tests.support.rooms import Host, ok

LONG_AGO = "2001-01-01T00:00:00.000Z"
RELEASED_COLUMNS = (
    "id,game,title,player,created_at,updated_at,format,phase,outcome,currency,"
    "winnings,label,held_amount,verdict,round,rolls,starting_balance,balance,seeded"
)


@pytest.fixture
def http(start_app, database_url):
    return start_app(database_url)


def tables(url):
    """Whether each has any row."""
    with connected(url) as connection:
        names = set(inspect(connection).get_table_names()) - {"alembic_version", "pulses"}
        return {name: bool(connection.exec_driver_sql(f"SELECT 1 FROM {name}").all()) for name in names}


def is_empty(url):
    return not any(tables(url).values())


def fill_every_table(http, url):
    together, apart = Host(http, DICE, title="A party"), Host(http, DICE, mode="apart", title="A contest")
    together.join("Guest").bet(1, 1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("dealordice.rooms.seat_store.MOST_COUNTED", 0)  # Only a large room stores its ranks.
        together.settle(headers={"Idempotency-Key": "roll"})
    player = apart.join("Guest").start_game()
    player.move("bets", amount=1, number=1, headers={"Idempotency-Key": "bet"})
    together.join("Removed").bet(1, 1)
    together.delete(f"/seats?after={together.read()['seats'] - 1}")
    quiz = Host(http, QUIZ, questions=[TIMES], title="A quiz")
    assert [name for name, has_rows in tables(url).items() if not has_rows] == []
    return together, apart, quiz, player


def age_everything(url):
    for table in ("rooms", "games"):
        sql(url, f"UPDATE {table} SET created_at = '{LONG_AGO}', updated_at = '{LONG_AGO}'")


def purge(url):
    result = call("purge", "--older-than", 30, database_url=url)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_a_purge_leaves_no_row_of_an_old_room_in_any_table(http, database_url):
    fill_every_table(http, database_url)
    Player(http, DEAL)
    assert purge(database_url) == "Deleted 0 games.\n"
    age_everything(database_url)
    assert purge(database_url) == "Deleted 1 game and 3 rooms.\n"
    assert is_empty(database_url)


def test_retention_leaves_no_row_of_an_old_room_in_any_table(http, start_app, database_url):
    fill_every_table(http, database_url)
    age_everything(database_url)
    start_app(database_url, retention_days=30)
    eventually(lambda: is_empty(database_url))


def test_any_change_keeps_a_whole_room_with_its_old_games_and_reading_does_not(http, database_url):
    joined, answered, only_read = (Host(http, DICE) for _ in range(3))
    playing, closed = (Host(http, DICE, mode="apart") for _ in range(2))
    seat = answered.join("Answers")
    idle, keen = playing.join("Idle").start_game(), playing.join("Keen").start_game()
    straggler = closed.join("Straggler").start_game()
    closed.move("close")
    age_everything(database_url)

    joined.join("Joins")
    seat.bet(1, 1)
    keen.move("quit")
    straggler.move("quit")
    only_read.read()
    assert purge(database_url) == "Deleted 0 games and 1 room.\n"
    assert refusal(only_read.get()) == (404, "room_not_found")
    assert [host.read()["seats"] for host in (joined, answered, playing, closed)] == [1, 1, 2, 1]
    assert idle.read()["updated_at"] == LONG_AGO


def test_a_move_made_after_a_purge_has_chosen_a_room_saves_it(http, database_url, monkeypatch):
    host, room_pages = Host(http, DICE, mode="apart"), retention.room_pages
    player = host.join("Just in time").start_game()
    age_everything(database_url)

    async def moving_meanwhile(database):
        async for page in room_pages(database):
            player.move("quit")
            yield page

    monkeypatch.setattr(retention, "room_pages", moving_meanwhile)
    assert purge(database_url) == "Deleted 0 games.\n"
    assert host.standings("outcome") == [("quit",)]


def test_a_delete_that_is_cut_short_shows_nothing_and_is_finished_at_the_next_start(
    http, start_app, database_url, monkeypatch
):
    *hosts, player = fill_every_table(http, database_url)

    async def away(*_):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr("dealordice.engine.retention.erase", away)
        patch.setattr("dealordice.rooms.retention.erase", away)
        for host in hosts:
            ok(host.delete(), 204)
            by_code = http.get(f"/v1/codes/{host.room['code']}")
            for answer in (host.get(), host.get("transcript"), host.try_join("Late"), host.delete(), by_code):
                assert refusal(answer) == (404, "room_not_found")
    assert refusal(player.get()) == refusal(player.send("quit")) == (404, "game_not_found")
    assert sql(database_url, "SELECT title FROM rooms") == [(None,)] * 3
    assert sql(database_url, "SELECT title, player FROM games") == [(None, None)]
    assert sql(database_url, "SELECT name FROM seats") == []
    assert call("export", database_url=database_url).stdout.splitlines()[1:] == []

    start_app(database_url)
    eventually(lambda: is_empty(database_url))


def test_a_room_that_cannot_be_deleted_is_named_and_does_not_stop_a_purge(http, database_url):
    stuck = min(Host(http, DICE).room["id"] for _ in range(3))
    age_everything(database_url)
    sql(database_url, "CREATE TABLE pins (room_id TEXT REFERENCES rooms (id))")
    sql(database_url, f"INSERT INTO pins VALUES ('{stuck}')")
    result = call("purge", "--older-than", 30, database_url=database_url)
    assert (result.returncode, result.stdout) == (1, "Deleted 0 games and 2 rooms.\n")
    assert f"The room {stuck[:8]} was skipped" in result.stderr


def test_a_code_is_free_only_once_its_last_room_is_gone(http, database_url, monkeypatch):
    def code_given_when_drawing(*draws):
        monkeypatch.setattr("dealordice.rooms.codes.new_code", iter(draws).__next__)
        return Host(http, DEAL).room["code"]

    first = Host(http, DICE)
    code = first.move("close")["code"]
    rematch = first.rematch()
    ok(first.delete(), 204)
    assert ok(http.get(f"/v1/codes/{code}"))["path"] == rematch.path
    assert code_given_when_drawing(code, "BBBBBB") == "BBBBBB"

    rematch.move("close")
    sql(database_url, f"UPDATE rooms SET finished_at = '{LONG_AGO}' WHERE code = '{code}'")
    assert refusal(http.get(f"/v1/codes/{code}")) == (404, "room_not_found")
    assert code_given_when_drawing(code, "CCCCCC") == "CCCCCC"

    ok(rematch.delete(), 204)
    assert code_given_when_drawing(code) == code
    assert ok(http.get(f"/v1/codes/{code}"))["kind"] == "deal-or-no-deal"


def test_export_has_the_released_columns_and_then_the_room(http, database_url):
    together, apart, _, player = fill_every_table(http, database_url)
    lone = Player(http, DEAL, player="Alone")
    lines = call("export", database_url=database_url).stdout.splitlines()
    assert lines[0] == f"{RELEASED_COLUMNS},room,draws,late"
    assert {row["id"]: (row["player"], row["title"], row["room"]) for row in csv.DictReader(lines)} == {
        player.game["id"]: ("Guest", "A contest", apart.room["id"]),
        lone.game["id"]: ("Alone", "", ""),
    }
    hint = call("export", "--title", "a party", database_url=database_url).stderr
    assert f"{together.path}/standings?format=csv" in hint


def test_metrics_count_room_routes_by_their_patterns(server):
    def counts():
        families = text_string_to_metric_families(server.http.get("/metrics").text)
        samples = [s for family in families for s in family.samples if s.name == "dealordice_requests_total"]
        return {(s.labels["method"], s.labels["route"], s.labels["status"]): s.value for s in samples}

    before, host = counts(), Host(server.http, DICE)
    host.join("Counted").bet(1, 1)
    host.try_join("Counted")
    server.http.get(f"/v1/codes/{host.room['code']}")
    host.delete("/seats/1")
    assert {series for series, count in counts().items() if count == before.get(series, 0) + 1} == {
        ("GET", "/metrics", "200"),
        ("POST", f"{DICE}/rooms", "201"),
        ("POST", f"{DICE}/rooms/{{id}}/seats", "201"),
        ("POST", f"{DICE}/rooms/{{id}}/seats", "409"),
        ("POST", f"{DICE}/rooms/{{id}}/bets", "200"),
        ("GET", "/v1/codes/{code}", "200"),
        ("DELETE", f"{DICE}/rooms/{{id}}/seats/{{number}}", "204"),
    }


def test_the_log_names_a_room_by_a_short_id_and_holds_no_name_code_or_token(server):
    start = len(server.log())
    host = Host(server.http, DEAL, mode="apart", banker="human", title="Surprise party")
    seat = host.join("Quiet guest")
    host.try_join("Quiet guest")
    player = seat.start_game()
    player.move("pick", case=1)
    new_token = ok(host.send("seats/1/token"))["token"]
    seat.get()
    server.http.get(f"/v1/codes/{host.room['code']}")
    server.http.get(f"{DEAL}/rooms/{host.room['code']}?token={host.token}")

    log, id = server.log()[start:], host.room["id"]
    tokens = host.token, host.banker_token, seat.token, new_token
    hidden = id, player.game["id"], host.room["code"], "Quiet", "Surprise", *(token[:12] for token in tokens)
    assert [text for text in hidden if text in log] == []
    joins = [line for line in map(json.loads, log.splitlines()) if line["route"].endswith("/seats")]
    assert [(line["room"], line.get("game"), line.get("code")) for line in joins] == [
        (id[:8], None, None),
        (id[:8], None, "name_taken"),
    ]


def test_an_unfinished_rooms_age_counts_from_its_deadline(clock, start_app, database_url):
    http = start_app(database_url, retention_days=30)
    due, closed = (Host(http, DICE, mode="apart", ends_at=clock.after(90 * 86_400)) for _ in range(2))
    closed.move("close")
    clock.advance(60 * 86_400)
    assert purge(database_url) == "Deleted 0 games and 1 room.\n"
    assert (due.get().status_code, closed.get().status_code) == (200, 404)
