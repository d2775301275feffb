"""Deal or No Deal, as the rest of the service sees it."""

from dealordice.deal import history, schemas, views
from dealordice.deal.board import draw_board
from dealordice.deal.formats import DEFAULT_FORMAT, FORMATS
from dealordice.deal.offers import make_offer
from dealordice.deal.requests import OfferRequest
from dealordice.deal.rules import Game
from dealordice.fairness import Seeds
from dealordice.games.kind import Kind, Saved, Schemas
from dealordice.games.schemas import example_of


def _example() -> Saved[Game]:
    game = Game(FORMATS[DEFAULT_FORMAT].rules, Seeds.create("demo")).pick(7, "alice").open([1, 8, 5])
    return example_of(make_offer(game, OfferRequest(), {}), version=3)


DEAL = Kind(
    name="deal-or-no-deal",
    short_name="deal",
    title="Deal or No Deal",
    state_type=Game,
    schemas=Schemas(schemas.DealGame, schemas.CreatedDealGame, schemas.DealEventPage, schemas.DealTranscript),
    example=_example,
    view=views.view,
    event=views.event,
    board=draw_board,
    csv_columns=history.CSV_COLUMNS,
    csv_rows=history.csv_rows,
    summary=history.summary,
    restart=history.restart,
    replay=history.replay,
    taken_on_trust=history.taken_on_trust,
)
