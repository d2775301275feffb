"""`dealordice host`: a server for the phones in the room, for someone who has never run one."""

import io
import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import segno
import typer
from rich.console import Console

from dealordice.cli import places
from dealordice.cli.addresses import Address, addresses
from dealordice.cli.env_file import EnvFile
from dealordice.cli.owner_token import kept_token
from dealordice.cli.serve import prepare
from dealordice.errors import SetupError
from dealordice.server import listener, run
from dealordice.settings import PREFIX, Settings, load_settings
from dealordice.storage.database import Database
from dealordice.storage.sqlite import SqliteDatabase

# Both colours are given, or a light theme would show the code as a negative, which some phones can't read.
_QR_STYLE = "#ffffff on #000000"


def host(
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the lobby in this computer's browser.")] = True,
    new_token: Annotated[
        bool,
        typer.Option(
            "--new-token", help="Replace the owner's token, so that old owner's links stop working."
        ),
    ] = False,
    _: EnvFile = None,
) -> None:
    """Start here: serve to the phones on this network, and open the lobby."""
    settings = load_settings()
    if not settings.web:
        raise SetupError(
            f"Phones need the page, which {PREFIX}WEB turns off. "
            "Remove that setting, or serve the API alone with: dealordice serve --host 0.0.0.0"
        )
    if new_token and settings.owner_token:
        raise SetupError(f"The owner's token is set in {PREFIX}OWNER_TOKEN, so replace it there.")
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
        aside = _choose_database(settings)
        database = prepare()
        token, kept_in = _owner_token(settings, database, renew=new_token)
        os.environ[f"{PREFIX}OWNER_TOKEN"] = token
        urls = {
            address: f"http://{address.ip}:{sock.getsockname()[1]}{settings.root_path}/" for address in found
        }
        lobby = urls[found[0]]
        by_hand = f"To see all your rooms, open {lobby}#/owner/ followed by the secret in {kept_in}"
        _announce(
            console, urls, [f"Games are kept in {_place(database)}", *aside, *[by_hand] * (not browser)]
        )
        if browser:
            # In a thread, because opening some browsers does not return until they are closed.
            threading.Thread(target=_open_lobby, args=[lobby, token, by_hand], daemon=True).start()
        run.serve_on([sock], workers=1)
    print("Stopped. The games are kept, and go on when you start it again.")


def _choose_database(settings: Settings) -> list[str]:
    """Returns what the user should know of the choice."""
    if places.names_a_database(settings):
        return []
    usual = places.hosts_file()
    if not places.HERE.exists():
        os.environ[f"{PREFIX}DATABASE_URL"] = places.url_of(_made_data_folder() / usual.name)
    elif not usual.exists():
        return [f"To find them from any folder, stop this, and move {places.HERE}* to {_made_data_folder()}"]
    elif not usual.samefile(places.HERE):
        return [f"That is this folder's own file. From other folders, you get the games in {usual}"]
    return []


def _owner_token(settings: Settings, database: Database, *, renew: bool) -> tuple[str, str]:
    """The token, and where it is kept."""
    if settings.owner_token:
        return settings.owner_token.get_secret_value(), f"{PREFIX}OWNER_TOKEN"
    if isinstance(database, SqliteDatabase):
        file = Path(f"{database.path}-owner")
    else:
        file = _made_data_folder() / "postgresql-owner"
    return kept_token(file, renew=renew), str(file)


def _made_data_folder() -> Path:
    folder = places.data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _announce(console: Console, urls: dict[Address, str], notes: list[str]) -> None:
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
    for note in notes:
        console.print(note)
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


def _open_lobby(lobby: str, token: str, by_hand: str) -> None:
    """A fragment is never sent, so the token reaches no log."""
    if not webbrowser.open(f"{lobby}#/owner/{quote(token, safe='')}"):
        print(f"No browser could be opened. {by_hand}")
