"""Finds a request's route by the last word of its path, where Starlette would try every route in turn."""

from collections import defaultdict
from collections.abc import Sequence

from starlette.routing import BaseRoute, Match, Route
from starlette.types import Receive, Scope, Send


class RouteIndex(BaseRoute):
    def __init__(self, routes: Sequence[Route]) -> None:
        by_last_word = defaultdict(list)
        for route in routes:
            by_last_word["" if route.path.endswith("}") else _last_word(route.path)].append(route)
        self._ending_in_a_parameter = by_last_word.pop("", [])
        self._candidates = {word: found + self._ending_in_a_parameter for word, found in by_last_word.items()}

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        best: tuple[Match, Scope] = Match.NONE, {}
        for route in self._routes_for(scope):
            match, found = route.matches(scope)
            if match is Match.FULL:
                return match, found
            if match is Match.PARTIAL and best[0] is Match.NONE:
                best = match, found
        return best

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await scope["route"].handle(scope, receive, send)

    def methods_for(self, scope: Scope) -> set[str]:
        routes = [route for route in self._routes_for(scope) if route.matches(scope)[0] is not Match.NONE]
        return {method for route in routes for method in route.methods or ()}

    def _routes_for(self, scope: Scope) -> list[Route]:
        return self._candidates.get(_last_word(scope["path"]), self._ending_in_a_parameter)


def _last_word(path: str) -> str:
    return path.rpartition("/")[2]
