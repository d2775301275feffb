"""Reads a PostgreSQL URL. The driver's own complaints may quote the password, so none is passed on."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from dealordice.errors import SetupError

_SCHEME = "postgresql://"
# As libpq splits it: the credentials end at the first @, unless a / comes before that.
_PARTS = re.compile(r"(?:[^@/]*@)?(?P<address>[^?]*)\??(?P<query>.*)", re.DOTALL)
_BARE_DELIMITER = "has a bare @ or / in its user name or password. Write @ as %40 and / as %2F"


def connection_options(url: str) -> dict[str, Any]:
    rest = url.removeprefix(_SCHEME)
    [(address, query), *_] = _PARTS.findall(rest)
    if "@" in address and ":" in rest.partition("/")[0]:
        raise _refusal(_BARE_DELIMITER)  # Part of the password would pass for the host or the port.
    options = _parsed(url)
    if options is None:
        raise _refusal(_fault(rest, query))
    if not re.fullmatch(r"[0-9,]*", options.get("port", "")):
        raise _refusal("has a port that is not a number. Write postgresql://user:password@host:5432/name")
    return options


def _parsed(url: str) -> dict[str, Any] | None:
    try:
        return conninfo_to_dict(url)
    except (psycopg.ProgrammingError, UnicodeError):
        return None


def _fault(rest: str, query: str) -> str:
    if _parsed(_SCHEME + rest.replace("%", "%25")) is not None:
        return "has a bare %, perhaps in its password. Write it as %25"
    unknown = [option for option in query.split("&") if _parsed(f"{_SCHEME}/?{option}") is None]
    if not unknown:
        return "is not a URL like postgresql://user:password@host:5432/name. Write a space as %20"
    # What looks like an option may be part of the password.
    if "@" in query:
        return f"has an option that PostgreSQL does not know, or {_BARE_DELIMITER}"
    if "password=" in query:
        return "has an option that PostgreSQL does not know, or a bare & or = in its password (%26, %3D)"
    return f"has an option that PostgreSQL cannot use, {unknown[0].partition('=')[0]!r}. Remove it"


def _refusal(fault: str) -> SetupError:
    return SetupError(f"DEALORDICE_DATABASE_URL {fault}.")
