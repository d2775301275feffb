from tests.support.playing import DEAL, DICE, refusal
from tests.support.rooms import Host, ok


def test_a_new_banker_token_holds_in_the_room_its_games_and_its_rematches(http):
    host = Host(http, DEAL, mode="apart", banker="human")
    seat = host.join("A")
    player = seat.start_game()
    player.move("pick", case=1)
    player.open_round()
    host.move("close")
    rematch, old = host.rematch(), host.banker_token
    for token in (old, seat.token):
        assert refusal(host.send("banker-token", token=token)) == (403, "wrong_token")

    new = ok(host.send("banker-token"))["token"]
    assert refusal(player.send("offer", token=old, amount=4)) == (403, "wrong_token")
    player.move("offer", token=new, amount=4)
    rematch.move("close")
    for room in (host, rematch, rematch.rematch()):
        assert "the banker's token" in room.send("games", token=new).json()["detail"]
        assert "No seat" in room.send("games", token=old).json()["detail"]


def test_only_a_human_banker_has_a_token_to_replace(http):
    for root in (DEAL, DICE):
        assert refusal(Host(http, root).send("banker-token")) == (409, "wrong_mode")
