"""Makes Chromium lack what iOS 15.4 or Chrome 100 lacks, by MDN's compatibility tables."""

import re
from urllib.parse import urlsplit

from dealordice.server.pages import WEB_FOLDER

_NEWER_CSS = re.compile(
    r"""(?<=:)has(?=\() | (?<=\d)(cq|[dsl]v)[a-z]+ | \b(sqrt|color-mix)(?=\() | \bsafe\b
    | (?<![-\w])(container-type|text-wrap|scrollbar-color|user-select|translate|rotate|scale)(?=:)
    | (?<=\()(width|height|aspect-ratio)(?=\ [<>]) | (?<="\ )/(?=\ ")""",
    re.VERBOSE,
)
_NEWER_JAVASCRIPT = [
    *(f"AbortSignal.{name}" for name in ("timeout", "any")),
    *(f"Array.prototype.{name}" for name in ("toSorted", "toReversed", "toSpliced", "with")),
    *(f"Set.prototype.{name}" for name in ("union", "intersection", "difference")),
    *(f"{name}.groupBy" for name in ("Object", "Map")),
    "Array.fromAsync",
    "HTMLFormElement.prototype.requestSubmit",
    "Navigator.prototype.wakeLock",
    "Promise.withResolvers",
    "URL.canParse",
    "window.requestIdleCallback",
]


def make_oldest_supported(page):
    def serve_css(route):
        # The browser's own parser then drops the declaration, rule or query, just as an old one does.
        route.fulfill(
            content_type="text/css", body=_NEWER_CSS.sub("unknown", _style_sheet(route.request.url))
        )

    page.route(re.compile(r"\.css$"), serve_css)
    page.add_init_script("".join(f"delete {name};" for name in _NEWER_JAVASCRIPT))


def _style_sheet(url):
    return (WEB_FOLDER / urlsplit(url).path.lstrip("/")).read_text("utf-8")
