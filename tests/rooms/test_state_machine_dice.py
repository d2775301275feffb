"""Random play, legal or not, in rooms that share a cage."""

import pytest
from hypothesis.stateful import initialize, invariant

from tests.support.playing import DICE
from tests.support.random_games import dice_rules, net, some_bets
from tests.support.room_machine import CHANCE, first
from tests.support.rooms import ok
from tests.support.together_machine import Together

pytestmark = pytest.mark.slow


class DiceTogether(Together):
    wanted = Together.wanted | {
        *(
            "answer: insufficient_funds",
            "broke",
            "chips",
            "chips: insufficient_funds",
            "chips: seat_not_found",
        ),
        *("back in", "chips void an answer"),
    }

    @initialize(chance=CHANCE)
    def create(self, chance):
        self.rules = dice_rules(chance)
        self.starting_score = self.rules["balance"]
        self.open(DICE, seed=str(chance.random()), **self.rules)
        self.restart()

    def restart(self):
        self.ask("bets")

    def interruptions(self, chance):
        return [self.chips, *super().interruptions(chance)]

    def chips(self, chance):
        amounts = {}
        for number in (self.some_number(chance), self.some_number(chance)):
            score = self.seats[number].score if number in self.seats else 1
            amounts[number] = chance.choice([5, 5, 1, -1, -score or 2, -score - 1])
        code = first(room_finished=self.finished, seat_not_found=amounts.keys() - self.seats.keys()) or first(
            insufficient_funds=any(
                self.seats[number].score + amount < 0 for number, amount in amounts.items()
            )
        )
        listed = [{"number": number, "amount": amount} for number, amount in amounts.items()]
        if not self.host_move("chips", code, "chips", seats=listed):
            return
        for number, amount in amounts.items():
            seat = self.seats[number]
            if seat.outcome:
                self.reached.add("back in")
            if amount < 0 and seat.pending:
                self.reached.add("chips void an answer")
                seat.pending = None
            seat.score += amount
            seat.chips_added += amount
            seat.outcome = first(broke=seat.score == 0)

    @invariant()
    def the_money_adds_up(self):
        for row in self.room["leaders"]:
            won = sum(
                net(bet, self.history[prompt - 1][1])
                for prompt, answer in self.seats[row["number"]].settled.items()
                for bet in answer.get("bets", [])
            )
            assert row["score"] == self.rules["balance"] + row["chips_added"] + won

    def some_answer(self, chance, seat):
        bets = some_bets(chance, seat.score)
        decoy = {"bets": [] if bets else [{"amount": 1, "number": 1}]}
        too_much = sum(bet["amount"] for bet in bets) > seat.score
        return "bets", {"bets": bets}, decoy, first(insufficient_funds=too_much)

    def settle_fields(self, chance):
        return {"client_seed": chance.choice([None, "alice", "bob"])}

    def settled(self, prompt, fields):
        dice = self.room["last_roll"]["dice"]
        self.history.append((fields, dice))
        self.finished = prompt == self.rules["roll_limit"]
        nets = [
            sum(net(bet, dice) for bet in seat.settled[prompt].get("bets", [])) for seat in self.still_in()
        ]
        split = {
            "won": sum(n > 0 for n in nets),
            "lost": sum(n < 0 for n in nets),
            "unchanged": nets.count(0),
        }
        assert split.items() <= self.room["last_roll"].items()
        for seat in self.still_in():
            if bets := seat.settled[prompt].get("bets"):
                seat.score += sum(net(bet, dice) for bet in bets)
                own = ok(self.own_view(0, seat.tokens))["last_roll"]
                assert own["bets"] == [{**bet, "net": net(bet, dice)} for bet in bets]
                assert (own["roll"], own["dice"], own["balance"]) == (prompt, dice, seat.score)
            seat.outcome = first(broke=seat.score == 0, roll_limit=self.finished)
            self.reached.add(seat.outcome)
        self.ask(None if self.finished else "bets")

    def closed(self):
        self.ask(None)
        for seat in self.still_in():
            seat.outcome = "quit"

    def check_the_finished_room(self):
        super().check_the_finished_room()
        player = self.lone_player(balance=100)
        for fields, dice in self.history:
            assert player.move("bets", amount=1, number=1, **fields)["last_roll"]["dice"] == dice


def test_random_play_keeps_every_promise(clock, start_app, database_url):
    DiceTogether.run(start_app(database_url), clock)
