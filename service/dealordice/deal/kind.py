"""Deal or No Deal, as the rest of the service sees it."""

from dealordice.cases.replay import taken_on_trust
from dealordice.deal import events, export, replay, schemas, views
from dealordice.deal.board import draw_board
from dealordice.deal.commands import OfferRequest
from dealordice.deal.formats import DEFAULT_FORMAT, FORMATS
from dealordice.deal.rules import Game
from dealordice.deal.snapshots import DealSnapshots
from dealordice.engine.kind import Kind, Saved, Schemas
from dealordice.engine.schemas import example_of
from dealordice.fairness import Seeds


def _example() -> Saved[Game]:
    picked = Game(FORMATS[DEFAULT_FORMAT].rules, Seeds.create("demo")).pick(7, "alice").state
    return example_of(DEAL, OfferRequest().apply(picked.open([1, 8, 5]).state).state, version=3)


DEAL: Kind[Game] = Kind(
    name="deal-or-no-deal",
    short_name="deal",
    title="Deal or No Deal",
    snapshots=DealSnapshots(Game),
    schemas=Schemas(schemas.DealGame, schemas.CreatedDealGame, schemas.DealEventPage, schemas.DealTranscript),
    example=_example,
    view=views.view,
    event=events.event,
    board=draw_board,
    csv_columns=export.CSV_COLUMNS,
    csv_rows=export.csv_rows,
    summary=export.summary,
    distinguishing_field="cases",
    restart=replay.restart,
    replay=replay.replay,
    taken_on_trust=lambda game: taken_on_trust(game.rules),
)
