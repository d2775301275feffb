import functools
import gc
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from dealordice.cases.bankers.registry import strategies

pytest.register_assert_rewrite("tests.support")

from tests.support.clocks import GAP_SECONDS, START, SetClock  # noqa: E402
from tests.support.in_process import application  # noqa: E402
from tests.support.plans import Remembering  # noqa: E402
from tests.support.processes import ROOT, Postgres, Server, postgres_programs  # noqa: E402
from tests.support.releases import LAST_RELEASE, RELEASES, NoHistoryError, Release  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", dest="tier", action="store_const", const="slow", help="run only the slow tier")
    parser.addoption("--all", dest="tier", action="store_const", const="all", help="run both tiers")
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption(
        "--screenshots", type=Path, help="save each view of the page, at each size, in this folder"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: in the quick tier, although it uses the browser")


@pytest.hookimpl(tryfirst=True)  # so that `-m slow` sees the marks added here
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("quick"):
            item.add_marker("slow")
    named_files = {(config.invocation_params.dir / name.split("::")[0]).resolve() for name in config.args}
    tier = config.getoption("tier") or ("all" if config.getoption("markexpr") else "quick")

    def is_wanted(item):
        its_tier = "slow" if item.get_closest_marker("slow") else "quick"
        return tier in (its_tier, "all") or (its_tier == "slow" and item.path in named_files)

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    # The browser's tests take longest. They go first, so that the workers finish together.
    items[:] = sorted(filter(is_wanted, items), key=lambda item: "browser" not in item.fixturenames)


def pytest_collection_finish():
    # Or the collector would search every imported library again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH, or skips the test."""

    def find(*names):
        return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
            f"{names[0]} is not installed"
        )

    return find


@pytest.fixture(scope="session")
def new_postgres():
    if (programs := postgres_programs()) is None:
        pytest.skip("PostgreSQL is not installed")
    return lambda: Postgres(programs)


@pytest.fixture(scope="session")
def postgres(new_postgres):
    with new_postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def new_database(request, tmp_path_factory):
    """Makes empty databases. Every test that depends on this runs on both kinds."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/games.db"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    """A folder for PYTHONPATH, into which pip has installed the example banker and the faulty ones."""
    folder = tmp_path_factory.mktemp("plugins")
    packages = [ROOT / "examples/banker", ROOT / "tests/fixtures/faulty-bankers"]
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*install, "--target", folder, *packages], check=True)
    return folder


@pytest.fixture(scope="session")
def unpack(tmp_path_factory):
    """Gives a commit's `Release`, or skips the test."""

    @functools.cache
    def release_at(commit):
        try:
            return Release(commit, tmp_path_factory.mktemp("release"))
        except NoHistoryError as error:
            pytest.skip(str(error))

    return release_at


@pytest.fixture(params=RELEASES.values(), ids=list(RELEASES))
def release(request, unpack):
    """Every test that depends on this runs against each release."""
    return unpack(request.param)


@pytest.fixture
def last_release(unpack):
    return unpack(LAST_RELEASE)


@pytest.fixture(scope="session")
def shared_servers(tmp_path_factory):
    """Starting a server is slow, so tests share one database of each kind, and named servers on it."""
    with ExitStack() as stack:
        urls, servers = {}, {}

        def server_for(kind, new_database, name="main", **settings):
            if kind not in urls:
                urls[kind] = new_database()
            if (kind, name) not in servers:
                folder = tmp_path_factory.mktemp("server")
                server = Server(folder, database_url=urls[kind], creates_per_minute=0, **settings)
                servers[kind, name] = stack.enter_context(server.launch()).wait_until_ready()
            return servers[kind, name]

        yield server_for


@pytest.fixture
def shared_server(request, shared_servers, new_database):
    return functools.partial(shared_servers, request.node.callspec.params["new_database"], new_database)


@pytest.fixture
def server(shared_server):
    return shared_server()


@pytest.fixture
def two_nodes(shared_server):
    return [shared_server(), shared_server("second")]


@pytest.fixture(scope="session")
def http(tmp_path_factory):
    """The application in this process, on SQLite: for rules and parsing."""
    with application(f"sqlite:///{tmp_path_factory.mktemp('database')}/games.db") as client:
        yield client


@pytest.fixture(scope="session")
def http_on_each_database(new_database):
    with application(new_database()) as client:
        yield client


@pytest.fixture
def start_app(tmp_path):
    """Starts an application of the test's own, in this process. By default it has a SQLite file."""
    with ExitStack() as stack:
        yield lambda url=f"sqlite:///{tmp_path}/games.db", **settings: stack.enter_context(
            application(url, **settings)
        )


@pytest.fixture
def sqlite_servers(shared_servers, tmp_path_factory):
    """For tests to which the database makes no difference."""
    return functools.partial(
        shared_servers, "sqlite", lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/games.db"
    )


@pytest.fixture
def sqlite_server(sqlite_servers):
    return sqlite_servers()


@pytest.fixture
def launch(tmp_path):
    """Launches a server of the test's own. With no database_url, it has a SQLite file in tmp_path."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Server(tmp_path, **options).launch())


@pytest.fixture
def serve(launch):
    return lambda **options: launch(**options).wait_until_ready()


@pytest.fixture
def clock(tmp_path, monkeypatch):
    """The time in this process, and in any server that is given `clock.server_options`."""
    chosen = SetClock(tmp_path / "clock")
    chosen.set(START)
    monkeypatch.setattr("dealordice.engine.clock.moment", chosen.read)
    monkeypatch.setattr("dealordice.rooms.timing.clock._LOOK_SECONDS", 0.02)
    monkeypatch.setattr("dealordice.rooms.timing.outages._GAP_SECONDS", GAP_SECONDS)
    return chosen


@pytest.fixture(scope="module")
def installed_bankers():
    """The bankers of the application in this process, with one more that remembers."""
    with mock.patch.dict(strategies(), remembering=Remembering):
        yield strategies()
