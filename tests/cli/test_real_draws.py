"""The terminal games with real boxes and dice, and playing out. The `average` banker offers the mean."""

import csv
import io
import json

import pytest

from tests.cli.test_play import play
from tests.support.commands import call, complaint
from tests.support.playing import DEAL, DICE, Player

SMALL = ("deal", "--prizes", "10 20 30 40 100", "--rounds", "1 1 1")
UNPROVED = "The draws were entered, so nothing proves them."


@pytest.fixture
def hall(tmp_path):
    labelled = [
        (40, "A hamper"),
        (20, "Wine"),
        (5, "Mug"),
        (8, "Mug"),
        (3, "Tea"),
        (3, "Jam"),
        (2, "1000000"),
    ]
    prizes = [0, 0.01, 0.5, 20, 100, 1000, 1000000, *({"amount": a, "label": label} for a, label in labelled)]
    path = tmp_path / "hall.json"
    path.write_text(json.dumps({"prizes": prizes, "currency": "GBP", "draws": "entered"}))
    return "deal", "--board", path


@pytest.mark.parametrize(
    ("typed", "had"),
    [
        ("4 20", "£20"),
        ("4 £1,000", "£1,000"),
        ("Box 4 had 1p", "£0.01"),
        ("#4: 50p.", "£0.50"),
        ("4, 0,50", "£0.50"),
        ("case 4 - GBP 100", "£100"),
        ("4\t0", "£0"),
        ("4 a hamper", "A hamper"),
        ("4 was the  HAMPER!", "A hamper"),
        ("4 40", "A hamper"),
        ("4 wine", "Wine"),
        ("4 £8 (Mug)", "Mug"),
        ("4 £1,000,000", "£1,000,000"),
    ],
)
def test_a_box_is_read_as_people_say_it(hall, typed, had):
    assert f"Case 4 had {had}. Open" in play(*hall, lines=["1", typed])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("4", 'then what it had, such as "2 £0"'),
        ("4,100", "then what it had"),
        ("4 mug", "could be £5 (Mug) or £8 (Mug)"),
        ("4 3", "could be £3 ("),
        ("4 1000000", "could be £2 (1000000) or £1,000,000"),
        ("4 ham", "Did you mean A hamper?"),
        ("4 21", "£21 is not on the board"),
        *((f"4 {text}", "could not be read as one prize") for text in ("2.500", "1k", "-20", "20 5 100")),
        ("15 20", "There is no case 15"),
        ("1 20", "you are holding"),
        ("undo", "nothing to take back"),
        ("skip", "nothing to skip"),
    ],
)
def test_a_doubtful_answer_opens_nothing(hall, typed, message):
    output = play(*hall, lines=["1", typed])
    assert message in output
    assert "Case 4 had" not in output


def test_undo_works_until_the_decision_and_a_reveal_is_confirmed():
    lines = ["1", "2 10", "undo 3", "undo", "3 20", "deal", "", "undo", "2 100", "", "n", "3 100", "3 10", ""]
    output = play(*SMALL, "--entered", lines=[*lines, "deal", "10", "20", "n", "1 40", "maybe", "y"])
    for said in (
        "Only the last case, 2,",
        "Case 2 is closed again.",
        "The offer has not been made yet",
        "The banker offers $45.",
        "Case 3 is closed again, and the offer is withdrawn.",
        "The banker offers $25.",
        "$100 has gone: it was in case 2.",
        "$10 has gone: it was in case 3.",
        "Case 1 has $20: is that right?",
        "you take home $30. Your case had $40",
        UNPROVED,
    ):
        assert said in output
    assert "commitment" not in output


def test_undo_goes_back_through_a_round_in_order():
    lines = ["1", "5 10", "2 20", "undo", "3 30", "undo", "undo"]
    output = play("deal", "--prizes", "10 20 30 40 50", "--rounds", "3", "--entered", lines=lines)
    assert [line[5] for line in output.splitlines() if "closed again" in line] == ["2", "3", "5"]


@pytest.mark.parametrize("word", ["finish", "Skip"])
def test_the_player_undoes_and_finishes_on_a_human_bankers_turn(word):
    lines = ["1", "2 10", "33", "deal", "3 20", "undo", "3 30", "44", "4 40", "skip 4", word, "100", "y"]
    output = play(*SMALL, "--entered", "--play-out", "--banker", "human", lines=lines)
    assert '"undo" takes back the last case. "finish" skips to the end.' in output
    assert 'type just "finish"' in output
    assert "You dealt at $33. Offers since: $44." in output
    assert "you take home $33. Your case had $100" in output


def test_playing_out_with_the_servers_draws_needs_no_extra_answers():
    output = play("deal", "--prizes", "7 7 7 7", "--rounds", "1 1", "--play-out", lines=["1", "2", "y", "3"])
    assert "The banker would have offered $7, and you took $7." in output
    assert "The draws match the commitment made at the start" in output
    assert '"undo"' not in output


@pytest.mark.parametrize("dice", ["2 2 5", "225", "2,2 and 5", "2-2-5"])
def test_real_dice_are_typed_after_the_bet(dice):
    lines = ["6", "2 big", "2", "2 2 7", "22 5", "2 2", dice, "0"]
    output = play("dice", "--table", "casino", "--entered", lines=lines)
    assert output.count("Type three dice") == 3
    assert output.count("No more bets") == 4  # Two bets of 6 were refused before any roll.
    assert "2, 2, 5, you win $12. Your new bank balance is $22." in output
    assert UNPROVED in output


