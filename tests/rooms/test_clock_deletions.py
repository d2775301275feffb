"""Rooms that are deleted, purged or swept while their clocks run."""

import logging

import pytest

from dealordice.errors import Unavailable
from tests.rooms.test_operations import age_everything, is_empty, purge
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host, ok


@pytest.fixture
def http(clock, start_app, database_url):
    return start_app(database_url, max_autopilots=2)


@pytest.fixture
def running(http, clock):
    """Every autopilot's place is taken, and each room is so nearly due that the clock keeps trying it."""
    hosts = [Host(http, DEAL), Host(http, DICE), Host(http, DICE)]
    for host in hosts:
        host.join("Red")
    for host in hosts[:2]:
        host.move("autopilot", on=True, answer_seconds=1, step_seconds=1)
    hosts[2].move("countdown", prompt=1, seconds=1, settle=True)
    hosts.append(Host(http, DICE, mode="apart", ends_at=clock.after(1)))
    hosts[3].join("Red").start_game()
    assert refusal(hosts[2].send("autopilot", on=True)) == (503, "unavailable")
    clock.advance(0.99)
    return hosts


@pytest.fixture
def assert_gone(http, running, clock, caplog):
    """Their places are free, and the clock still works and has logged no failure."""

    def check():
        for host in running:
            assert refusal(host.get()) == (404, "room_not_found")
        successors = [Host(http, DEAL), Host(http, DEAL)]
        for host in successors:
            host.join("Red")
            host.move("autopilot", on=True)
        assert successors[0].at(clock, clock.after(3))["phase"] == "open"
        assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []

    return check


def test_deleting_them_as_they_fall_due(running, assert_gone, clock, database_url):
    clock.advance(0.01)
    for host in running:
        ok(host.delete(), 204)
    assert is_empty(database_url)
    assert_gone()


def test_a_delete_that_is_cut_short(running, assert_gone, monkeypatch):
    async def away(*_):
        raise Unavailable

    monkeypatch.setattr("dealordice.rooms.retention.erase", away)
    for host in running:
        ok(host.delete(), 204)
    assert_gone()


def age_with_deadlines(url):
    age_everything(url)
    sql(url, "UPDATE rooms SET ends_at = updated_at WHERE ends_at IS NOT NULL")


def test_a_purge(assert_gone, database_url):
    age_with_deadlines(database_url)
    assert purge(database_url) == "Deleted 0 games and 4 rooms.\n"
    assert is_empty(database_url)
    assert_gone()


def test_retention(assert_gone, start_app, database_url):
    age_with_deadlines(database_url)
    start_app(database_url, retention_days=30)
    eventually(lambda: is_empty(database_url))
    assert_gone()


def test_a_move_by_the_clock_keeps_a_room_as_any_change_does(running, clock, database_url):
    age_everything(database_url)
    for host in running:
        host.room = host.read()
    clock.advance(0.01)
    for host in running:
        host.next_change()
    assert purge(database_url) == "Deleted 0 games.\n"
