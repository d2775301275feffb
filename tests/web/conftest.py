import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.window import HOST, PROJECTOR, Window


@pytest.fixture(scope="module")
def browser(program):
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-quic",
    ]
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def new_window(browser, sqlite_server, request):
    windows = []
    scale = 1 if request.config.getoption("--screenshots") else 0.25  # Painting is most of a browser's work.

    def make(server=sqlite_server, viewport=PROJECTOR, **manner):
        windows.append(Window(browser, server, viewport, scale=scale, **manner))
        return windows[-1]

    yield make
    for window in windows:
        window.page.context.close()
    for window in windows:
        assert window.errors == []


@pytest.fixture
def window(new_window):
    return new_window()


@pytest.fixture
def http(sqlite_server):
    return sqlite_server.http


@pytest.fixture(scope="session")
def axe(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(Path(__file__).with_name(name), folder)
    subprocess.run([program("npm"), "ci", "--no-audit", "--prefer-offline"], cwd=folder, check=True)
    return (folder / "node_modules/axe-core/axe.min.js").read_text()
