import json
from dataclasses import dataclass, replace

import pytest

from dealordice.catalogue import KINDS
from dealordice.deal.formats import FORMATS
from dealordice.deal.rules import Game
from dealordice.deal.snapshots import DealSnapshots
from dealordice.engine.snapshots import NEWEST_FORMAT, Snapshot, Snapshots
from dealordice.engine.verify import verify
from dealordice.fairness import Seeds
from dealordice.rooms.rows import ROOM_COLUMNS
from dealordice.storage import tables
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.processes import ROOT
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
        == snapshots.load(Snapshot(NEWEST_FORMAT, '{"cents": 500}'))
        == Purse(500)
    )


def test_only_a_game_that_uses_a_new_field_is_closed_to_the_first_release(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    http = start_app(url)
    Player(http, DICE).move("bets", amount=1, number=1)
    player = demo_deal(http, banker="human")
    player.move("offer", token=player.banker_token, amount=1)
    assert sql(url, "SELECT snapshot_format FROM games") == [(1,), (1,)]
    player.move("offer", token=player.banker_token, amount=2)
    assert sql(url, "SELECT snapshot_format FROM games ORDER BY kind") == [(1,), (2,)]


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/fixtures/transcripts").iterdir()), ids=lambda path: path.stem
)
def test_a_transcript_that_a_release_saved_verifies(file):
    transcript = json.loads(file.read_bytes())
    assert verify(KINDS, transcript).moves == len(transcript["events"]) > 0


@pytest.mark.parametrize(
    ("root", "fields", "format"),
    [(DEAL, {}, 1), (DEAL, {"currency": "JPY"}, 2), (DICE, {}, 1), (DICE, {"currency": "GBP"}, 4)],
)
def test_a_room_has_at_least_the_format_of_its_game(start_app, tmp_path, root, fields, format):
    url = f"sqlite:///{tmp_path}/games.db"
    http = start_app(url)
    Player(http, root, **fields)
    Host(http, root, **fields)
    assert sql(url, "SELECT games.snapshot_format, rooms.snapshot_format FROM games, rooms") == [
        (format, format)
    ]


def test_a_new_field_of_a_game_is_kept_in_its_receipts():
    @dataclass(frozen=True)
    class Later(Game):
        jokers: int = 0

    snapshots = DealSnapshots(Later)
    then = Later(FORMATS["uk"].rules, Seeds.create(), jokers=2)
    assert (
        snapshots.rewind(replace(then.pick(1, "later").state, jokers=1), snapshots.checkpoint(then)) == then
    )


def test_a_receipt_of_the_last_release_from_before_the_pick_shows_no_client_seed():
    before = Game(FORMATS["uk"].rules, Seeds.create())
    stored = (
        '{"phase":"pick","round":1,"held":0,"swapped":false,"cases_opened":0,"offers_made":0,"last_offer":[]}'
    )
    assert DealSnapshots(Game).rewind(before.pick(1, "later").state, Snapshot(2, stored)) == before


def test_a_rooms_row_has_every_column_of_its_table():
    assert set(ROOM_COLUMNS) == set(tables.rooms.c.keys())
