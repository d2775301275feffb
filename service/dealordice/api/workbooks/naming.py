"""A workbook's file is named for people: by its title and its date."""

import re
import unicodedata
from urllib.parse import quote

from dealordice.engine.kind import Json

_MAX_TITLE_BYTES = 150  # Most file systems allow 255 for the whole name.
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')


def content_disposition(what: str, view: Json) -> str:
    """The plain name is for clients, such as curl, that cannot read the encoded one."""
    date = view["created_at"].partition("T")[0]
    name = f"{_safe(view['title'] or '')} {what} {date}.xlsx".strip()
    return f"attachment; filename=\"{what}-{date}.xlsx\"; filename*=UTF-8''{quote(name, safe='')}"


def _safe(title: str) -> str:
    """With nothing that could name a folder, hide the file or disguise its extension."""
    visible = "".join(each for each in title if not unicodedata.category(each).startswith("C"))
    words = " ".join(_NOT_IN_FILE_NAMES.sub(" ", visible).split())
    return words.encode()[:_MAX_TITLE_BYTES].decode(errors="ignore").strip(". ")
