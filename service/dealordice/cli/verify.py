import re
import sys
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import httpx
import typer

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.cli import typed
from dealordice.engine.mismatch import Mismatch
from dealordice.engine.verify import verify as replay
from dealordice.errors import MalformedJson
from dealordice.fairness import NO_ALGORITHM
from dealordice.printable import printable
from dealordice.rooms.verify import verify as replay_room
from dealordice.validation.decode import decode_json

_PROVED = "The server seed matches the commitment that you saved, which proves that it never changed."
_CONSISTENT = "This shows consistency only. For a proof, add --commitment, as you saved it before playing."
_APART = "This shows consistency only. For a proof, verify a seat's own game with its --commitment."
_ENTERED = "This shows consistency only. Nothing can prove what the real boxes or dice showed."


def verify(
    source: Annotated[
        str,
        typer.Argument(
            metavar="URL-or-FILE", help="A game's or room's URL, a saved transcript, or - for standard input."
        ),
    ],
    commitment: Annotated[
        str | None, typer.Option(help="The commitment that you saved before playing.")
    ] = None,
    entered: Annotated[
        bool,
        typer.Option("--entered", help="Take draws that a person entered as recorded, and check the rest."),
    ] = False,
    token: Annotated[
        str | None,
        typer.Option(help="For a private room's or a quiz's URL: the host's token, or your seat's."),
    ] = None,
) -> None:
    """Replay a finished game or room from its seeds. Exits 1 at the first mismatch."""
    commitment = typed.commitment(commitment)
    try:
        transcript = _decoded(_fetch(source, token))
        if is_room := isinstance(transcript, dict) and isinstance(transcript.get("room"), dict):
            verified = replay_room(ROOM_KINDS, transcript, commitment, entered=entered)
        else:
            verified = replay(KINDS, transcript, commitment, entered=entered)
    except Mismatch as mismatch:
        print(f"NOT VERIFIED. {printable(str(mismatch))}")
        raise typer.Exit(1) from None
    view = transcript["room" if is_room else "game"]
    if _has_entered_draws(view):
        print(f"Checked, but for the draws: all {verified.moves:,} moves and their payouts follow the rules.")
        worth = _ENTERED
    else:
        print(f"Verified: all {verified.moves:,} moves, their draws and their payouts follow from the seeds.")
        worth = _PROVED if commitment else _APART if is_room and view["mode"] == "apart" else _CONSISTENT
    if is_room and transcript.get("only_seat"):
        print(f"So does the score of seat {transcript['seats'][0]['number']}.")
    elif is_room and "only_seat" not in transcript:
        print(f"So does the score of every seat, {len(transcript['seats']):,} in all.")
    print(worth, *map(printable, verified.caveats), sep="\n")


def _has_entered_draws(view: dict[str, Any]) -> bool:
    """A room that plays apart has no `fairness`, and a transcript may leave out `draws`."""
    return view.get("draws") == "entered" or (view.get("fairness") or {}).get("algorithm") == NO_ALGORITHM


def _decoded(data: bytes) -> Any:
    if re.match(rb'(\xef\xbb\xbf)?"?version"?[,;]', data):
        raise Mismatch("This is the CSV transcript, which has no seeds. Save it without ?format=csv.")
    try:
        return decode_json(data)
    except MalformedJson as error:
        raise Mismatch(error.detail) from None


def _fetch(source: str, token: str | None) -> bytes:
    try:
        if source == "-":
            return sys.stdin.buffer.read()
        if not re.match("https?://", source, re.IGNORECASE):
            return Path(source).read_bytes()
        headers = {"Authorization": f"Bearer {quote(token.strip())}"} if token else {}
        answer = httpx.get(
            _transcript_url(httpx.URL(source)), headers=headers, follow_redirects=True, timeout=30
        )
    except (OSError, httpx.HTTPError, httpx.InvalidURL) as error:
        raise Mismatch(f"{source} could not be read: {getattr(error, 'strerror', None) or error}.") from None
    if answer.status_code in (401, 403):
        raise Mismatch("The room is private. Give its host's token, or your seat's, with --token.")
    if answer.is_error:
        raise Mismatch(f"{answer.url} answered {answer.status_code}. Check the link.")
    return answer.content


def _transcript_url(url: httpx.URL) -> httpx.URL:
    """Takes a game's or a room's URL, its transcript's, or a link from the reference page."""
    path = url.path.rstrip("/").removesuffix("/transcript")
    if link := re.match(r"/?([a-z-]+)/(rooms/)?([0-9a-f]{32})", url.fragment):
        path = f"{path}/v1/{link[1]}/{link[2] or 'games/'}{link[3]}"
    return url.copy_with(path=f"{path}/transcript", query=None, fragment=None)
