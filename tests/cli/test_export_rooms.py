"""`export` agrees with the rooms whose games it prints."""

import csv
import io

from tests.support.commands import call
from tests.support.playing import DEAL, DICE
from tests.support.rooms import Host


def test_moves_after_the_close_are_marked_and_not_counted(start_app, database_url):
    http = start_app(database_url)
    cases, dice = Host(http, DEAL, mode="apart"), Host(http, DICE, mode="apart", balance=100)
    games = {name: cases.join(name).start_game() for name in ("Early", "Late")}
    for game in games.values():
        game.move("pick", case=1)
        game.open_round()
        game.move("offer")
    won = games["Early"].move("decision", deal=True)["result"]["winnings"]
    roller = dice.join("Roller").start_game()
    balance = roller.move("bets", amount=1, number=1)["balance"]
    cases.move("close")
    dice.move("close")
    games["Late"].move("decision", deal=True)
    roller.move("bets", amount=50, number=1)

    rows = csv.DictReader(io.StringIO(call("export", database_url=database_url).stdout))
    assert {row["player"]: (row["late"], row["winnings"], row["balance"]) for row in rows} == {
        "Early": ("false", str(won), ""),
        "Late": ("true", "", ""),
        "Roller": ("true", "", str(balance)),
    }


def test_the_title_of_a_room_that_played_together_is_found(start_app, database_url):
    host = Host(start_app(database_url), DEAL, title="Friday")
    [line] = call("export", "--title", "friday", database_url=database_url).stderr.splitlines()
    assert f"{host.path}/standings" in line
