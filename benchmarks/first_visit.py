"""A phone's first visit on a slow connection: from the join link to the name field, and on to its seat."""

import itertools
import shutil
import time
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.report import Report, note
from benchmarks.rig import Rig
from tests.support.processes import Server

_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Lighthouse's figures for slow 4G: a round trip of 150 ms, 1.6 Mbit/s down and 750 kbit/s up.
_SLOW_CONNECTION = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
_ROUNDS = 3
_TYPING_SECONDS = 2
# These two conditions ask only what a person sees, so that they suit any commit's page.
_SHOWS_FIELD = """label => [...document.querySelectorAll("input")].some(field =>
    field.offsetWidth > 0 && !field.disabled && field.labels?.[0]?.innerText.includes(label))"""
_SHOWS_TEXTS = "texts => texts.every(text => document.body.innerText.includes(text))"
_NAME_LABEL = "Your name"
_TOP_PRIZE = "$1,000,000"

_names = (f"Visitor {number}" for number in itertools.count(1))


class _Moment(NamedTuple):
    """Both figures count from the opening of the link. The kilobytes include headers."""

    milliseconds: float
    kilobytes: float


def run(rig: Rig, report: Report) -> None:
    chromium = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if not chromium:
        note("Skipped: this needs Chromium.")
        return
    links = {commit: _join_link(server) for commit, server in rig.serve_commits().items()}
    playwright = rig.enter_context(sync_playwright())
    browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
    visits = rig.in_turns({commit: partial(_visit, browser, link) for commit, link in links.items()}, _ROUNDS)
    for place, column in enumerate(("until the name field", "until joined")):
        times = {commit: [visit[place].milliseconds for visit in visits[commit]] for commit in visits}
        sizes = {commit: [visit[place].kilobytes for visit in visits[commit]] for commit in visits}
        report.add_commits("time from the join link", column, times, "ms")
        report.add_commits("data received", column, sizes, "kB")


def _join_link(server: Server) -> str:
    room = server.http.post("/v1/deal-or-no-deal/rooms", json={}).raise_for_status().json()
    return f"{server.url}/#/deal-or-no-deal/rooms/{room['id']}"


def _visit(browser: Browser, link: str) -> tuple[_Moment, _Moment]:
    """With an empty cache. Gives the moments at which the name field and the seat were first shown."""
    with browser.new_context(viewport={"width": 360, "height": 740}, locale="en-US") as context:
        page, name = context.new_page(), next(_names)
        received = _throttle(page)
        started = time.perf_counter()

        def moment_when(condition: str, argument: object) -> _Moment:
            # This looks at every frame. A locator looks ever more rarely, which would round the time up.
            page.wait_for_function(condition, arg=argument)
            return _Moment((time.perf_counter() - started) * 1_000, sum(received) / 1_000)

        page.goto(link, wait_until="commit")
        asked = moment_when(_SHOWS_FIELD, _NAME_LABEL)
        send_at = time.perf_counter() + _TYPING_SECONDS
        page.get_by_role("textbox", name=_NAME_LABEL).fill(name)
        page.wait_for_timeout(max(0, send_at - time.perf_counter()) * 1_000)
        page.keyboard.press("Enter")
        # A seat is shown once the phone has both the player's name and the game's board.
        seated = moment_when(_SHOWS_TEXTS, [name, _TOP_PRIZE])
    return asked, seated


def _throttle(page: Page) -> list[float]:
    """Gives a list that gains the bytes of each response, as it ends."""
    received: list[float] = []
    devtools = page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", _SLOW_CONNECTION)
    return received
