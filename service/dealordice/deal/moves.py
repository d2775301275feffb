"""The game's moves, listed once. The rules, rooms, `verify` and the terminal game all read this list."""

from typing import Literal, NamedTuple

Phase = Literal["pick", "open", "offer", "decide", "swap", "reveal", "finished"]


class MoveType(NamedTuple):
    action: str
    """The last word of its route, and the type of its event."""
    phases: tuple[Phase, ...]
    """Those in which it may be made."""
    only_if: Literal["can_undo", "dealt"] | None = None
    """A property of the game that must be true as well."""
    answer: str | None = None
    """If it answers a yes-or-no question, the field that does. On a shared board each seat answers for
    itself, and the host makes all the other moves."""


PICK = MoveType("pick", ("pick",))
OPEN = MoveType("open", ("open",))
OFFER = MoveType("offer", ("offer",))
DECISION = MoveType("decision", ("decide",), answer="deal")
SWAP = MoveType("swap", ("swap",), answer="swap")
REVEAL = MoveType("reveal", ("reveal",))
UNDO = MoveType("undo", ("open", "offer", "decide"), only_if="can_undo")
FINISH = MoveType("finish", ("open", "offer"), only_if="dealt")

MOVES = {move.action: move for move in (PICK, OPEN, OFFER, DECISION, SWAP, REVEAL, UNDO, FINISH)}
"""In the order in which `actions` names them."""

BY_EVENT = MOVES | {"later_offer": OFFER}
