"""Plays both games, and a room, with a generated client. Usage: python play.py [SERVER]

First generate the client beside this file:

    openapi-python-client generate --path ../../openapi/openapi.json --meta none --config generator.yaml
"""

import secrets
import sys
from typing import TypeVar

from deal_or_dice_client import AuthenticatedClient, Client, models
from deal_or_dice_client.api.chuck_a_luck import create_dice_game, list_dice_events, place_bet, quit_dice_game
from deal_or_dice_client.api.chuck_a_luck_rooms import (
    create_dice_room,
    get_dice_room_transcript,
    join_dice_room,
    place_room_bets,
    settle_dice_room,
)
from deal_or_dice_client.api.deal_or_no_deal import (
    analyse_deal_game,
    create_deal_game,
    decide_on_offer,
    get_deal_transcript,
    make_offer,
    open_cases,
    pick_case,
)
from deal_or_dice_client.api.room_codes import find_room

T = TypeVar("T")
SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"


def ok(answer: T | models.ProblemDetails | None) -> T:
    if answer is None or isinstance(answer, models.ProblemDetails):
        sys.exit(answer.detail if answer else "The server gave an unexpected answer.")
    return answer


def play_deal() -> None:
    created = ok(
        create_deal_game.sync(client=AuthenticatedClient(SERVER, "unused"), body=models.NewDealGame())
    )
    client = AuthenticatedClient(SERVER, created.token)
    pick = models.PickRequest(case=7, client_seed=secrets.token_hex(16))
    game = ok(pick_case.sync(created.id, client=client, body=pick))
    while game.result is None:
        closed = [case.number for case in game.cases if case.state == models.CaseState.CLOSED]
        ok(
            open_cases.sync(
                game.id, client=client, body=models.OpenRequest(cases=closed[: game.left_to_open])
            )
        )
        print(ok(make_offer.sync(game.id, client=client)).message)
        advice = ok(analyse_deal_game.sync(game.id, client=client, risk_aversion=0.5)).advice
        decision = models.DecisionRequest(deal=advice is not None and advice.action == "deal")
        game = ok(
            decide_on_offer.sync(game.id, client=client, body=decision, if_match=f'"{game.version + 2}"')
        )
    events = ok(get_deal_transcript.sync(game.id, client=Client(SERVER))).events
    print(game.message, f"({len(events)} moves)")


def play_dice() -> None:
    created = ok(create_dice_game.sync(client=AuthenticatedClient(SERVER, "unused")))
    client = AuthenticatedClient(SERVER, created.token)
    for _ in range(3):
        bet = models.BetRequest(amount=2, number=4, client_seed=secrets.token_hex(16))
        ok(place_bet.sync(created.id, client=client, body=bet, idempotency_key=secrets.token_hex(16)))
    game = ok(quit_dice_game.sync(created.id, client=client))
    for event in ok(list_dice_events.sync(game.id, client=client)).items:
        print(event.message if isinstance(event, models.RollEvent) else game.message)


def play_room() -> None:
    anyone = AuthenticatedClient(SERVER, "unused")
    room = ok(create_dice_room.sync(client=anyone, body=models.NewDiceRoom(roll_limit=1)))
    found = ok(find_room.sync(room.code, client=anyone))
    for face, name in enumerate(["Ones", "Twos"], 1):
        seat = ok(join_dice_room.sync(found.id, client=anyone, body=models.JoinRequest(name=name)))
        bets = models.BetsAnswer(prompt=1, bets=[models.Stake(amount=2, number=face)])
        ok(place_room_bets.sync(room.id, client=AuthenticatedClient(SERVER, seat.token), body=bets))
    settle = models.DiceSettleRequest(prompt=1, client_seed=secrets.token_hex(16))
    ok(settle_dice_room.sync(room.id, client=AuthenticatedClient(SERVER, room.token), body=settle))
    transcript = ok(get_dice_room_transcript.sync(room.id, client=anyone))
    for row in transcript.seats:
        print(f"Rank {row.rank}: {row.name}, with {row.score}")


play_deal()
play_dice()
play_room()
