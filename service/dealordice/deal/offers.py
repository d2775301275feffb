"""The offer move. The rules take an amount; this finds out which."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from dealordice.deal.bankers.guard import ask_plugin
from dealordice.deal.bankers.registry import BUILT_IN
from dealordice.deal.commands import OfferRequest
from dealordice.deal.formats import Prize
from dealordice.deal.rules import Game
from dealordice.engine.commands import Command, Deferred
from dealordice.errors import InvalidRequest, LimitReached
from dealordice.moves import Move

T = TypeVar("T")

# This is the service's limit and not a rule, so a transcript with more still verifies.
MAX_CORRECTIONS = 100


async def play_offer(
    request: OfferRequest, play: Callable[[Command[Game]], Awaitable[T | Deferred[Game]]]
) -> T:
    """A plug-in may be slow, so it is asked between two transactions, once every check has passed."""
    command = _OfferCommand(request)
    while isinstance(outcome := await play(command), Deferred):
        game = outcome.state
        command.quotes[game.round] = await ask_plugin(game.rules, game.situation_with_history())
    return outcome


class _OfferCommand:
    action = OfferRequest.action

    def __init__(self, request: OfferRequest) -> None:
        self._request = request
        self.quotes: dict[int, int] = {}  # what a plug-in has said, by round

    def fingerprint(self) -> str:
        return self._request.fingerprint()

    def apply(self, game: Game) -> Move[Game] | Deferred[Game]:
        amount, label = self._request.amount, self._request.label
        if game.has_human_banker:
            if amount is None:
                raise InvalidRequest("/amount", "A human banker names the offer. Send its amount.", "missing")
            if game.phase == "decide" and game.offers[-1].corrections >= MAX_CORRECTIONS:
                raise LimitReached(f"An offer may be corrected {MAX_CORRECTIONS} times. The last one stands.")
            return game.offer(Prize(amount, label))

        if amount is not None or label is not None:
            detail = f"The {game.rules.banker} banker makes its own offers. Send no fields."
            raise InvalidRequest("/label" if amount is None else "/amount", detail, "not_allowed")
        if game.phase == "decide":
            return Move(game, None)
        if game.rules.banker in BUILT_IN:
            return self._request.apply(game)
        game.require("offer")
        return game.offer(Prize(self.quotes[game.round])) if game.round in self.quotes else Deferred(game)
