"""A phone's first visit on a slow connection, from the join link to the name field, against a release."""

import shutil
import time
from functools import partial

from playwright.sync_api import Browser, sync_playwright

from benchmarks.release import RELEASE, serve_release
from benchmarks.rig import Rig, in_turns, show_ratio
from tests.support.processes import Server

_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Lighthouse's figures for slow 4G: a round trip of 150 ms, 1.6 Mbit/s down and 750 kbit/s up.
_SLOW_CONNECTION = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
_ROUNDS = 5


def run(rig: Rig) -> None:
    chromium = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if not chromium:
        print("Skipped: this needs Chromium.")
        return
    links = {
        "today": _join_link(rig.serve(rig.new_database())),
        f"release {RELEASE}": _join_link(serve_release(rig, "SQLite")),
    }
    playwright = rig.enter_context(sync_playwright())
    browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
    kilobytes: dict[str, list[float]] = {name: [] for name in links}
    visits = {name: partial(_visit, browser, link, kilobytes[name]) for name, link in links.items()}
    times = in_turns(visits, _ROUNDS, "ms")
    for name, sizes in kilobytes.items():
        print(f"  {name:<44}{max(sizes):>10,.1f} kB")
    show_ratio("bytes, today / release (target: at most 1.5)", *kilobytes.values())
    show_ratio("time, today / release (target: at most 1.2)", *times.values())


def _join_link(server: Server) -> str:
    room = server.http.post("/v1/deal-or-no-deal/rooms", json={}).raise_for_status().json()
    return f"http://127.0.0.1:{server.port}/#/deal-or-no-deal/rooms/{room['id']}"


def _visit(browser: Browser, link: str, kilobytes: list[float]) -> float:
    """Gives the milliseconds, with an empty cache. It adds what arrived, headers included, to `kilobytes`."""
    with browser.new_context(viewport={"width": 360, "height": 740}, locale="en-US") as context:
        page = context.new_page()
        received: list[float] = []
        devtools = context.new_cdp_session(page)
        devtools.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _SLOW_CONNECTION)
        started = time.perf_counter()
        page.goto(link, wait_until="commit")
        # This looks at every frame. A locator looks ever more rarely, which would round the time up.
        page.wait_for_function("() => document.querySelector('input[autocomplete=nickname]') !== null")
        elapsed = time.perf_counter() - started
        kilobytes.append(sum(received) / 1_000)
    return elapsed * 1_000
