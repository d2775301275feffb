"""What `verify` reads of the offers in a transcript."""

from typing import Annotated

from dealordice.cases.bankers.guard import MAX_OFFER
from dealordice.cases.bankers.registry import BUILT_IN
from dealordice.cases.prizes import Prize
from dealordice.cases.terms import Terms
from dealordice.engine.kind import Json
from dealordice.money import CENTS
from dealordice.validation.fields import Hundredths, Label, RequestModel


class _RecordedOffer(RequestModel):
    amount: Annotated[int, Hundredths(high=MAX_OFFER // CENTS)]
    label: Label | None


def recorded_offer(event: Json) -> Prize:
    offer = _RecordedOffer(amount=event["amount"], label=event["label"])
    return Prize(offer.amount, offer.label)


def taken_on_trust(terms: Terms) -> str | None:
    if terms.banker in BUILT_IN:
        return None
    return f'The banker "{terms.banker}" is not a built-in formula, so its offers were taken as recorded.'
