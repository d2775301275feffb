"""ApiRoute calls what FastAPI describes, so the two must agree on what a signature means."""

from typing import Annotated

import pytest
from fastapi import APIRouter, Cookie, Depends, FastAPI, Header, Query
from pydantic import BaseModel
from starlette.testclient import TestClient

from dealordice.api.route import ApiRouter


class Page(BaseModel):
    limit: int = 10


async def caller(number: int, name: Annotated[str, Header(alias="X-Name")] = "nobody"):
    return f"{name} {number}"


async def endpoint(who: Annotated[str, Depends(caller)], page: Annotated[Page, Query()], body: Page):
    return [who, page.limit, body.limit]


@pytest.mark.parametrize("router", [APIRouter(), ApiRouter("", "Test")], ids=["FastAPI's", "ours"])
def test_an_endpoint_gets_the_arguments_that_fastapi_would_give(router):
    router.put("/{number}")(endpoint)
    http = TestClient(FastAPI(routes=router.routes))
    assert http.put("/7", json={}).json() == ["nobody 7", 10, 10]
    assert http.put("/7?limit=1", json={"limit": 2}, headers={"x-name": "Seat"}).json() == ["Seat 7", 1, 2]


async def with_a_cookie(session: Annotated[str, Cookie()]):
    pass


@pytest.mark.parametrize("function", [with_a_cookie, lambda: None])
def test_a_signature_that_cannot_be_served_is_refused_when_it_is_declared(function):
    with pytest.raises(TypeError, match="cannot call"):
        ApiRouter("", "Test").get("/")(function)
