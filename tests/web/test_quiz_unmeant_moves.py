"""A quiz's controls, through the careless hands of test_unmeant_moves.py."""

from playwright.sync_api import expect

from tests.support.rooms import Host
from tests.web import test_unmeant_moves
from tests.web.test_quiz import CAPITAL, FLAT, QUIZ, RIVER

hand = test_unmeant_moves.hand


def test_a_quizs_host(hand, http):
    host = Host(http, QUIZ, questions=[RIVER, CAPITAL], **FLAT)
    seat = host.join("Red")
    hand.window.join(host)
    hand.press("First question", "ask")
    host.room = host.read()
    seat.answer("answer", choice=2)
    expect(hand.window.main).to_contain_text("1 of 1")
    hand.press("Show the answer", "settle")
    hand.press("Call the banker", "offer")
    host.room = host.read()
    seat.answer("decision", deal=True)
    expect(hand.window.main).to_contain_text("1 of 1")
    hand.press("Open the cases", "settle")
    hand.press("Next question", "ask")
    assert (host.read()["phase"], host.standings("score")) == ("answer", [(100,)])


def test_a_lone_player_of_a_quiz(hand, http):
    game = http.post(f"{QUIZ}/games", json={"questions": [RIVER, RIVER], **FLAT}).json()
    hand.window.open(f"/#/quiz/{game['id']}/player/{game['token']}")
    hand.press("First question", "ask")
    hand.press("Nile", "answer")
    hand.press("Call the banker", "offer")
    hand.press("Deal", "decision")
    hand.press("Next question", "ask")
    hand.press("Gobi", "answer")
    expect(hand.window.message).to_have_text("Not this time. You got 1 of 2 right.")
