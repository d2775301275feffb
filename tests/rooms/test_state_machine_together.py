"""Random play, legal or not, in rooms that share a board or a cage."""

from collections import Counter
from datetime import datetime, timedelta

import pytest
from hypothesis.stateful import initialize, invariant

from dealordice.deal.formats import choose_board
from dealordice.deal.rules import Game
from dealordice.fairness import Seeds
from tests.support.playing import DEAL, DEMO_CASES, DICE, Player
from tests.support.room_machine import (
    CHANCE,
    RoomMachine,
    deal_rules,
    dice_rules,
    first,
    net,
    new_key,
    shown,
    some_bets,
)
from tests.support.rooms import Host, ok

pytestmark = pytest.mark.slow

PUBLIC = ("", "standings", "standings.csv", "transcript", "analysis")


class Together(RoomMachine):
    wanted = RoomMachine.wanted | {
        *("answer", "changed answer", "answer: prompt_closed", "answer: seat_out", "answer: room_finished"),
        *("settle", "settle: prompt_closed", "played out"),
        *("remove with an answer pending", "new token with an answer pending"),
        *("countdown", "autopilot", "autopilot off", "brought forward", "the clock settles", "run again"),
    }
    is_ready = False

    def open(self, root, **fields):
        self.prompt, self.history, self.pace = 0, [], None
        super().open(root, 2, **fields)

    def round(self, chance):
        timing = chance.choice([self.countdown, self.autopilot, self.autopilot])
        return [self.play, timing, *self.interruptions(chance), self.play, self.settle]

    def rematch(self, chance):
        was_finished = self.finished
        super().rematch(chance)
        if was_finished:
            self.prompt, self.history = 0, []
            self.restart()

    def ask(self, action):
        self.asks = action
        self.prompt += bool(action)
        self.count_down(None)
        self.step_at, self.is_timed, self.ran_again = None, False, False
        for seat in self.seats.values():
            seat.pending = None

    def count_down(self, seconds, settles=False):
        self.closes_at = seconds and self.clock.after(seconds)
        self.settle_seconds, self.is_timed = seconds if settles else None, True

    def countdown(self, chance):
        (prompt, code), seconds = self.some_prompt(chance), chance.choice([None, 4, 30, 30])
        fields = {"seconds": seconds, "settle": chance.random() < 0.8} if seconds else {}
        if self.host_move("countdown", code, "countdown", prompt=prompt, **fields):
            self.count_down(seconds, fields.get("settle"))

    def autopilot(self, chance):
        if self.pace and chance.random() < 0.6:
            self.host_move("autopilot off", None, "autopilot", on=False)
            self.stop_autopilot()
            return
        pace = {"answer_seconds": chance.choice([2, 20, 20]), "step_seconds": chance.choice([1, 3])}
        if self.host_move("autopilot", first(room_finished=self.finished), "autopilot", on=True, **pace):
            self.stop_autopilot()
            self.pace, self.is_timed = pace, False

    def stop_autopilot(self):
        if self.pace:
            self.count_down(None)
        self.pace = self.step_at = None

    def plan(self):
        waiting = [seat for seat in self.still_in() if seat.pending is None]
        was_ready, self.is_ready = self.is_ready, not waiting and bool(self.still_in() or self.root == DEAL)
        if self.finished:
            self.stop_autopilot()
        if not (self.pace and self.seats):
            return
        next_step = self.clock.after(self.pace["step_seconds"])
        if not self.asks:
            if not (self.room["phase"] == "offer" and self.rules["banker"] == "human"):
                self.step_at = self.step_at or next_step
            return
        if not self.is_timed:
            self.count_down(self.pace["answer_seconds"], settles=True)
            was_ready = False
        if self.settle_seconds and self.is_ready and not was_ready and next_step < self.closes_at:
            self.closes_at = next_step
            self.reached.add("brought forward")

    @property
    def next_at(self):
        return self.step_at or (self.settle_seconds and self.closes_at)

    def wait_for_the_clock(self, late=0):
        """Gives its events, or None if the room's end came first."""
        moment = datetime.fromisoformat(self.next_at) + timedelta(seconds=late)
        time = self.clock.after((moment - self.clock.read()).total_seconds())
        if self.ends_at and self.ends_at <= time:
            self.reach_the_end(time)
            return None
        return self.set_clock(time)

    def still_in(self):
        return [seat for seat in self.seats.values() if seat.outcome is None]

    def some_prompt(self, chance):
        prompt = max(0, self.prompt + chance.choice([0] * 11 + [-1, 1]))
        return prompt, first(
            room_finished=self.finished, prompt_closed=not self.asks or prompt != self.prompt
        )

    def play(self, chance):
        """Some seats answer, and may think again."""
        seats = chance.choices(list(self.seats.values()), k=len(self.seats))
        if sum(self.answer_as(seat, chance) for seat in seats):
            self.nobody_else_can_tell()

    def answer_as(self, seat, chance):
        prompt, code = self.some_prompt(chance)
        action, fields, decoy, against_the_rules = self.some_answer(chance, seat)
        code = code or first(seat_out=seat.outcome) or against_the_rules

        def send(host, index):
            sent = decoy if index and not code else fields
            return host.send(action, token=seat.tokens[index], prompt=prompt, **sent)

        if self.attempt("answer", code, send, hidden=["answer"]):
            if seat.pending not in (None, pending := {"prompt": prompt, **fields}):
                self.reached.add("changed answer")
            seat.pending = pending
        return not code

    def nobody_else_can_tell(self):
        room, twin = self.hosts
        for part in PUBLIC if self.root == DEAL else PUBLIC[:-1]:
            seen = room.get(part), twin.get(part)
            assert shown(seen[0]) == shown(seen[1])
            assert seen[0].headers.get("ETag") == seen[1].headers.get("ETag")
        for seat in self.seats.values():
            own, twins = (shown(self.own_view(index, seat.tokens), ["answer"]) for index in (0, 1))
            assert own == twins

    def settle(self, chance):
        (prompt, code), fields = self.some_prompt(chance), self.settle_fields(chance)
        by_clock = self.settle_seconds and not code and chance.random() < 0.8
        for seat in self.seats.values():
            if seat.pending and not code:  # The twin catches up, and both keep the same version.
                for index, host in enumerate(self.hosts):
                    ok(host.send(self.asks, token=seat.tokens[index], **seat.pending))
        if (
            self.let_the_countdown_end(chance)
            if by_clock
            else self.host_move("settle", code, "settle", prompt=prompt, **fields)
        ):
            self.begun = True
            for seat in self.still_in():
                seat.settled[prompt] = seat.pending or {}
                seat.took_part |= "deal" in seat.settled[prompt] or bool(seat.settled[prompt].get("bets"))
            self.settled(prompt, {} if by_clock else fields)
            double_click = first(room_finished=self.finished, prompt_closed=True)
            self.host_move("settle", double_click, "settle", prompt=prompt)
            if self.finished:
                self.reached.add("played out")

    def let_the_countdown_end(self, chance):
        """True if it settled the prompt."""
        late = chance.choice([0, 3, 4])
        if (events := self.wait_for_the_clock(late)) is None:
            return False
        if late > 3 and not self.ran_again:
            assert events == []
            self.count_down(self.settle_seconds, settles=True)
            self.reached.add("run again")
            self.ran_again = True
            self.the_prompt_counts_the_seats()
            return self.let_the_countdown_end(chance)
        assert [event["type"] for event in events] == ["settle"]
        self.reached.add("the clock settles")
        return True

    @invariant()
    def the_autopilot_shows_its_next_time(self):
        assert self.room["autopilot"] == (self.pace and {**self.pace, "next_at": self.next_at})

    @invariant()
    def the_prompt_counts_the_seats(self):
        answered = sum(seat.pending is not None for seat in self.seats.values())
        counts = {
            "number": self.prompt,
            "answered": answered,
            "expected": len(self.still_in()),
            "closes_at": self.closes_at,
            "settles": bool(self.settle_seconds),
        }
        assert self.room["prompt"] == (counts if self.asks else None)
        assert (self.room["fairness"]["server_seed"] is not None) == self.finished

    def lone_player(self, **changes):
        return Player(self.http, self.root, **changes, seed=self.room["fairness"]["server_seed"])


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


