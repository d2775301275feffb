import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.processes import ROOT, Postgres, Server, postgres_programs  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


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
def shared_servers(tmp_path_factory):
    """Keeps one server for each kind of database, however pytest orders the tests."""
    with ExitStack() as stack:
        servers = {}

        def server_for(kind, new_database):
            if kind not in servers:
                folder, url = tmp_path_factory.mktemp("server"), new_database()
                servers[kind] = stack.enter_context(
                    Server(folder, database_url=url, creates_per_minute=0).launch()
                )
            return servers[kind].wait_until_ready()

        yield server_for


@pytest.fixture
def server(request, shared_servers, new_database):
    return shared_servers(request.node.callspec.params["new_database"], new_database)


@pytest.fixture
def http(server):
    return server.http


@pytest.fixture
def sqlite_server(shared_servers, tmp_path_factory):
    """For tests of clients, to which the database makes no difference."""
    return shared_servers("sqlite", lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/games.db")


@pytest.fixture
def launch(tmp_path):
    """Launches a server of the test's own. With no database_url, it has a SQLite file in tmp_path."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Server(tmp_path, **options).launch())


@pytest.fixture
def serve(launch):
    return lambda **options: launch(**options).wait_until_ready()


@pytest.fixture
def two_nodes(launch, database_url):
    nodes = [launch(database_url=database_url) for _ in range(2)]
    return [node.wait_until_ready() for node in nodes]
