"""Installs the package outside the checkout. Its dependencies are borrowed from this environment."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.playing import demo_deal
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout.strip()


def built_wheel(source, program):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # from the sdist, so that is tested too
    return next(source.glob("dist/*.whl"))


def git_url(source, program):
    git = (
        program("git"),
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    )
    for command in (["init"], ["add", "."], ["commit", "--message", "Test"]):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_an_installed_copy_migrates_and_serves_a_game(package, program, serve, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "dist", "*.db*"))
    install = ("install", "--no-index", "--no-deps", "--no-build-isolation", "--target", target)
    run(sys.executable, "-m", "pip", *install, package(source, program), cwd=tmp_path)
    shutil.rmtree(source)

    # -S keeps Python from following this environment's link to the checkout.
    command = (sys.executable, "-S", target / "bin/dealordice", "serve")
    http = serve(command=command, PYTHONPATH=f"{target}:{sysconfig.get_path('purelib')}").http
    assert demo_deal(http).move("offer")["offer"] == 230157
    assert [http.get(path).status_code for path in ("/readyz", "/", "/assets/main.js", "/docs")] == [200] * 4
