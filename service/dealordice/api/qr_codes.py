"""Draws any link as a QR code. The text comes in a body, so that a secret link is in no URL and no log."""

import io
from typing import Annotated

import segno
from fastapi import Response

from dealordice.api.dependencies import QuickWork
from dealordice.api.problems import BODY_PROBLEMS, problems
from dealordice.api.route import ApiRouter
from dealordice.errors import InvalidRequest, Unavailable
from dealordice.validation.fields import RequestModel, Text, about

MAX_CHARACTERS = 512
_SVG = "image/svg+xml"

router = ApiRouter("/v1", "QR codes")


class QrCodeRequest(RequestModel):
    text: Annotated[str, Text(MAX_CHARACTERS), about("Usually a link.", "http://192.168.1.20:8000/#/join")]


@router.post(
    "/qr-codes",
    response_class=Response,
    response_description="Black on white, with its margin. It scales to any size.",
    responses={
        200: {"content": {_SVG: {"schema": {"type": "string"}}}},
        **problems(*BODY_PROBLEMS, Unavailable),
    },
)
async def create_qr_code(body: QrCodeRequest, run: QuickWork) -> Response:
    """A QR code of the text, as SVG."""
    if not body.text:
        raise InvalidRequest("/text", "Send the text to draw.", "missing")
    # The largest takes as long as hundreds of moves, so it is drawn off the event loop.
    return Response(await run(_draw, body.text), media_type=_SVG, headers={"Cache-Control": "no-store"})


def _draw(text: str) -> bytes:
    svg = io.BytesIO()
    code = segno.make_qr(text, encoding="utf-8", eci=not text.isascii())
    code.save(svg, kind="svg", light="white", omitsize=True)
    return svg.getvalue()
