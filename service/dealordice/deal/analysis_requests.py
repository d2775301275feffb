"""What clients ask of the solver."""

from decimal import Decimal
from typing import Annotated

from pydantic import ConfigDict, Field, StrictBool

from dealordice.deal.formats import MAX_PRIZES
from dealordice.deal.requests import RuleFields
from dealordice.validation.fields import Cents, Hundredths, RequestModel, about


class AnalysisOptions(RequestModel):
    offer: Annotated[
        Cents | None, about("The offer to weigh. Default: the one on the table, or the banker's.")
    ] = None
    risk_aversion: Annotated[
        Annotated[int, Hundredths(0, 10)] | None,
        about("Constant relative risk aversion: 0 cares only for the mean. Default: 1."),
    ] = None
    wealth: Annotated[
        Annotated[int, Hundredths(Decimal("0.01"))] | None,
        about("What the player has besides the winnings. Default: the full board's mean."),
    ] = None


class AnalysisQuery(AnalysisOptions):
    advice: Annotated[bool | None, about("False skips the solver.")] = None


class DealAnalysisRequest(AnalysisOptions, RuleFields):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"remaining": [1, 100, 1000, 10000, 100000, 500000, 1000000], "wealth": 100000}]
        }
    )

    remaining: Annotated[
        Annotated[list[Cents], Field(min_length=2, max_length=MAX_PRIZES)] | None,
        about("The amounts in play, the held one included. Their number gives the round. Default: all."),
    ] = None
    advice: Annotated[StrictBool | None, about("False skips the solver.")] = None
