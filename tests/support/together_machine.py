"""What random play has in common in rooms that share a board or a cage: prompts, answers and the clock."""

from datetime import datetime, timedelta

from hypothesis.stateful import invariant

from tests.support.playing import DEAL, Player
from tests.support.room_machine import RoomMachine, first
from tests.support.rooms import ok
from tests.support.twin_rooms import shown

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
                seat.took_part |= bool(seat.pending and seat.pending.get("bets") != [])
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
