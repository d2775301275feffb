"""The same dice bets, played on this service and on boardgame.io."""

import time
from abc import ABC, abstractmethod
from collections import deque

import psutil
import uvloop

from benchmarks.boardgame.node import NodeLoad, serve_boardgame
from benchmarks.load import BET, DICE, create_games, play, script
from benchmarks.rig import Rig
from tests.support.processes import Server

_CONNECTIONS = 64
_BETS = 25  # Games are short, because boardgame.io copies a match's whole log on every move.


class Side(ABC):
    def __init__(self, server: Server, load: psutil.Process) -> None:
        self._processes = {"server": psutil.Process(server.process.pid), "load": load}
        self._cpu_seconds = dict.fromkeys(self._processes, 0.0)
        self._seconds = 0.0

    @abstractmethod
    def prepare(self) -> None:
        """Makes a new game for each connection."""

    @abstractmethod
    def play(self) -> None:
        """Makes every game's bets, each once the one before is answered."""

    @abstractmethod
    def check(self) -> None:
        """Reads the games back, and raises unless every bet was stored."""

    def rate(self, seconds: float) -> float:
        """Bets a second, over whole games. Only the playing is timed."""
        bets, spent = 0, 0.0
        while spent < seconds:
            self.prepare()
            spent += self._time_play()
            self.check()
            bets += _CONNECTIONS * _BETS
        return bets / spent

    def cpu_shares(self) -> dict[str, float]:
        """How much of its core each process has used while playing."""
        return {name: used / self._seconds for name, used in self._cpu_seconds.items()}

    def _time_play(self) -> float:
        cpu_before, started = self._cpu_clocks(), time.perf_counter()
        self.play()
        seconds = time.perf_counter() - started
        for name, clock in self._cpu_clocks().items():
            self._cpu_seconds[name] += clock - cpu_before[name]
        self._seconds += seconds
        return seconds

    def _cpu_clocks(self) -> dict[str, float]:
        times = {name: process.cpu_times() for name, process in self._processes.items()}
        return {name: used.user + used.system for name, used in times.items()}


class Service(Side):
    def __init__(self, rig: Rig) -> None:
        self._server = rig.serve(rig.new_database())
        super().__init__(self._server, load=psutil.Process())

    def prepare(self) -> None:
        self._games = create_games(self._server, DICE, _CONNECTIONS)
        self._scripts = deque(script(DICE, game, [BET] * _BETS) for game in self._games)

    def play(self) -> None:
        uvloop.run(play(self._server, self._scripts, _CONNECTIONS))

    def check(self) -> None:
        for game in self._games:
            stored = self._server.http.get(f"{DICE}/games/{game['id']}").raise_for_status().json()
            if stored["version"] != _BETS:
                raise RuntimeError(f"A bet was not stored: {stored}")


class BoardgameIo(Side):
    def __init__(self, rig: Rig, *server_options: object) -> None:
        server = serve_boardgame(rig, *server_options)
        self._load = NodeLoad(rig, "load.js", server.port, _CONNECTIONS, _BETS)
        super().__init__(server, load=psutil.Process(self._load.process.pid))

    def prepare(self) -> None:
        self._load.take_step("prepare")

    def play(self) -> None:
        self._load.take_step("play")

    def check(self) -> None:
        self._load.take_step("check")
