"""What `verify` reads of the offers in a transcript."""

from typing import Annotated

from dealordice.cases.bankers.guard import MAX_OFFER
from dealordice.cases.bankers.registry import is_built_in
from dealordice.cases.prizes import Prize
from dealordice.cases.terms import Terms
from dealordice.engine.kind import Json
from dealordice.money import CENTS
from dealordice.validation.fields import Hundredths, Label, RequestModel

_AMOUNT = Hundredths(high=MAX_OFFER // CENTS)


class _RecordedOffer(RequestModel):
    amount: Annotated[int, _AMOUNT]
    label: Label | None


def recorded_offer(event: Json) -> Prize:
    offer = _RecordedOffer(amount=event["amount"], label=event["label"])
    return Prize(offer.amount, offer.label)


def recorded_amount(units: object) -> int:
    """An offer or a prize, in cents."""
    return _AMOUNT.read(units)


def taken_on_trust(terms: Terms) -> str | None:
    if is_built_in(terms):
        return None
    return f'The banker "{terms.banker}" is not a built-in formula, so its offers were taken as recorded.'
