"""The offer move. The rules take an amount; this finds out which."""

from dataclasses import dataclass, replace
from functools import partial

from dealordice.cases.bankers.guard import ask_plugin
from dealordice.cases.bankers.registry import BUILT_IN
from dealordice.cases.prizes import Prize
from dealordice.deal.commands import OfferRequest
from dealordice.deal.rules import Game
from dealordice.engine.commands import Deferred
from dealordice.errors import InvalidRequest, LimitReached
from dealordice.moves import Move

# This is the service's limit and not a rule, so a transcript with more still verifies.
MAX_CORRECTIONS = 100


@dataclass(frozen=True)
class OfferCommand:
    action = OfferRequest.action

    request: OfferRequest
    quote: tuple[Game, int] | None = None
    """What a plug-in has said, and of which game. A game counts its undos, so no quote outlives one."""

    def fingerprint(self) -> str:
        return self.request.fingerprint()

    def apply(self, game: Game) -> Move[Game] | Deferred[Game]:
        amount, label = self.request.amount, self.request.label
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
            return self.request.apply(game)
        game.require("offer")
        if self.quote and self.quote[0] == game:
            return game.offer(Prize(self.quote[1]))
        return Deferred(partial(self._with_quote, game))

    async def _with_quote(self, game: Game) -> "OfferCommand":
        """A plug-in may be slow, so it is asked between two transactions, once every check has passed."""
        return replace(self, quote=(game, await ask_plugin(game.rules, game.situation_with_history())))
