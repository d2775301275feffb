"""ApiRoute calls what FastAPI describes, so the two must agree on what a signature means."""

from typing import Annotated

import pytest
from fastapi import APIRouter, Body, Cookie, Depends, FastAPI, Header, Query, Response
from pydantic import BaseModel
from starlette.testclient import TestClient

from dealordice.api.route import ApiRouter
from dealordice.errors import InvalidRequest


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


async def with_plain_parameters(name: Annotated[str, Header()], count: int, lang: str = "en"):
    return [name, count, lang]


def test_plain_query_parameters_and_required_headers_are_read():
    router = ApiRouter("", "Test")
    router.get("/")(with_plain_parameters)
    http = TestClient(FastAPI(routes=router.routes), headers={"name": "Red"})
    assert http.get("/?count=2").json() == ["Red", 2, "en"]
    assert http.get("/?count=2&lang=de").json() == ["Red", 2, "de"]
    for query in ("", "?count=many"):
        with pytest.raises(InvalidRequest, match="count: "):
            http.get(f"/{query}")
    del http.headers["name"]
    with pytest.raises(InvalidRequest, match="name: This field is required"):
        http.get("/?count=2")


async def with_a_cookie(session: Annotated[str, Cookie()]): ...
async def with_the_response(response: Response): ...
async def with_a_bare_body(amount: Annotated[int, Body()]): ...
async def with_an_embedded_body(page: Annotated[Page, Body(embed=True)]): ...
async def with_a_list(seats: Annotated[list[int] | None, Query()] = None): ...
async def with_a_model_of_headers(page: Annotated[Page, Header()]): ...


@pytest.mark.parametrize(
    "function",
    [
        with_a_cookie,
        with_the_response,
        with_a_bare_body,
        with_an_embedded_body,
        with_a_list,
        with_a_model_of_headers,
        lambda: None,
    ],
)
def test_a_signature_that_cannot_be_served_is_refused_when_it_is_declared(function):
    with pytest.raises(TypeError, match="cannot call"):
        ApiRouter("", "Test").post("/")(function)
