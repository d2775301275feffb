"""Questions for tests, and a quiz's draws worked out from docs/fairness.md, not by the service."""

import hmac
from fractions import Fraction

from tests.support.rooms import bearer, ok

QUIZ = "/v1/quiz"
PRIZES = [100, 200, 300, 400, 500, 900]

TIMES = {"text": "7 x 8?", "choices": ["54", "56", "64"], "right": [2], "explanation": "Seven eights."}
CAPITAL = {"text": "The capital of France?", "answers": ["Paris"]}
ALOUD = {"text": "Name a noble gas."}


def board(server_seed, client_seed, round, prizes=PRIZES):
    """What each case holds, from the first."""
    blocks = (f"{client_seed}:{round}:{block}".encode() for block in range(2))
    stream = b"".join(hmac.digest(server_seed.encode(), block, "sha256") for block in blocks)
    words, pool = [int.from_bytes(stream[at : at + 4]) for at in range(0, 64, 4)], sorted(prizes)
    return [pool.pop(word * len(pool) // 2**32) for word in words[: len(prizes)]]


def moody_offer(server_seed, round, closed):
    seed = int.from_bytes(hmac.digest(server_seed.encode(), f"banker {round}".encode(), "sha256")[:8]) // 2
    return Fraction((70 + seed % 61) * sum(closed), 100 * len(closed)).__round__()


def as_host(host, part="", **query):
    return host.http.get(host.path + (part and f"/{part}"), params=query, headers=bearer(host.token))


def read_as_host(host, part="", **query):
    return ok(as_host(host, part, **query))


def refusal(answer):
    """Its code, and the field at fault if it names one."""
    problem = answer.json()
    return (problem["code"], problem["errors"][0]["pointer"]) if "errors" in problem else problem["code"]


def play_round(player, deal=True, **answer):
    player.move("ask")
    if player.move("answer", **answer)["phase"] == "offer":
        player.move("offer")
        player.move("decision", deal=deal, case=None if deal else 1)
    return player.game
