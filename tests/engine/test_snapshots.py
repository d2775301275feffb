import json
from dataclasses import dataclass, replace

from dealordice.deal.formats import FORMATS
from dealordice.deal.rules import Game
from dealordice.deal.snapshots import DealSnapshots
from dealordice.engine.snapshots import SNAPSHOT_FORMAT, Snapshot, Snapshots
from dealordice.fairness import Seeds
from dealordice.rooms.rows import ROOM_COLUMNS
from dealordice.storage import tables
from tests.support.databases import sql
from tests.support.playing import DICE, Player
from tests.support.rooms import Host


def test_an_older_format_is_upgraded_as_it_loads():
    @dataclass
    class Purse:
        cents: int

    class PurseSnapshots(Snapshots):
        def upgrade(self, old):
            return json.dumps({"cents": json.loads(old.text)["units"] * 100})

    snapshots = PurseSnapshots(Purse)
    assert (
        snapshots.load(Snapshot(1, '{"units": 5}'))
        == snapshots.load(Snapshot(SNAPSHOT_FORMAT, '{"cents": 500}'))
        == Purse(500)
    )


def test_a_game_or_room_of_an_older_format_is_saved_in_todays_once_it_moves(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    http = start_app(url)
    player, host = Player(http, DICE), Host(http, DICE)
    for table in ("games", "rooms"):
        sql(url, f"UPDATE {table} SET snapshot_format = 1")
    formats = "SELECT games.snapshot_format, rooms.snapshot_format FROM games, rooms"
    host.join("Red")  # This leaves the snapshot as it was, so its format must stay too.
    assert sql(url, formats) == [(1, 1)]
    player.move("quit")
    host.settle()
    assert sql(url, formats) == [(SNAPSHOT_FORMAT, SNAPSHOT_FORMAT)]


def test_a_new_field_of_a_game_is_kept_in_its_receipts():
    @dataclass(frozen=True)
    class Later(Game):
        jokers: int = 0

    snapshots = DealSnapshots(Later)
    then = Later(FORMATS["uk"].rules, Seeds.create(), jokers=2)
    assert (
        snapshots.rewind(replace(then.pick(1, "later").state, jokers=1), snapshots.checkpoint(then)) == then
    )


def test_a_receipt_of_format_2_from_before_the_pick_shows_no_client_seed():
    before = Game(FORMATS["uk"].rules, Seeds.create())
    stored = (
        '{"phase":"pick","round":1,"held":0,"swapped":false,"cases_opened":0,"offers_made":0,"last_offer":[]}'
    )
    assert DealSnapshots(Game).rewind(before.pick(1, "later").state, Snapshot(2, stored)) == before


def test_a_rooms_row_has_every_column_of_its_table():
    assert set(ROOM_COLUMNS) == set(tables.rooms.c.keys())
