"""The baseline, as tutorials would have it: sync routes, and an ORM session for each request.

It has the service's tables, rules, views and synced commits, and is spared its logs, metrics and CORS.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from typing import Annotated, Any

import uvicorn
from fastapi import Depends, FastAPI, Header, HTTPException
from sqlalchemy import create_engine
from sqlalchemy.orm import DeclarativeBase, Session

from dealordice.catalogue import KINDS
from dealordice.chuck_a_luck.requests import BetRequest, NewDiceGame
from dealordice.deal import commands, requests
from dealordice.deal.commands import OfferRequest
from dealordice.deal.rules import Game
from dealordice.engine import access, clock
from dealordice.fairness import Seeds
from dealordice.storage import tables
from dealordice.storage.connect import open_database

URL = os.environ["DEALORDICE_DATABASE_URL"]
DEAL, DICE = KINDS

# The pool has room for every connection of the load, so that nobody times out waiting for one.
engine = create_engine(
    URL.replace("postgres://", "postgresql+psycopg://"),
    pool_size=64,
    connect_args={"timeout": 60} if URL.startswith("sqlite") else {},
)
app = FastAPI()


class Base(DeclarativeBase):
    pass


class StoredGame(Base):
    __table__ = tables.games


class StoredEvent(Base):
    __table__ = tables.events


def new_session() -> Iterator[Session]:
    with Session(engine, expire_on_commit=False) as session:
        yield session


Db = Annotated[Session, Depends(new_session)]
Bearer = Annotated[str, Header()]


def create(db: Session, kind: str, state: Any) -> dict[str, str]:
    game_id, token, now = access.new_id(), access.new_token(), clock.now()
    times = {"created_at": now, "updated_at": now}
    snapshot = {"snapshot_format": 1, "snapshot": KINDS[kind].snapshots.dump(state).text}
    db.add(
        StoredGame(
            id=game_id, kind=kind, version=0, player_token_hash=access.hash_token(token), **times, **snapshot
        )
    )
    db.commit()
    return {"id": game_id, "token": token}


def play(db: Session, game_id: str, authorization: str, move: Callable[[Any], Any]) -> dict[str, Any]:
    row: Any = db.get(StoredGame, game_id, with_for_update=True)
    if row is None or row.player_token_hash != access.hash_token(authorization.removeprefix("Bearer ")):
        raise HTTPException(403)
    kind = KINDS[row.kind]
    before = kind.load(row)
    now = clock.now()
    state, happened = move(before.state)
    after = before.at(before.version + 1, now, state)
    row.version, row.updated_at, row.snapshot = after.version, now, kind.snapshots.dump(state).text
    event = json.dumps(kind.event(happened, after.version, now))
    db.add(StoredEvent(game_id=game_id, version=after.version, body=event))
    db.commit()
    return dict(kind.view(after))


@app.get("/healthz")
def health() -> None:
    pass


@app.post(f"/v1/{DEAL}/games")
def create_deal(body: requests.NewDealGame, db: Db) -> dict[str, Any]:
    return create(db, DEAL, Game(body.rules(), Seeds.create()))


@app.post(f"/v1/{DICE}/games")
def create_dice(body: NewDiceGame, db: Db) -> dict[str, Any]:
    return create(db, DICE, body.game(Seeds.create()))


@app.post(f"/v1/{DEAL}/games/{{game_id}}/pick")
def pick(game_id: str, body: commands.PickRequest, db: Db, authorization: Bearer) -> dict[str, Any]:
    return play(db, game_id, authorization, body.apply)


@app.post(f"/v1/{DEAL}/games/{{game_id}}/open")
def open_case(game_id: str, body: commands.OpenRequest, db: Db, authorization: Bearer) -> dict[str, Any]:
    return play(db, game_id, authorization, body.apply)


@app.post(f"/v1/{DEAL}/games/{{game_id}}/offer")
def offer(game_id: str, body: commands.OfferRequest, db: Db, authorization: Bearer) -> dict[str, Any]:
    return play(db, game_id, authorization, OfferRequest().apply)


@app.post(f"/v1/{DEAL}/games/{{game_id}}/decision")
def decide(game_id: str, body: commands.DecisionRequest, db: Db, authorization: Bearer) -> dict[str, Any]:
    return play(db, game_id, authorization, body.apply)


@app.post(f"/v1/{DICE}/games/{{game_id}}/bets")
def bet(game_id: str, body: BetRequest, db: Db, authorization: Bearer) -> dict[str, Any]:
    return play(db, game_id, authorization, body.apply)


if __name__ == "__main__":
    open_database(URL).migrate()  # This leaves SQLite in WAL mode, and synchronous=FULL is its default.
    uvicorn.run(app, port=int(sys.argv[sys.argv.index("--port") + 1]), access_log=False)
