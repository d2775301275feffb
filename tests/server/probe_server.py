"""The service with a short keep-alive, and with routes that show what an application sees of its clients."""

import asyncio
import sys
import time

from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from dealordice.server import run
from dealordice.server.uvicorn_internals import connections

PIECE = b"x" * 80_000
running = set()
turns = 0


async def echo(request):
    body = b""
    while (message := await request.receive())["type"] == "http.request":
        body += message["body"]
        if not message["more_body"]:
            break
    return JSONResponse({"body": body.decode(), "headers": list(request.headers), "query": request.url.query})


async def refuse(request):
    return Response("Too large.", 413)


async def whole(request):
    return Response(b"x" * int(request.query_params["bytes"]))


async def endless(request):
    async def pieces():
        while True:
            yield PIECE
            await asyncio.sleep(0)

    return StreamingResponse(pieces())


async def wait(request):
    """Writes nothing, so only a disconnect can end it."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    return Response()


async def stubborn(request):
    await asyncio.sleep(2)
    return Response()


async def give_up(request):
    async def pieces():
        yield b"begun"
        raise ConnectionAbortedError

    return StreamingResponse(pieces())


async def count_turns(request):
    """Makes each turn of the loop long, as a crowd does, and counts the turns until the client leaves."""
    global turns
    waiting = asyncio.create_task(wait(request))
    while not waiting.done():
        time.sleep(0.02)  # noqa: ASYNC251
        turns += 1
        await asyncio.sleep(0)
    return Response()


async def get_turn(request):
    return JSONResponse(turns)


async def write_lines(request):
    """Lines of 1,000 bytes, as a plug-in might print them."""
    stream = getattr(sys, request.query_params["to"])
    for _ in range(int(request.query_params["lines"])):
        stream.write("x" * 999 + "\n")
    return Response()


async def list_running(request):
    return JSONResponse(list(running))


def app():
    service = run.worker_app()
    endpoints = (
        echo,
        refuse,
        whole,
        endless,
        wait,
        stubborn,
        give_up,
        count_turns,
        get_turn,
        write_lines,
        list_running,
    )
    probes = Starlette(routes=[Route(f"/probe/{e.__name__}", e, methods=["GET", "POST"]) for e in endpoints])

    async def route(scope, receive, send):
        query = scope.get("query_string", b"").decode()
        running.add(query)
        try:
            await (probes if scope.get("path", "").startswith("/probe/") else service)(scope, receive, send)
        finally:
            running.discard(query)

    return route


if __name__ == "__main__":
    from dealordice.settings import load_settings
    from dealordice.storage.connect import open_database

    open_database(load_settings().database_url).migrate()
    connections.KEEP_ALIVE_SECONDS = 2.5
    run.serve("127.0.0.1", int(sys.argv[sys.argv.index("--port") + 1]), 1, factory="__main__:app")
