"""The offer move. The rules take an amount; this finds out which."""

from collections.abc import Mapping

from dealordice.deal.bankers.registry import BUILT_IN, create_banker
from dealordice.deal.formats import Prize
from dealordice.deal.requests import OfferRequest
from dealordice.deal.rules import Game
from dealordice.errors import InvalidRequest


class QuoteNeeded(Exception):
    """Every check has passed, but the plug-in must be asked outside the transaction."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game


def make_offer(game: Game, request: OfferRequest, quotes: Mapping[int, int]) -> Game:
    """`quotes` has what a plug-in has answered so far, by round."""
    if game.has_human_banker:
        if request.amount is None:
            raise InvalidRequest("/amount", "A human banker names the offer. Send its amount.")
        return game.offer(Prize(request.amount, request.label))

    if request.amount is not None or request.label is not None:
        pointer = "/label" if request.amount is None else "/amount"
        raise InvalidRequest(pointer, f"The {game.rules.banker} banker makes its own offers. Send no fields.")
    if game.phase == "decide":
        return game
    game.require("offer")
    if game.rules.banker in BUILT_IN:
        return make_built_in_offer(game)
    if game.round not in quotes:
        raise QuoteNeeded(game)
    return game.offer(Prize(quotes[game.round]))


def make_built_in_offer(game: Game) -> Game:
    return game.offer(Prize(create_banker(game.rules).offer(game.situation())))
