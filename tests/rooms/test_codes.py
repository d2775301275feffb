"""Finding a room by its code."""

import re
from functools import partial

from dealordice.engine import clock
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, refusal
from tests.support.rooms import Host, ok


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


def test_codes_have_no_vowels_and_no_look_alikes(http):
    codes = [Host(http, DICE).room["code"] for _ in range(60)]
    assert [code for code in codes if not re.fullmatch("[BCDFGHJKMNPQRSTVWXZ2-9]{6}", code)] == []
    assert len(set(codes)) == 60
