"""The body that creates a game."""

from pydantic import ConfigDict

from dealordice.deal.rule_fields import RuleFields
from dealordice.engine.schemas import NewGame


class NewDealGame(NewGame, RuleFields):
    """Every field is optional. The rule fields override the format's."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"format": "ten-case", "title": "Games night"}]}
    )
