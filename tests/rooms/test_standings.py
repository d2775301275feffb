import csv
import io

import pytest

from tests.support.playing import DEAL, DICE
from tests.support.rooms import Host


@pytest.mark.parametrize("mode", ["together", "apart"])
@pytest.mark.parametrize(
    ("root", "fields", "currency", "title"),
    [
        (DEAL, {"format": "uk", "title": "=Class 3B"}, "GBP", "'=Class 3B"),
        (DICE, {"currency": "EUR"}, "EUR", ""),
    ],
)
def test_each_row_names_its_currency_and_room_after_the_released_columns(
    http, mode, root, fields, currency, title
):
    host = Host(http, root, mode=mode, **fields)
    host.join("Red")
    header, row = host.get("standings.csv").text.splitlines()
    assert (
        header
        == "number,name,rank,score,label,outcome,game,currency,room_id,room_title,took_part,chips_added"
    )
    assert row.split(",")[7:] == [currency, host.room["id"], title, "false", "0"]


def test_the_standings_come_in_pages_or_whole_as_csv(http):
    host = Host(http, DICE)
    for name in ("=Zoë", *"BCDEFGHIJKL"):
        host.join(name)
    page = host.read("standings", offset=10, limit=1)
    assert (page["total"], [row["name"] for row in page["items"]], len(host.read()["leaders"])) == (
        12,
        ["K"],
        10,
    )
    assert host.read("standings", offset=99) == {"items": [], "total": 12}
    text = host.get("standings", format="csv", limit=1).text
    assert list(csv.reader(io.StringIO(text)))[:2] == [
        [
            "number",
            "name",
            "rank",
            "score",
            "label",
            "outcome",
            "game",
            "currency",
            "room_id",
            "room_title",
            "took_part",
            "chips_added",
        ],
        ["1", "'=Zoë", "1", "10", "", "", "", "USD", host.room["id"], "", "false", "0"],
    ]
    assert len(text.splitlines()) == 13
    assert host.get("standings.csv", format="excel").content == b"\xef\xbb\xbf" + text.encode()
