"""What reviews and best play cost, against the simpler things that they are made of."""

import itertools
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import httpx

from benchmarks import review_crowds
from benchmarks.analysis import FIRST_OFFER
from benchmarks.load import DEAL, Players
from benchmarks.rig import Rig, in_turns, milliseconds, show_ratio
from dealordice import best_play, compare, deal_at
from tests.support.processes import Server

_SEATS = 1_000
# No question is asked twice, so the cache never helps. So little wealth makes every break-even a search.
_wealths = itertools.count(1_000)


def run(rig: Rig) -> None:
    server = rig.serve(rig.new_database())
    game, room = _played(server.http, "games"), _played(server.http, "rooms")
    remaining = [cents / 100 for cents in FIRST_OFFER.remaining]

    def advise() -> None:
        _post(server.http, f"{DEAL}/analysis", format="us", remaining=remaining, wealth=next(_wealths))

    def review(path: str, **query: int) -> None:
        server.http.get(f"{path}/review", params={"wealth": next(_wealths), **query}).raise_for_status()

    sides: dict[str, Callable[[], object]] = {
        "advice at 20 prizes": advise,
        "a whole us game's review": partial(review, game),
        "the review of a us room of 1,000 seats": partial(review, room, limit=_SEATS),
    }
    advice, alone, together = in_turns(
        {name: partial(milliseconds, side) for name, side in sides.items()}, 5, "ms"
    ).values()
    show_ratio("a game's review / one piece of advice", alone, advice)
    show_ratio("a room's review / a game's", together, alone)

    players = Players(server)
    rates: dict[str, Callable[[], float]] = {
        "beside endless reviews": lambda: players.rate(
            beside=[_review_without_pause(server, path) for path in (game, room)]
        ),
        "alone": partial(_rate_once_quiet, players),
    }
    show_ratio("moves beside endless reviews / alone", *in_turns(rates, 5, "moves/s").values())

    strategies: dict[str, Callable[[], object]] = {
        "20,000 ten-case games of best_play": lambda: compare({"best": best_play()}, seed=1),
        "and of deal_at(0.8)": lambda: compare({"share": deal_at(0.8)}, seed=1),
    }
    show_ratio(
        "best_play / deal_at",
        *in_turns({name: partial(milliseconds, side) for name, side in strategies.items()}, 5, "ms").values(),
    )

    review_crowds.run(rig)


def _played(http: httpx.Client, what: str) -> str:
    """The path of a game or a room on one board, in which everyone has refused all nine offers."""
    view = _post(http, f"{DEAL}/{what}", format="us", swap=False, seed="demo")
    path, token = f"{DEAL}/{what}/{view['id']}", view["token"]
    seats = [
        _post(http, f"{path}/seats", name=f"Seat {n}")["token"]
        for n in range(_SEATS if what == "rooms" else 0)
    ]
    view, closed = _post(http, f"{path}/pick", token, case=26), iter(range(1, 26))
    while view["phase"] == "open":
        _post(http, f"{path}/open", token, cases=list(itertools.islice(closed, view["left_to_open"])))
        view = _post(http, f"{path}/offer", token)
        if not seats:
            view = _post(http, f"{path}/decision", token, deal=False)
            continue
        for seat in seats[view["round"] :: 9]:  # The rest are silent, which is as much to write.
            _post(http, f"{path}/decision", seat, prompt=view["round"], deal=False)
        view = _post(http, f"{path}/settle", token, prompt=view["round"])
    return path


def _post(http: httpx.Client, path: str, token: str = "none", **fields: object) -> Any:
    return (
        http.post(path, json=fields, headers={"Authorization": f"Bearer {token}"}).raise_for_status().json()
    )


def _rate_once_quiet(players: Players) -> float:
    time.sleep(2)  # The solver finishes the question that it had begun.
    return players.rate()


async def _review_without_pause(server: Server, path: str) -> None:
    async with httpx.AsyncClient(base_url=server.url, timeout=120, trust_env=False, verify=False) as http:
        for wealth in _wealths:
            (await http.get(f"{path}/review", params={"wealth": wealth})).raise_for_status()
