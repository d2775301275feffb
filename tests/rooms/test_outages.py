"""A countdown that nobody could answer runs again. These use the real clock, with real processes."""

import time
from datetime import datetime

import psycopg
import pytest

from tests.support.databases import sql
from tests.support.playing import DICE
from tests.support.processes import eventually
from tests.support.rooms import Host

pytestmark = pytest.mark.slow


def counting_down(http, seconds):
    host = Host(http, DICE)
    host.join("Red")
    host.move("countdown", prompt=1, seconds=seconds, settle=True)
    return host


def test_a_pause_in_the_middle_runs_it_again_in_full_but_only_once(serve):
    server = serve()
    host = counting_down(server.http, 5)
    with server.frozen():
        time.sleep(3.5)
    later = counting_down(server.http, 1)
    room = host.next_change()
    left = datetime.fromisoformat(room["prompt"]["closes_at"]) - datetime.fromisoformat(room["updated_at"])
    assert (room["prompt"]["number"], round(left.total_seconds())) == (1, 5)
    assert later.next_change()["prompt"]["number"] == 2
    with server.frozen():
        time.sleep(3.5)
    assert host.next_change()["prompt"]["number"] == 2


def test_a_server_that_was_killed_and_is_back_just_after_the_end(serve):
    server = serve()
    host = counting_down(server.http, 4)
    server.kill()
    time.sleep(3.5)
    server.start()
    assert host.next_change()["prompt"]["number"] == 1


def test_a_database_that_was_away(start_app, postgres):
    host = counting_down(start_app(postgres.new_database()), 5)
    with postgres.frozen():
        time.sleep(3.5)
    assert host.next_change()["prompt"]["number"] == 1


def test_one_live_node_of_two_is_no_outage(serve, start_app, postgres):
    url = postgres.new_database()
    paused, http = serve(database_url=url), start_app(url)
    host = counting_down(http, 5)
    time.sleep(0.6)
    with paused.frozen():
        assert host.next_change()["prompt"]["number"] == 2


def test_rooms_that_wait_with_no_countdown_cause_no_writes(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    host = Host(start_app(url), DICE)
    host.move("autopilot", on=True)  # It waits for a first seat.
    time.sleep(1.2)
    assert sql(url, "SELECT * FROM pulses") == []
    host.join("Red")
    assert len(eventually(lambda: sql(url, "SELECT * FROM pulses"), 10)) == 1


def test_the_clock_passes_over_locked_rooms_and_comes_back_to_them(start_app, postgres, clock):
    http = start_app(url := postgres.new_database())
    *locked, free = [counting_down(http, 5) for _ in range(10)]
    with psycopg.connect(url) as holder:
        holder.execute("SELECT FROM rooms WHERE id <> %s FOR UPDATE", [free.room["id"]])
        assert free.at(clock, clock.after(5))["prompt"]["number"] == 2
        assert sql(url, "SELECT count(*) FROM pg_locks WHERE NOT granted") == [(0,)]
    assert [host.next_change()["prompt"]["number"] for host in locked] == [2] * 9
