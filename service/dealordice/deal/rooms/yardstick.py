"""A room keeps one yardstick, so that every screen judges a decision alike."""

from dataclasses import replace

from dealordice.deal.odds.utility import Yardstick
from dealordice.deal.rooms.requests import YardstickRequest
from dealordice.deal.rooms.rules import Board
from dealordice.rooms.transaction import RoomTransaction


def set_yardstick(tx: RoomTransaction[Board], request: YardstickRequest) -> None:
    if (yardstick := request.over(Yardstick())) != tx.state.yardstick:
        tx.touch()
        tx.amend_state(replace(tx.state, yardstick=yardstick))
        tx.save()