@pytest.mark.parametrize("machine", [DealTogether, DiceTogether])
def test_random_play_keeps_every_promise(clock, start_app, database_url, machine):
    machine.run(start_app(database_url), clock)


def test_rooms_that_differ_only_in_closed_cases_look_the_same(http):
    rules = choose_board(None, None)

    def first_three(seed):
        return Game(rules, Seeds.create(seed)).pick(7, "alice").state.layout[:3]

    def all_that_shows(seed):
        host = Host(http, DEAL, seed=seed)
        dealer, other = host.join("A"), host.join("B")
        seen = [host.send("pick", case=7, client_seed="alice"), host.send("open", cases=[1, 2, 3])]
        seen += [host.send("offer"), dealer.send("decision", prompt=1, deal=True)]
        seen += [host.get(part) for part in PUBLIC]
        seen += [host.send("settle", prompt=1), dealer.get(), other.get()]
        seen += [host.send("open", case=case) for case in (1, 7, 11)]
        seen += [host.get(part) for part in PUBLIC]
        cases = [case["amount"] for case in host.move("close")["cases"]]
        return [shown(answer, ["commitment"]) for answer in seen], cases

    demo = first_three("demo")
    twin = next(seed for seed in map(str, range(100_000)) if first_three(seed) == demo)
    (one, its_cases), (another, other_cases) = all_that_shows("demo"), all_that_shows(twin)
    assert its_cases == DEMO_CASES != other_cases
    assert one == another