@pytest.mark.parametrize("game", ["deal", "dice"])
def test_entered_draws_take_no_seed(game):
    assert "Leave out --seed" in complaint("play", game, "--entered", "--seed", "demo")


def dealt(http):
    fields = {"prizes": [10, 20, 30, 40, 100], "rounds": [1, 1, 1], "play_out": True, "draws": "entered"}
    player = Player(http, DEAL, **fields)
    player.move("pick", case=1)
    player.move("open", case=2, amount=100)
    player.move("offer")
    player.move("decision", deal=True)
    player.move("open", case=3, amount=40)
    player.move("undo", case=3)
    player.move("open", case=3, amount=10)
    player.move("offer")
    return player


def test_export_shows_the_draws_and_a_deal_that_is_playing_out(start_app, tmp_path):
    http = start_app(url := f"sqlite:///{tmp_path}/games.db")
    dealt(http)
    Player(http, DICE)
    rows = csv.DictReader(io.StringIO(call("export", database_url=url).stdout))
    assert rows.fieldnames[-3:] == ["room", "draws", "late"]
    columns = ("draws", "outcome", "winnings", "round", "held_amount", "verdict")
    assert sorted([row[name] for name in columns] for row in rows) == [
        ["entered", "deal", "25", "1", "", ""],
        ["server", "", "", "", "", ""],
    ]


def test_the_text_board_and_the_csv_tell_of_every_move(http):
    player = dealt(http)
    path = f"/v1/deal-or-no-deal/games/{player.game['id']}"
    board = http.get(f"{path}/board").text
    assert "entered by a person.\n\nDealt at $25 in round 1. Offers since: $30.\n" in board
    player.move("finish")
    player.move("reveal", amount=20)
    rows = list(csv.DictReader(io.StringIO(http.get(f"{path}/transcript?format=csv").text)))
    assert [[row[name] for name in ("type", "round", "case", "amount")] for row in rows[5:]] == [
        ["undo", "", "3", ""],
        ["open", "", "3", "10"],
        ["later_offer", "2", "", "30"],
        ["finish", "", "", ""],
        ["reveal", "", "1", "20"],
    ]


def test_verify_never_says_that_entered_draws_were_proved(http):
    player = dealt(http)
    player.move("finish")
    player.move("reveal", amount=20)
    transcript = http.get(f"/v1/deal-or-no-deal/games/{player.game['id']}/transcript").json()

    def verify(*flags):
        result = call("verify", "-", *flags, typed=json.dumps(transcript))
        return result.returncode, result.stdout

    assert verify()[0] == verify("--entered", "--commitment", "a" * 64)[0] == 1
    code, output = verify("--entered")
    assert (code, output.startswith("Checked, but for the draws: all 10 moves")) == (0, True)
    assert not any(word in output for word in ("Verified", "seed", "commitment"))
    del transcript["game"]["draws"]
    assert "Verified" not in verify("--entered")[1]
    transcript["events"][2]["amount"] = 26
    assert verify("--entered")[0] == 1


@pytest.mark.parametrize("mode", ["together", "apart"])
def test_verify_checks_a_room_with_entered_draws(http, mode):
    room = http.post("/v1/chuck-a-luck/rooms", json={"mode": mode, "draws": "entered"}).json()
    path, token = f"/v1/chuck-a-luck/rooms/{room['id']}", room["token"]
    http.post(f"{path}/close", headers={"Authorization": f"Bearer {token}"}).raise_for_status()
    transcript = http.get(f"{path}/transcript").text
    assert call("verify", "-", typed=transcript).returncode == 1
    assert call("verify", "-", "--entered", typed=transcript).stdout.startswith("Checked, but for the draws")


@pytest.mark.parametrize("habit", [("--deal-at", "0.8"), ("--strategy", "best")])
def test_a_simulation_pays_the_same_however_the_board_is_played(tmp_path, habit):
    def figures(**fields):
        (path := tmp_path / "board.json").write_text(json.dumps({"prizes": [1, 5, 20, 100], **fields}))
        return json.loads(
            call("simulate", "--board", path, "--games", 50, "--seed", 1, "--json", *habit).stdout
        )

    assert figures(play_out=True, draws="entered") == figures()


def test_odds_shows_the_next_offer():
    output = play(*SMALL, "--entered", lines=["1", "2 100", "", "odds"])
    # One of 10, 20, 30 and 40 goes next, which leaves a mean of 30, 26.67, 23.33 or 20, against 25.
    assert "Round 2's offer, after 1 more case: from $20 to $30, median $25, mean $25." in output
    assert "The chance that the offer goes up is 50.0%." in output
    assert "Forecast" not in output


def test_a_fans_first_forecast_is_the_television_bankers_offer():
    lines = ["1", "2 1p", "3 10p", "4 50p", "5 1", "6 5"]
    offered = play("deal", "--entered", "--format", "uk", lines=[*lines, ""])
    offer = offered.partition("The banker offers ")[2].partition(". Deal")[0]
    output = play("deal", "--entered", "--format", "uk", "--banker", "human", lines=[*lines, "odds"])
    assert f"the show's banker would offer about {offer}.\n" in output


def test_slips_are_corrected_after_the_offer_was_answered():
    typed = [
        "1",
        "2 10",
        "",
        "no",
        "correct",
        "correct 2 100",
        "correct held 5",
        "1 10",
        "",
        "deal",
        "20",
        "yes",
    ]
    output = play(*SMALL, "--entered", lines=typed)
    assert 'Type "correct", an opened case' in output
    assert "The banker offers $30." in output  # the mean of 20, 30 and 40
    assert "Case 5 has $20" in output
