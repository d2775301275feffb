"""A room that was public leaves no name behind when it is made private."""

import json

import pytest

from tests.support.commands import call
from tests.support.playing import DICE
from tests.support.rooms import Host, bearer, ok


def test_games_that_have_begun_lose_their_names_but_the_host_keeps_them(start_app, database_url):
    http = start_app(database_url)
    host = Host(http, DICE, mode="apart")
    player = host.join("Zelda").start_game()
    player.finish()
    host.move("close")
    assert ok(http.get(player.path))["player"] == "Zelda"

    host.move("settings", private=True)
    for part in ("", "/transcript", "/stream"):
        answer = http.get(player.path + part)
        assert answer.status_code == 200
        assert "Zelda" not in answer.text
    transcript = ok(http.get(f"{host.path}/transcript", headers=bearer(host.token)))
    assert call("verify", "-", typed=json.dumps(transcript)).returncode == 0
    assert "Zelda" in call("export", database_url=database_url).stdout


@pytest.mark.parametrize("chosen", range(3))
def test_every_room_with_the_code_becomes_private_but_each_is_opened_alone(http, chosen):
    rooms, other = [Host(http, DICE)], Host(http, DICE)
    rooms[0].join("Zelda")
    for new_series in (False, True):
        rooms[-1].move("close")
        rooms.append(rooms[-1].rematch(new_series=new_series))

    rooms[chosen].move("settings", private=True)
    assert [room.get("series").status_code for room in (*rooms, other)] == [401, 401, 401, 200]
    rooms[chosen].move("settings", private=False)
    assert [room for room in rooms if room.get("series").is_success] == [rooms[chosen]]
