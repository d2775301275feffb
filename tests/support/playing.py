"""Plays over HTTP, as any client would."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

DEAL = "/v1/deal-or-no-deal"
DICE = "/v1/chuck-a-luck"

# With the server seed "demo" and the client seed "alice".
DEMO_CASES = [500, 1000, 100, 10000, 250000, 1, 100000, 25000, 1000000, 500000]
DEMO_ROLLS = [[1, 4, 2], [6, 5, 6], [6, 4, 6]]


class Player:
    def __init__(self, http, root, **fields):
        answer = http.post(f"{root}/games", json=fields)
        assert answer.status_code == 201, answer.text
        self.http, self.path, self.game = http, answer.headers["Location"], answer.json()
        self.token, self.banker_token = self.game.pop("token"), self.game.pop("banker_token", None)

    @classmethod
    def resume(cls, http, path, token, banker_token=None):
        player = cls.__new__(cls)
        player.http, player.path, player.token, player.banker_token = http, path, token, banker_token
        player.game = player.read()
        return player

    def send(self, action, *, token=None, headers=None, via=None, content=None, **fields):
        headers = {"Authorization": f"Bearer {token or self.token}", **(headers or {})}
        body = json.dumps(fields) if content is None else content
        return (via or self.http).post(f"{self.path}/{action}", content=body, headers=headers)

    def move(self, action, **fields):
        answer = self.send(action, **fields)
        assert answer.status_code == 200, answer.text
        self.game = answer.json()
        return self.game

    def get(self, part="", **query):
        """As anyone, except for the review of a seat's game."""
        headers = {"Authorization": f"Bearer {self.token}"} if part == "review" and self.game["room"] else {}
        return self.http.get(self.path + (part and f"/{part}"), params=query, headers=headers)

    def read(self, part="", **query):
        answer = self.get(part, **query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def delete(self, token=None, **headers):
        return self.http.delete(
            self.path, headers={"Authorization": f"Bearer {token or self.token}", **headers}
        )

    def closed(self):
        return [case["number"] for case in self.game["cases"] if case["state"] == "closed"]

    def open_round(self):
        return self.move("open", cases=self.closed()[: self.game["left_to_open"]])

    def refuse_every_offer(self):
        while self.game["phase"] == "open":
            self.open_round()
            self.move("offer")
            self.move("decision", deal=False)
        return self.game

    def finish(self):
        """Plays either game to its end, from any phase."""
        while self.game["actions"]:
            match action := self.game["actions"][-1]:
                case "open":
                    self.open_round()
                case "offer" if self.banker_token:
                    self.move(action, token=self.banker_token, amount=1)
                case _:
                    fields = {"pick": {"case": 1}, "decision": {"deal": False}, "swap": {"swap": True}}
                    self.move(action, **fields.get(action, {}))
        return self.game


def demo_deal(http, **fields):
    """Holds 100,000 in case 7, and has opened 500, 25,000 and 250,000."""
    player = Player(http, DEAL, seed="demo", **fields)
    player.move("pick", case=7, client_seed="alice")
    player.move("open", cases=[1, 8, 5])
    return player


def refusal(answer, root=""):
    """The status and code of an error, once its shape has been checked."""
    assert answer.headers["Content-Type"] == "application/problem+json", answer.text
    problem = answer.json()
    assert problem["status"] == answer.status_code
    assert problem["type"] == f"{root}/problems/{problem['code']}"
    assert problem["title"]
    assert problem["detail"]
    return answer.status_code, problem["code"]


def pointers(answer):
    assert refusal(answer) == (422, "invalid_request"), answer.text
    return [fault["pointer"] for fault in answer.json()["errors"]]


def all_at_once(calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@contextmanager
def watching(http, path, last_id=None, token=None):
    """Yields an iterator of each message's event name, id and data."""
    headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    with http.stream("GET", f"{path}/stream", headers=headers) as answer:
        assert answer.status_code == 200
        assert answer.headers["Content-Type"].startswith("text/event-stream")
        yield _messages(answer.iter_lines())


def _messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "event" in fields:
            yield fields["event"], fields["id"], json.loads(fields["data"])
            fields = {}
