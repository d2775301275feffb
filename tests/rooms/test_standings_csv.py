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
