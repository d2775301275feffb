"""Random play, legal or not, in rooms that share a board."""

from collections import Counter

import pytest
from hypothesis.stateful import initialize, invariant

from tests.support.playing import DEAL
from tests.support.random_games import deal_rules
from tests.support.room_machine import CHANCE, first, new_key
from tests.support.together_machine import Together

pytestmark = pytest.mark.slow


class DealTogether(Together):
    wanted = Together.wanted | {
        "answer: wrong_phase",
        "correction",
        "dealt",
        "swapped",
        "open: wrong_phase",
        "the clock opens",
    }

    @initialize(chance=CHANCE)
    def create(self, chance):
        self.rules = deal_rules(chance)
        self.open(DEAL, seed=str(chance.random()), **self.rules)
        self.restart()

    def restart(self):
        self.tallies = []
        self.ask(None)

    def round(self, chance):
        *steps, answers, settle = super().round(chance)
        early = chance.choice([[], [self.autopilot]])
        return [*early, self.move_the_board, *steps, self.move_the_board, answers, settle]

    def let_the_autopilot_step(self):
        phase = self.room["phase"]
        for event in self.wait_for_the_clock() or ():
            assert event["type"] == phase
            fields = {"case": event["case"]} if phase == "pick" else {}
            if phase == "open":
                [case] = event["cases"]
                fields = {"case": case["number"]}
                self.reached.add("the clock opens")
            self.history.append((phase, fields))
            self.begun = True
            self.ask("decision" if phase == "offer" else None)
        self.plan()

    def move_the_board(self, chance):
        while self.step_at and chance.random() < 0.8:
            self.let_the_autopilot_step()
            if self.asks:
                return
        room, human = self.room, self.rules["banker"] == "human"
        action = "offer" if room["phase"] == "decide" and human else room["phase"]
        if action not in ("pick", "open", "offer"):
            self.host_move("open", "room_finished" if self.finished else "wrong_phase", "open", case=1)
            return
        closed = [case["number"] for case in room["cases"] if case["state"] == "closed"]
        fields = {
            "pick": {"case": chance.choice(closed), "client_seed": chance.choice(["alice", None])},
            "open": {"cases": chance.sample(closed, room["left_to_open"])},
            "offer": {"amount": len(self.history) + 0.5, "label": chance.choice([None, "A bun"])}
            if human
            else {},
        }[action]
        self.attempt(
            "correction" if self.asks else action,
            None,
            lambda host, _: host.send(
                action, token=action == "offer" and host.banker_token, headers=new_key(), **fields
            ),
        )
        self.history.append((action, fields))
        self.begun = True
        self.ask("decision" if action == "offer" else None)
        if not self.asks:
            self.plan()
            self.move_the_board(chance)

    def some_answer(self, chance, seat):
        action = self.asks if self.asks and chance.random() < 0.75 else chance.choice(["decision", "swap"])
        name, odds = ("deal", 0.3) if action == "decision" else ("swap", 0.8)
        choice = chance.random() < odds
        return action, {name: choice}, {name: not choice}, first(wrong_phase=action != self.asks)

    def settle_fields(self, chance):
        return {}

    def settled(self, prompt, fields):
        self.history.append((self.asks, prompt))
        if self.asks == "decision":
            said = Counter(seat.settled[prompt].get("deal") for seat in self.still_in())
            self.tallies.append((said[True], said[False], said[None]))
            for seat in self.still_in():
                if seat.settled[prompt].get("deal"):
                    offer = self.room["offers"][-1]
                    seat.score, seat.label, seat.outcome = offer["amount"], offer["label"], "deal"
                    self.reached.add("dealt")
        else:
            swaps = [seat.settled[prompt].get("swap", False) for seat in self.still_in()]
            assert (self.room["swaps"], self.room["keeps"]) == (swaps.count(True), swaps.count(False))
        last = len(self.tallies) == len(self.rules["rounds"])
        self.ask("swap" if last and self.rules["swap"] and self.asks == "decision" else None)
        if last and not self.asks:
            self.finished = True
            self.closed()

    def closed(self):
        self.ask(None)
        if self.history:
            for seat in self.seats.values():
                alone = self.played_alone(seat)
                assert seat.outcome is None or alone == (seat.score, seat.label, seat.outcome)
                seat.score, seat.label, seat.outcome = alone

    def played_alone(self, seat):
        """Whatever the seat did not answer, it refused."""
        player = self.lone_player(**self.rules)
        for action, sent in self.history:
            if action in ("decision", "swap"):
                name = "deal" if action == "decision" else "swap"
                player.move(action, **{name: seat.settled.get(sent, {}).get(name, False)})
            else:
                player.move(action, token=action == "offer" and player.banker_token, **sent)
            if player.game["result"]:
                break
        held, result = player.game["held_case"], player.game["result"]
        if result and result["swapped"]:
            self.reached.add("swapped")
        game = player.finish()
        for lone, shared in zip(game["cases"], self.room["cases"], strict=True):
            assert (lone["amount"], lone["label"]) == (shared["amount"], shared["label"])
        won = game["offers"][-1] if game["offers"][-1]["accepted"] else game["cases"][held - 1]
        return won["amount"], won["label"], result["outcome"] if result else "no_deal"

    @invariant()
    def the_tallies_and_the_prizes_add_up(self):
        room = self.room
        tallies = [(offer["deals"], offer["no_deals"], offer["silent"]) for offer in room["offers"]]
        assert tallies in (self.tallies, [*self.tallies, (None, None, None)])
        revealed = self.finished and room["held_case"]
        seen = [case["amount"] for case in room["cases"] if case["amount"] is not None]
        assert sorted(seen) == [
            prize["amount"] for prize in room["prizes"] if revealed or not prize["in_play"]
        ]


def test_random_play_keeps_every_promise(clock, start_app, database_url):
    DealTogether.run(start_app(database_url), clock)
