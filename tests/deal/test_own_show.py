import pytest

from dealordice.deal.formats import derive_rounds
from tests.support.playing import DEAL, Player, demo_deal, pointers, refusal

RAFFLE = [{"amount": 50, "label": "A hamper"}, 0, {"amount": 0, "label": "A wooden spoon"}, 5, 5, "20.50"]


def test_a_board_takes_labels_repeats_and_zeros_and_keeps_their_order(http):
    game = Player(http, DEAL, prizes=RAFFLE, currency=" eur ", title="Fête", player="Table 3").game
    assert [(prize["amount"], prize["label"]) for prize in game["prizes"]] == [
        (0, None),
        (0, "A wooden spoon"),
        (5, None),
        (5, None),
        (20.5, None),
        (50, "A hamper"),
    ]
    rules = game["rules"]
    assert (rules["format"], rules["banker"], rules["currency"], rules["swap"]) == (
        "custom",
        "average",
        "EUR",
        False,
    )
    assert (game["title"], game["player"]) == ("Fête", "Table 3")


def test_sentences_and_boards_name_a_prize_by_its_label(http):
    player = Player(http, DEAL, prizes=[{"amount": 1, "label": "A cake"}] * 3)
    player.move("pick", case=1)
    assert "Case 2 had A cake." in player.open_round()["message"]
    assert "(A cake)" in player.get("board").text
    player.move("offer")
    game = player.move("decision", deal=False)
    assert "you win A cake" in game["message"]
    assert [game["result"][name] for name in ("held_label", "other_label", "verdict")] == [
        "A cake",
        "A cake",
        "tie",
    ]


def test_derived_rounds_shrink_and_leave_two_cases():
    for cases in range(3, 101):
        rounds = derive_rounds(cases)
        assert sum(rounds) == cases - 2
        assert list(rounds) == sorted(rounds, reverse=True)
        assert rounds[-1] == 1


def test_a_format_keeps_its_rounds_only_for_a_board_of_its_size(http):
    assert Player(http, DEAL, format="uk", prizes=list(range(22))).game["rules"]["rounds"] == [
        5,
        3,
        3,
        3,
        3,
        3,
    ]
    rules = Player(http, DEAL, format="uk", prizes=list(range(8))).game["rules"]
    assert (rules["rounds"], rules["banker"], rules["currency"]) == ([2, 1, 1, 1, 1], "uk-tv", "GBP")


def test_the_largest_board_plays_to_the_end(http):
    player = Player(http, DEAL, prizes=[{"amount": 10**9, "label": "x" * 100}] * 100, banker="uk-tv")
    player.move("pick", case=100)
    assert player.refuse_every_offer()["result"]["winnings"] == 10**9


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"format": "french"}, "/format"),
        ({"format": " "}, "/format"),
        ({"format": "custom"}, "/prizes"),
        ({"prizes": [1, 2]}, "/prizes"),
        ({"prizes": [1] * 101}, "/prizes"),
        ({"prizes": [1, 2, -3]}, "/prizes/2"),
        ({"prizes": [1, 2, 100_000_000_000.01]}, "/prizes/2"),
        ({"prizes": [0.001, 2, 3]}, "/prizes/0"),
        ({"prizes": [1, {"label": "Cake"}, 3]}, "/prizes/1/amount"),
        ({"prizes": [1, {"amount": 2, "name": "Cake"}, 3]}, "/prizes/1/name"),
        ({"rounds": [5, 4]}, "/rounds"),
        ({"rounds": [3, 0]}, "/rounds/1"),
        ({"rounds": []}, "/rounds"),
        ({"currency": "euro"}, "/currency"),
        ({"banker": "nobody"}, "/banker"),
        ({"banker_options": {"mood": 1}}, "/banker_options/mood"),
        ({"banker": "human", "banker_options": {"mood": 1}}, "/banker_options"),
        ({"banker": "fraction"}, "/banker_options/fractions"),
        ({"banker": "fraction", "banker_options": {"fractions": [1, 1]}}, "/banker_options"),
        (
            {"banker": "fraction", "banker_options": {"fractions": [1, 1, 0, 1]}},
            "/banker_options/fractions/2",
        ),
        (
            {"banker": "fraction", "banker_options": {"fractions": [2.1, 1, 1, 1]}},
            "/banker_options/fractions/0",
        ),
        (
            {"banker": "fraction", "banker_options": {"fractions": [True, 1, 1, 1]}},
            "/banker_options/fractions/0",
        ),
    ],
)
def test_a_bad_rule_is_named(http, fields, pointer):
    assert pointers(http.post(f"{DEAL}/games", json=fields)) == [pointer]


def test_only_a_human_banker_has_a_token(http):
    assert Player(http, DEAL).banker_token is None
    assert pointers(demo_deal(http).send("offer", amount=1_000_000)) == ["/amount"]


def test_the_human_banker_makes_the_offer_and_nothing_else(http):
    player = demo_deal(http, banker="human")
    banker = player.banker_token
    assert (player.game["turn"], player.game["actions"]) == ("banker", ["offer"])
    assert refusal(player.send("offer", amount=1_000_000)) == (403, "wrong_token")
    assert pointers(player.send("offer", token=banker)) == ["/amount"]

    game = player.move("offer", token=banker, amount=99.5, label="A bicycle")
    assert (game["offer"], game["turn"]) == (99.5, "player")
    assert game["message"] == "The banker offers $99.50 (A bicycle). Deal or no deal?"
    assert refusal(player.send("decision", token=banker, deal=True)) == (403, "wrong_token")
    assert refusal(player.delete(token=banker)) == (403, "wrong_token")


@pytest.mark.parametrize(
    ("deal", "says"),
    [(True, "you win $20 (Two hundred)"), (False, "more than the offer of $20 (Two hundred).")],
)
def test_the_closing_words_give_a_labelled_offers_amount(http, deal, says):
    player = demo_deal(http, banker="human", rounds=[3])
    player.move("offer", token=player.banker_token, amount=20, label="Two hundred")
    assert says in player.move("decision", deal=deal)["message"]


def test_an_offer_may_be_corrected_100_times_in_each_round(http):
    player = demo_deal(http, banker="human")
    for amount in range(101):
        player.move("offer", token=player.banker_token, amount=amount)
    assert refusal(player.send("offer", token=player.banker_token, amount=5)) == (409, "limit_reached")
    assert player.move("decision", deal=False)["offers"][0]["amount"] == 100
    player.open_round()
    for amount in (1, 2):
        assert player.move("offer", token=player.banker_token, amount=amount)["offer"] == amount


def test_a_corrected_offer_is_not_taken_by_mistake(http):
    player = demo_deal(http, banker="human")
    seen = player.send("offer", token=player.banker_token, amount=500_000).headers["ETag"]
    game = player.move("offer", token=player.banker_token, amount=50_000)
    assert (game["version"], [offer["amount"] for offer in game["offers"]]) == (4, [50_000])
    assert refusal(player.send("decision", deal=True, headers={"If-Match": seen})) == (
        412,
        "version_mismatch",
    )

    player.move("decision", deal=False, headers={"If-Match": '"4"'})
    assert refusal(player.send("offer", token=player.banker_token, amount=1)) == (409, "wrong_phase")
    assert [event["amount"] for event in player.read("events")["items"] if event["type"] == "offer"] == [
        500_000,
        50_000,
    ]
