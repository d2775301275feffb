"""What random play has in common in any room: seats come and go, and a model says what must come of it.

Every request goes to the room and to its twin, whose seats always have other answers pending."""

import uuid
from dataclasses import dataclass, field
from random import Random

from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.verify import verify
from tests.support.places import in_order
from tests.support.playing import DICE, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host, bearer, ok
from tests.support.seeds import repeatable_seeds
from tests.support.twin_rooms import shown

MAX_SEATS, STEPS = 3, 44
CHANCE = st.runner().map(lambda machine: machine.chance)


@dataclass
class ModelSeat:
    name: str
    tokens: dict  # by room: 0, and 1 for the twin
    score: float | None = None
    label: str | None = None
    outcome: str | None = None
    pending: dict | None = None
    settled: dict = field(default_factory=dict)  # its answers, by prompt
    player: object = None
    took_part: bool = False
    chips_added: int = 0
    earlier: list = field(default_factory=list)  # the scores that counted, in the series' earlier rooms


def first(**refusals):
    """The code of the first refusal that applies, if any."""
    return next((code for code, applies in refusals.items() if applies), None)


def new_key():
    return {"Idempotency-Key": uuid.uuid4().hex}


class RoomMachine(RuleBasedStateMachine):
    wanted = frozenset(
        {
            *("join", "late join", "join: room_locked", "join: room_full", "join: name_taken"),
            *("lock", "remove", "remove many", "new token", "close", "rematch"),
            *("deadline", "deadline: invalid_request", "the clock closes", "retry"),
            *("podium", "absent from the podium", "a total of two rooms", "new series"),
        }
    )
    starting_score = None

    @classmethod
    def run(cls, http, clock):
        """Plays one seed after another, until every kind of step has been reached."""
        reached, once = set(), settings(max_examples=1, stateful_step_count=STEPS, phases=[Phase.generate])
        with repeatable_seeds() as seeds:
            for seed in range(20):
                run_state_machine_as_test(
                    lambda seed=seed: cls(http, clock, seeds, reached, seed), settings=once
                )
                if cls.wanted <= reached:
                    break
        assert cls.wanted - reached == set()

    def __init__(self, http, clock, seeds, reached, seed):
        super().__init__()
        self.chance = Random(seed)
        self.http, self.clock, self.seeds, self.reached = http, clock, seeds, reached
        self.ends_at, self.earlier_rooms, self.first_answers = None, 0, []
        self.hosts, self.seats, self.last_number = [], {}, 0
        self.locked = self.finished = self.begun = False
        self.agenda, self.steps_left = [], STEPS - 1

    def open(self, root, copies, **fields):
        self.seeds.seed(repr(fields))
        self.root, self.fields = root, fields
        self.hosts = [Host(self.http, root, max_seats=MAX_SEATS, **fields) for _ in range(copies)]
        self.read()
        self.commitment = (self.room["fairness"] or {}).get("commitment")
        for name in ("Ann", "Bo", "ANN", "Cy", "Di"):
            self.join_as(name)

    def read(self):
        self.transcript = self.hosts[0].read("transcript")
        self.room = self.transcript["room"]

    def attempt(self, step, code, send, hidden=()):
        """`send(host, index)` must be refused with that code, or with none succeed. Gives the answers."""
        draws, before, answers = self.seeds.getstate(), self.transcript, []
        for index, host in enumerate(self.hosts):
            self.seeds.setstate(draws)
            answers.append(send(host, index))
        self.read()
        note(f"{step}: {answers[0].request.url.path} {answers[0].request.content} {answers[0].status_code}")
        assert (None if answers[0].is_success else refusal(answers[0])[1]) == code, answers[0].text
        assert shown(answers[0], hidden) == shown(answers[-1], hidden)
        self.reached.add(f"{step}: {code}" if code else step)
        if code:
            assert self.transcript == before
            return None
        assert self.transcript == before or self.room["version"] > before["room"]["version"]
        if "Idempotency-Key" in answers[0].request.headers:
            self.first_answers.append(answers[0])
        return answers

    def host_move(self, step, code, action, **fields):
        ignores_keys = action in ("games", "rematch") or action.endswith("/token")
        headers = {} if ignores_keys else new_key()
        return self.attempt(step, code, lambda host, _: host.send(action, headers=headers, **fields))

    def retry_everything(self, _=None):
        """A seat that has been removed leaves even the answers that were given before."""
        before = self.transcript
        for answer in self.first_answers:
            given, again = answer.json(), ok(self.http.send(answer.request))
            kept = [row for row in given["leaders"] if row["number"] in self.seats]
            assert again == {**given, "leaders": in_order(kept, given["phase"] == "finished")}
            self.reached.add("retry")
        self.read()
        assert self.transcript == before

    def deadline(self, chance):
        seconds = chance.choice([None, 0, 9, 500, 500])
        at = None if seconds is None else self.clock.after(seconds)
        code = first(room_finished=self.finished, invalid_request=seconds == 0)
        if self.host_move("deadline", code, "deadline", **{"at": at} if at else {}):
            self.ends_at = at

    def set_clock(self, time):
        """Waits for the rooms' clock to act. Gives the events that it made."""
        self.read()
        version, logged = self.room["version"], len(self.transcript["events"])
        self.clock.set(time)
        eventually(lambda: all(host.read()["version"] > version for host in self.hosts), seconds=20)
        self.read()
        note(f"the clock is set to {time}")
        assert self.room["version"] == version + 1
        assert shown(self.hosts[0].get()) == shown(self.hosts[-1].get())
        events = self.transcript["events"][logged:]
        assert all((event["by"], event["at"]) == ("clock", time) for event in events)
        return events

    def reach_the_end(self, time):
        assert [event["type"] for event in self.set_clock(time)] == ["close"]
        self.reached.add("the clock closes")
        self.finished = True
        self.closed()

    def some_number(self, chance):
        answered = [number for number, seat in self.seats.items() if seat.pending]
        return chance.choice([*self.seats, *answered * 4, chance.randint(1, self.last_number + 1)])

    def join_as(self, name, by_host=False):
        code = first(
            room_finished=self.finished,
            room_locked=self.locked and not by_host,
            room_full=len(self.seats) == MAX_SEATS,
            name_taken=name.lower() in [seat.name.lower() for seat in self.seats.values()],
        )
        if answers := self.attempt(
            "join", code, lambda host, _: host.try_join(name, headers=bearer(host.token) if by_host else {})
        ):
            self.last_number += 1
            tokens = {index: answer.json()["token"] for index, answer in enumerate(answers)}
            self.seats[self.last_number] = ModelSeat(name, tokens, self.starting_score)
            if self.begun:
                self.reached.add("late join")

    def join(self, chance):
        self.join_as(chance.choice(["bo", "Di", "=Ed", "Flo", "Gus"]), by_host=chance.random() < 0.8)

    def lock(self, _):
        self.locked = not self.locked
        self.host_move("lock", None, "lock", locked=self.locked)
        self.join_as("Hal")

    def remove(self, chance):
        number = self.some_number(chance)
        if chance.random() < 0.4:
            self.attempt("remove many", None, lambda host, _: host.delete(f"/seats?after={number}"))
            self.seats = {kept: seat for kept, seat in self.seats.items() if kept <= number}
            return
        code = first(seat_not_found=number not in self.seats)
        if self.attempt("remove", code, lambda host, _: host.delete(f"/seats/{number}")):
            seat = self.seats.pop(number)
            self.no_longer_works(seat.tokens)
            if seat.pending:
                self.reached.add("remove with an answer pending")

    def new_token(self, chance):
        number = self.some_number(chance)
        code = first(seat_not_found=number not in self.seats)
        if answers := self.host_move("new token", code, f"seats/{number}/token"):
            seat = self.seats[number]
            self.no_longer_works(seat.tokens)
            if seat.pending:
                self.reached.add("new token with an answer pending")
            seat.tokens = {index: answer.json()["token"] for index, answer in enumerate(answers)}
            seat.pending = None

    def no_longer_works(self, tokens):
        assert refusal(self.own_view(0, tokens)) == (403, "wrong_token")

    def close(self, chance):
        if self.ends_at and not self.finished and chance.random() < 0.7:
            self.reach_the_end(self.ends_at)
        if self.host_move("close", first(room_finished=self.finished), "close"):
            self.finished = True
            self.closed()

    def rematch(self, chance):
        afresh, code = chance.random() < 0.25, first(wrong_phase=not self.finished)
        if answers := self.host_move("rematch", code, "rematch", new_series=afresh):
            self.check_the_finished_room()
            self.hosts = [
                Host.resume(self.http, answer.headers["Location"], host.token, host.banker_token)
                for host, answer in zip(self.hosts, answers, strict=True)
            ]
            if afresh and any(map(self.counted_scores, self.seats.values())):
                self.reached.add("new series")
            self.seats = {
                number: ModelSeat(
                    seat.name,
                    seat.tokens,
                    self.starting_score,
                    earlier=[] if afresh else self.counted_scores(seat),
                )
                for number, seat in self.seats.items()
            }
            self.earlier_rooms = 0 if afresh else self.earlier_rooms + 1
            self.ends_at, self.first_answers = None, []
            self.finished = self.begun = False
            self.read()
            self.commitment = (self.room["fairness"] or {}).get("commitment")

    def interruptions(self, chance):
        steps = chance.sample([[self.lock], [self.remove, self.join], [self.new_token], [self.deadline]], 2)
        return [step for group in steps for step in group]

    @rule(chance=CHANCE)
    def step(self, chance):
        """Steps come in loose rounds: drawn evenly, they would seldom get a room far."""
        self.steps_left -= 1
        if self.steps_left == 4:
            self.agenda = [self.rematch, self.close]
        elif not self.agenda and self.finished:
            self.agenda = [self.play, chance.choice([self.close, self.join, self.remove]), self.rematch]
        elif not self.agenda:
            self.agenda = self.round(chance) + chance.choice([[]] * 9 + [[self.close]])
        self.agenda.pop(0)(chance)
        self.plan()

    def plan(self):
        """Brings the model's own deadlines up to date, after a step."""

    def counts(self, seat):
        return self.finished and seat.took_part and seat.score is not None

    def counted_scores(self, seat):
        return seat.earlier + [seat.score] * self.counts(seat)

    def total(self, seat):
        scores = self.counted_scores(seat)
        if len(scores) > 1:
            self.reached.add("a total of two rooms")
        return {"score": round(sum(scores), 2) if scores else None, "played": len(scores)}

    def own_view(self, index, tokens):
        return self.http.get(f"{self.hosts[index].path}/seat", headers=bearer(tokens[index]))

    @invariant()
    def the_standings_and_each_seats_own_view_are_the_models(self):
        rows = [
            {
                "number": number,
                "name": seat.name,
                "score": seat.score,
                "label": seat.label,
                "outcome": seat.outcome,
                "game": seat.player and seat.player.path,
                "took_part": seat.took_part,
                "balance": seat.score if self.root == DICE else None,
                "chips_added": seat.chips_added,
                "rebuys": 0,
                "team": None,
            }
            for number, seat in self.seats.items()
        ]
        rows, room = in_order(rows, self.finished), self.room
        assert room["ends_at"] == self.ends_at
        assert (room["leaders"], room["seats"], room["locked"]) == (rows, len(rows), self.locked)
        assert (room["phase"] == "finished") == self.finished
        for row, listed in zip(rows, self.transcript["seats"], strict=True):
            seat = self.seats[row["number"]]
            own = ok(self.own_view(0, seat.tokens))
            assert row.items() <= listed.items()
            assert {**row, "answer": seat.pending, "version": room["version"]}.items() <= own.items()
            assert own["series"] == self.total(seat)

    @invariant()
    def a_series_is_the_sum_of_its_rooms(self):
        rows = [{"number": n, "name": seat.name, **self.total(seat)} for n, seat in self.seats.items()]
        rooms = self.earlier_rooms + self.finished
        assert self.hosts[0].read("series") == {"rooms": rooms, "items": in_order(rows), "total": len(rows)}

    @invariant()
    def the_podium_has_those_who_took_part(self):
        if not self.finished:
            return
        seats = [seat for seat in self.seats.values() if self.counts(seat)]
        places = []
        for score in sorted({seat.score for seat in seats}, reverse=True):
            place = 1 + sum(seat.score > score for seat in seats)
            names = [seat.name for seat in seats if seat.score == score]
            places.append({"place": place, "score": score, "seats": len(names), "names": names})
            self.reached.add("podium" if len(seats) == len(self.seats) else "absent from the podium")
        assert shown(self.hosts[0].get("podium"), ["label"]) == {"items": places}

    def check_the_finished_room(self):
        assert self.hosts[0].read("standings") == {"items": self.room["leaders"], "total": len(self.seats)}
        verify(ROOM_KINDS, self.transcript, self.commitment)
        self.retry_everything()

    def teardown(self):
        if self.hosts and not self.finished:
            self.hosts[0].send("close")
            self.read()
        if self.hosts:
            self.check_the_finished_room()
