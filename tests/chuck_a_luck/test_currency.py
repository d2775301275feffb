from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.verify import verify
from dealordice.rooms.verify import verify as verify_room
from tests.support.playing import DICE, Player
from tests.support.rooms import Host


def test_a_lone_game_speaks_in_its_currency(http):
    player = Player(http, DICE, seed="demo", currency="gbp")
    game = player.move("bets", amount=5, number=4, client_seed="alice")
    assert (game["currency"], game["message"]) == ("GBP", "You have £15, how much do you want to bet?")
    assert game["last_roll"]["message"].endswith("you win £5. Your new bank balance is £15.")
    assert "$" not in player.get("board").text
    assert (
        player.move("bets", amount=15, number=1)["message"]
        == "I am sorry, but your bank balance is £0. Good bye!"
    )
    verify(KINDS, player.read("transcript"))
    assert Player(http, DICE).game["currency"] == "USD"


def test_a_room_passes_its_currency_to_its_seats_games_and_rematch(http):
    host = Host(http, DICE, seed="demo", currency="EUR")
    seat = host.join("Red")
    seat.bet(5, 4)
    host.settle(client_seed="alice")
    assert "you win €5" in seat.read()["last_roll"]["message"]
    apart = Host(http, DICE, mode="apart", currency="EUR")
    assert apart.join("Red").start_game().finish()["currency"] == "EUR"
    for each in (host, apart):
        each.move("close")
        verify_room(ROOM_KINDS, each.read("transcript"))
        assert each.rematch().room["currency"] == "EUR"
