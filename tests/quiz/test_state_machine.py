"""Random play of a quiz room and its lone twin, legal or not, beside a model that shares no code."""

import json
from dataclasses import dataclass

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.verify import verify as verify_game
from dealordice.rooms.verify import verify
from tests.support.machines import run_until_reached
from tests.support.playing import Player
from tests.support.quizzes import CAPITAL, QUIZ, TIMES, board, moody_offer, read_as_host
from tests.support.rooms import Host, Seat, bearer, ok

pytestmark = pytest.mark.slow

SEED = "a seed that must stay secret"
RIGHT = [{"choice": 2}, {"text": "paris"}]
ANSWERS = [*RIGHT, *RIGHT, {"choice": 1}, {"text": "Rome"}]
CASES = st.sampled_from([None, 1, 2, 3, 4, 5])


@dataclass
class Pupil:
    seat: Seat
    score: int = 0
    correct: int = 0
    may_decide: bool = False
    pending: dict | None = None


class QuizRoom(RuleBasedStateMachine):
    """The lone game is always right, and always deals. It must meet the room's boards and offers."""

    def __init__(self, http, reached):
        super().__init__()
        self.http, self.reached, self.host = http, reached, None
        self.pupils, self.joined = [], 0
        self.phase, self.round, self.client_seed = "ask", 0, ""

    @initialize(
        questions=st.lists(st.sampled_from([TIMES, CAPITAL]), min_size=1, max_size=4), private=st.booleans()
    )
    def create(self, questions, private):
        self.questions = questions
        self.host = Host(self.http, QUIZ, questions=questions, seed=SEED, private=private, teams=["A", "B"])
        self.lone = Player(self.http, QUIZ, questions=questions, seed=SEED)
        for _ in range(2):
            self.join()

    def expect(self, what, answer, *, allowed):
        assert answer.is_success if allowed else answer.is_client_error, answer.text
        self.reached.add((what, allowed))
        return allowed

    @rule()
    def join(self):
        self.joined += 1
        if self.expect(
            "join", answer := self.host.try_join(f"P{self.joined}"), allowed=self.phase != "finished"
        ):
            self.pupils.append(Pupil(Seat(self.host, answer.json()["number"], answer.json()["token"])))

    @precondition(lambda self: len(self.pupils) > 1)
    @rule(data=st.data(), remove=st.booleans())
    def lose_a_phone(self, data, remove):
        pupil = data.draw(st.sampled_from(self.pupils))
        if remove:
            ok(self.host.delete(f"/seats/{pupil.seat.number}"), 204)
            self.pupils.remove(pupil)
        else:
            pupil.seat.token, pupil.pending = (
                ok(self.host.send(f"seats/{pupil.seat.number}/token"))["token"],
                None,
            )

    @rule(data=st.data())
    def everyone_answers(self, data):
        for pupil in self.pupils:
            sent = data.draw(st.sampled_from(ANSWERS))
            fits = self.phase == "answer" and ("choice" in sent) == (self.questions[self.round - 1] is TIMES)
            if self.expect("answer", pupil.seat.send("answer", **sent), allowed=fits):
                pupil.pending = sent

    @rule(data=st.data())
    def everyone_decides(self, data):
        for pupil in self.pupils:
            case = data.draw(CASES)
            allowed = self.phase == "decide" and pupil.may_decide and case != 5
            if self.expect(
                "decision", pupil.seat.send("decision", deal=case is None, case=case), allowed=allowed
            ):
                pupil.pending = {"case": case}

    @rule(action=st.sampled_from(["ask", "offer"]))
    def host_moves(self, action):
        is_due = self.phase == action
        self.expect(
            action, self.host.send(action), allowed=is_due or (action, self.phase) == ("offer", "decide")
        )
        if is_due:
            self.phase, self.round = ("answer", self.round + 1) if action == "ask" else ("decide", self.round)

    @rule(data=st.data(), client_seed=st.sampled_from([None, "a", "b"]))
    def play_on(self, data, client_seed):
        if self.phase in ("ask", "offer"):
            self.host_moves(self.phase)
        elif self.phase == "answer":
            numbers = st.sampled_from([pupil.seat.number for pupil in self.pupils])
            self.mark(client_seed, data.draw(st.none() | st.lists(numbers, max_size=2)))
        elif self.phase == "decide":
            self.pay()

    def mark(self, client_seed, judged):
        self.host.settle(client_seed=client_seed, right=judged)
        self.client_seed = client_seed or self.client_seed
        for pupil in self.pupils:
            pupil.may_decide = pupil.pending in RIGHT or pupil.seat.number in (judged or ())
            pupil.correct, pupil.pending = pupil.correct + pupil.may_decide, None
        self.lone.move("ask")
        self.lone.move("answer", **RIGHT[self.questions[self.round - 1] is CAPITAL], client_seed=client_seed)
        assert self.lone.game["cases"] == self.host.room["cases"]
        assert self.lone.move("offer")["offer"] == moody_offer(SEED, self.round, self.cases[:4])
        self.lone.move("decision", deal=True)
        self.phase = "offer" if any(pupil.may_decide for pupil in self.pupils) else self.after_round

    def pay(self):
        self.host.settle()
        for pupil in self.pupils:
            case = pupil.pending and pupil.pending["case"]
            won = self.cases[case - 1] if case else moody_offer(SEED, self.round, self.cases[:4])
            pupil.score, pupil.pending, pupil.may_decide = pupil.score + won * pupil.may_decide, None, False
        self.phase = self.after_round
        self.reached.add(("pay", self.phase))

    @property
    def cases(self):
        return board(SEED, self.client_seed, self.round)

    @property
    def after_round(self):
        return "finished" if self.round == len(self.questions) else "ask"

    @invariant()
    def the_room_is_as_the_model_says(self):
        room = self.host.room = read_as_host(self.host)
        asked = [pupil for pupil in self.pupils if self.phase == "answer" or pupil.may_decide]
        assert room["phase"] == self.phase
        assert (SEED in json.dumps(room)) == (self.phase == "finished")
        if room["prompt"]:
            answered = sum(pupil.pending is not None for pupil in asked)
            assert (room["prompt"]["answered"], room["prompt"]["expected"]) == (answered, len(asked))
        for pupil in self.pupils:
            seat = pupil.seat.read()
            assert (seat["score"], seat["correct"]) == (pupil.score, pupil.correct)
            assert bool(seat["actions"]) == bool(room["prompt"] and pupil in asked)

    def teardown(self):
        """Whatever happened, each reader's transcript verifies, and the host's figures add up."""
        if self.host is None:
            return
        self.host.send("close")
        for token in (self.host.token, *(pupil.seat.token for pupil in self.pupils)):
            verify(ROOM_KINDS, ok(self.http.get(f"{self.host.path}/transcript", headers=bearer(token))))
        items = read_as_host(self.host, "questions")["items"]
        assert sum(item["correct"] for item in items) == sum(pupil.correct for pupil in self.pupils)
        if self.lone.game["result"]:
            verify_game(KINDS, self.lone.read("transcript"))


def test_random_play_keeps_every_promise(http_on_each_database):
    moves = ("join", "ask", "answer", "offer", "decision")
    wanted = {(move, allowed) for move in moves for allowed in (True, False)} | {
        ("pay", "ask"),
        ("pay", "finished"),
    }
    run_until_reached(lambda reached: QuizRoom(http_on_each_database, reached), wanted, examples=8, steps=40)
