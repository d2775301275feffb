"""During an upgrade, a node of the release before shares the database, and must spoil nothing."""

import pytest

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.verify import verify
from dealordice.rooms.verify import verify as verify_room
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, refusal
from tests.support.rooms import Host, bearer
from tests.support.shows import PRIZES, Plan, play, seated, table_for

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("release", ["2131078"], indirect=True)]

NEW_RULES = [(DEAL, {"play_out": True}), (DEAL, {"draws": "entered"}), (DICE, {"draws": "entered"})]
GAME_MOVES = {
    DEAL: {"pick": {"case": 1}, "offer": {}},
    DICE: {"bets": {"amount": 1, "number": 1}, "quit": {}},
}
ROOM_MOVES = {
    "seats": {"name": "Late"},
    "seats/1/token": {},
    "lock": {"locked": False},
    "settle": {"prompt": 1},
    "games": {},
    "close": {},
    "rematch": {},
}


def everything(url):
    return [sorted(sql(url, f"SELECT * FROM {table}"), key=repr) for table in ("games", "rooms", "seats")]


def test_it_refuses_what_plays_out_or_is_entered_and_plays_the_rest(
    release, database_url, start_app, tmp_path
):
    with release.server(tmp_path, database_url=database_url).start() as old:
        http = start_app(database_url)  # This migrates, under the old node.
        asked = []
        for root, rules in NEW_RULES:
            for where in ("alone", "apart"):
                asked.append((table_for(http, where, root, **rules), GAME_MOVES[root]))
            for mode in ("together", "apart"):
                seated(host := Host(http, root, mode=mode, **rules), 1)
                asked.append((host, ROOM_MOVES))
        before = everything(database_url)
        for table, moves in asked:
            answers = [table.send(action, via=old.http, **fields) for action, fields in moves.items()]
            answers += [old.http.get(table.path + part) for part in ("", "/transcript")]
            if isinstance(table, Host):
                answers.append(old.http.delete(f"{table.path}/seats/1", headers=bearer(table.token)))
            assert {refusal(answer) for answer in answers} == {(503, "unavailable")}
        assert everything(database_url) == before

        for where in ("alone", "apart", "together"):
            table = table_for(http, where, prizes=PRIZES, play_out=False, draws="server")
            table.move("pick", case=1)
            table.http = old.http
            play(table, Plan([1, 2, 3, 4, 5, 6], deals_in=2))
            transcript = http.get(f"{table.path}/transcript").json()
            assert (
                verify_room(ROOM_KINDS, transcript) if "seats" in transcript else verify(KINDS, transcript)
            ).moves
        player = Player(http, DICE, draws="server")
        for via in (http, old.http, http):
            player.move("bets", amount=1, number=1, via=via)
        player.move("quit", via=old.http)
        assert verify(KINDS, player.read("transcript")).moves == 4
