"""Hosts and plays rooms over HTTP, as any client would."""

import json

from tests.support.playing import DEAL, Player, watching
from tests.support.processes import eventually


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def ok(answer, status=200):
    assert answer.status_code == status, answer.text
    return answer.json() if answer.content else None


class Host:
    """`room` is the view that the last of the host's own moves gave."""

    def __init__(self, http, root, **fields):
        answer = http.post(f"{root}/rooms", json=fields)
        self.http, self.room, self.path = http, ok(answer, 201), answer.headers["Location"]
        self.token, self.banker_token = self.room.pop("token"), self.room.pop("banker_token", None)

    @classmethod
    def resume(cls, http, path, token, banker_token=None):
        host = cls.__new__(cls)
        host.http, host.path, host.token, host.banker_token = http, path, token, banker_token
        host.room = host.read()
        return host

    def send(self, action, *, token=None, headers=None, via=None, **fields):
        headers = bearer(token or self.token) | (headers or {})
        return (via or self.http).post(f"{self.path}/{action}", content=json.dumps(fields), headers=headers)

    def move(self, action, **fields):
        self.room = ok(self.send(action, **fields))
        return self.room

    def settle(self, **fields):
        return self.move("settle", prompt=self.room["prompt"]["number"], **fields)

    def next_change(self):
        """Waits for someone else, such as the room's clock, to change the room from how it last was read."""
        self.room = eventually(lambda: (now := self.read())["version"] > self.room["version"] and now)
        return self.room

    def at(self, clock, time):
        """Sets the clock, and gives the room once the room's own clock has acted."""
        self.room = self.read()
        clock.set(time)
        return self.next_change()

    def open_round(self):
        closed = [case["number"] for case in self.room["cases"] if case["state"] == "closed"]
        return self.move("open", cases=closed[: self.room["left_to_open"]])

    def delete(self, part="", *, token=None, headers=None, via=None):
        return (via or self.http).delete(
            self.path + part, headers=bearer(token or self.token) | (headers or {})
        )

    def get(self, part="", **query):
        """As anyone, except for the reviews, which only the host may read."""
        headers = bearer(self.token) if part.startswith("review") or query.get("decisions") else {}
        return self.http.get(self.path + (part and f"/{part}"), params=query, headers=headers)

    def read(self, part="", **query):
        return ok(self.get(part, **query))

    def standings(self, *columns):
        return [tuple(row[name] for name in columns) for row in self.read("standings", limit=1000)["items"]]

    def try_join(self, name, *, headers=None, via=None, **fields):
        return (via or self.http).post(f"{self.path}/seats", json={"name": name, **fields}, headers=headers)

    def join(self, name, **options):
        joined = ok(self.try_join(name, **options), 201)
        return Seat(self, joined["number"], joined["token"])

    def rematch(self, **fields):
        answer = self.send("rematch", **fields)
        ok(answer, 201)
        return Host.resume(self.http, answer.headers["Location"], self.token, self.banker_token)


class Seat:
    def __init__(self, host, number, token):
        self.host, self.number, self.token = host, number, token

    def send(self, action, **fields):
        """To the prompt that the host last saw, unless one is given."""
        prompt = (self.host.room["prompt"] or {"number": 0})["number"]
        return self.host.send(action, token=self.token, **{"prompt": prompt, **fields})

    def answer(self, action, **fields):
        return ok(self.send(action, **fields))

    def bet(self, amount, number):
        return self.answer("bets", bets=[{"amount": amount, "number": number}])

    def get(self):
        return self.host.http.get(f"{self.host.path}/seat", headers=bearer(self.token))

    def read(self):
        return ok(self.get())

    def watch(self, via=None):
        return watching(via or self.host.http, f"{self.host.path}/seat", token=self.token)

    def start_game(self):
        answer = self.host.send("games", token=self.token)
        ok(answer, 201)
        return Player.resume(self.host.http, answer.headers["Location"], self.token, self.host.banker_token)


def demo_room(http, **fields):
    """It holds 100,000 in case 7, and has opened 500, 25,000 and 250,000."""
    host = Host(http, DEAL, seed="demo", **fields)
    host.move("pick", case=7, client_seed="alice")
    host.move("open", cases=[1, 8, 5])
    return host
