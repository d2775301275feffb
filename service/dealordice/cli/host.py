"""`dealordice host`: a server for the phones in the room, for someone who has never run one."""

import io
import os
import sys
import threading
import webbrowser
from typing import Annotated

import segno
import typer
from rich.console import Console

from dealordice.cli.addresses import Address, addresses
from dealordice.cli.env_file import EnvFile
from dealordice.cli.serve import prepare
from dealordice.errors import SetupError
from dealordice.server import listener, run
from dealordice.settings import PREFIX, load_settings
from dealordice.storage.database import Database
from dealordice.storage.sqlite import SqliteDatabase

# Both colours are given, or a light theme would show the code as a negative, which some phones can't read.
_QR_STYLE = "#ffffff on #000000"


def host(
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the lobby in this computer's browser.")] = True,
    _: EnvFile = None,
) -> None:
    """Start here: serve to the phones on this network, and open the lobby."""
    settings = load_settings()
    if not settings.web:
        raise SetupError(
            f"Phones need the page, which {PREFIX}WEB turns off. "
            "Remove that setting, or serve the API alone with: dealordice serve --host 0.0.0.0"
        )
    if not (found := addresses()):
        raise SetupError(
            "This computer has no network address, so no phone could reach it. Join the phones' Wi-Fi, "
            "or a phone's hotspot, and try again. To play on this computer alone, run: dealordice serve"
        )
    if "log_level" not in settings.model_fields_set:
        os.environ[f"{PREFIX}LOG_LEVEL"] = "warning"

    # Bound to the real sys.stdout, before the log replaces it: rich colours an old Windows console directly.
    console = Console(
        file=sys.stdout, no_color=False, markup=False, emoji=False, highlight=False, soft_wrap=True
    )
    [sock] = listener.listen("0.0.0.0", port)
    with sock:
        database = prepare()
        urls = {
            address: f"http://{address.ip}:{sock.getsockname()[1]}{settings.root_path}/" for address in found
        }
        _announce(console, urls, database)
        if browser:
            # In a thread, because opening some browsers does not return until they are closed.
            threading.Thread(target=_open_lobby, args=[urls[found[0]]], daemon=True).start()
        run.serve_on([sock], workers=1)
    print("Stopped. The games are kept, and go on when you start it again.")


def _announce(console: Console, urls: dict[Address, str], database: Database) -> None:
    chosen, *others = urls
    if not console.options.ascii_only:
        console.print(_qr_code(urls[chosen]), style=_QR_STYLE)
    console.print(f"Deal or Dice is at {urls[chosen]}", style="bold")
    console.print("Phones on the same network can scan the code, or type that address.")
    if chosen.is_doubtful:
        console.print(f"They may not reach it: it is on {_describe(chosen)}.")
        console.print("If they don't, join their Wi-Fi, and start this again.")
    if others:
        console.print("This computer has several addresses:")
        for address, url in urls.items():
            console.print(f"  {url}  {_describe(address)}{'  <- chosen' if address == chosen else ''}")
        console.print(
            "If phones can't connect, open another in this computer's browser. Its links will follow."
        )
    console.print("Anyone on this network can now connect. If a firewall asks, allow it.")
    console.print(f"Games are kept in {_place(database)}")
    console.print("Keep this window open. Press Ctrl-C to stop.")


def _qr_code(url: str) -> str:
    """Two rows to a line. The light squares are drawn, and the dark ones are the background."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return drawing.getvalue().rstrip("\n")


def _describe(address: Address) -> str:
    name = "".join(filter(str.isprintable, address.interface))
    return name if name == address.kind.value else f"{name} ({address.kind.value})"


def _place(database: Database) -> str:
    """PostgreSQL's URL is not shown, as it may hold a password."""
    if isinstance(database, SqliteDatabase):
        return str(database.path)
    return f"the PostgreSQL database that {PREFIX}DATABASE_URL names"


def _open_lobby(url: str) -> None:
    if not webbrowser.open(url):
        print(f"No browser could be opened. Open {url} in one yourself.")
