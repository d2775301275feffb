"""The page's sentences: its own, and each game's."""

import json
from urllib.parse import urlsplit

from dealordice.server.pages import WEB_FOLDER

FOLDERS = sorted((WEB_FOLDER / "assets").rglob("locales"))


def flattened(section, prefix=""):
    entries = {}
    for name, value in section.items():
        entries |= flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return entries


def entries_in(folder, language):
    return flattened(json.loads((folder / f"{language}.json").read_text("utf-8")))


def all_entries(language):
    return {key: text for folder in FOLDERS for key, text in entries_in(folder, language).items()}


def serve_as(window, language, rewrite, without=None):
    """Answers for that language with each English sentence rewritten, and none of the name `without`."""

    def rewritten(section):
        kept = ((name, value) for name, value in section.items() if name != without)
        return {name: rewrite(value) if isinstance(value, str) else value for name, value in kept}

    def answer(route):
        english = (WEB_FOLDER / urlsplit(route.request.url).path.lstrip("/")).with_stem("en")
        route.fulfill(json=json.loads(english.read_text("utf-8"), object_hook=rewritten))

    window.page.route(f"**/locales/{language}.json", answer)
    return window
