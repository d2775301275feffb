"""After a deal, the game may go on to show what the banker would have offered."""

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.verify import verify
from dealordice.rooms.verify import verify as verify_room
from tests.support.playing import DEAL, demo_deal, refusal
from tests.support.rooms import Host

# The demo's cases have 500, 1000, 100, 10000, 250000, 1, 100000, 25000, 1000000 and 500000.


def dealt(http, **fields):
    player = demo_deal(http, play_out=True, swap=True, **fields)
    player.move("offer", token=player.banker_token, **({"amount": 9} if player.banker_token else {}))
    player.move("decision", deal=True)
    return player


def test_the_later_offers_decide_nothing_and_lead_to_the_end(http):
    player = dealt(http, banker="average")
    game = player.game
    assert (game["phase"], game["round"], game["actions"], game["result"]) == (
        "open",
        2,
        ["open", "finish"],
        None,
    )
    assert game["message"] == "Deal, at $230,157.29! Now for what might have been. Open 2 cases."
    for cases in ([9, 10], [2, 3], [4]):
        assert player.move("open", cases=cases)["actions"] == ["offer", "finish"]
        assert (
            refusal(player.send("decision", deal=False))
            == refusal(player.get("review"))
            == (409, "wrong_phase")
        )
        game = player.move("offer")
    assert [(offer["round"], offer["amount"]) for offer in game["later_offers"]] == [
        (2, 22_220.2),
        (3, 36_667),
        (4, 50_000.5),
    ]
    assert (len(game["offers"]), game["result"]["winnings"], game["result"]["other_amount"]) == (
        1,
        230_157.29,
        1,
    )
    assert game["message"].startswith(
        "The banker would have offered $50,000.50, and you took $230,157.29. Congrat"
    )
    transcript = player.read("transcript")
    assert [event["type"] for event in transcript["events"][4:6]] == ["open", "later_offer"]
    verify(KINDS, transcript)


def test_the_player_may_skip_the_rest_even_while_a_human_banker_thinks(http):
    assert refusal(demo_deal(http, play_out=True).send("finish")) == (409, "wrong_phase")
    player = dealt(http, banker="human")
    player.open_round()
    assert player.move("offer", token=player.banker_token, amount=5, label="A bun")["later_offers"] == [
        {"round": 2, "amount": 5, "label": "A bun"}
    ]
    assert (player.open_round()["turn"], player.game["actions"]) == ("banker", ["offer", "finish"])
    assert refusal(player.send("finish", token=player.banker_token)) == (403, "wrong_token")
    assert player.move("finish")["result"]["winnings"] == 9
    verify(KINDS, player.read("transcript"))


def test_in_a_room_the_deal_scores_though_the_game_is_never_finished(http):
    host = Host(http, DEAL, mode="apart", play_out=True)
    player = host.join("Red").start_game()
    player.move("pick", case=1)
    player.open_round()
    offer = player.move("offer")["offer"]
    player.move("decision", deal=True)
    player.open_round()
    host.move("close")
    assert host.standings("score", "outcome") == [(offer, "deal")]
    assert [made["offer"] for made in host.read("review")["items"][0]["decisions"]] == [offer]
    assert "taken as recorded" in verify_room(ROOM_KINDS, host.read("transcript")).caveats[0]
