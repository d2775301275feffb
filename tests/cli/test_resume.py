"""The server here is the application in this process, under a sub-path as if behind a proxy."""

import builtins
import shlex
import time

import httpx
import pytest

from tests.support.commands import call, complaint
from tests.support.playing import DEAL, DICE, Player

URL = "http://localhost/games"


@pytest.fixture(autouse=True)
def proxy(http, monkeypatch):
    def forward(transport, request):
        path = request.url.raw_path.decode()
        assert path.startswith("/games/")
        answer = http.request(
            request.method,
            path.removeprefix("/games"),
            content=request.content,
            headers=dict(request.headers),
        )
        return httpx.Response(answer.status_code, headers=dict(answer.headers), content=answer.content)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", forward)


def advice(result):
    """The arguments of the command that it says to run."""
    program, *arguments = shlex.split(result.stdout.partition("this game, run:\n")[2].splitlines()[0])
    assert program == "dealordice"
    return arguments


def resuming(player, game="dice"):
    return ["play", game, "--url", URL, "--resume", player.game["id"], "--token", player.token]


@pytest.mark.parametrize(
    ("options", "sittings", "ending"),
    [
        (["dice", "--balance", "100"], ["1\n4\n", "1\n4\n5\n", "0\n"], "You have chosen to quit with"),
        (["deal", "--prizes", "7 7 7"], ["", "1\n2\n", "deal\n"], "$7"),
        (["deal", "--prizes", "1 2 3", "--banker", "human"], ["1\n2\n", "1,234\n", "deal\n"], "$1,234"),
    ],
)
def test_a_game_is_played_in_several_sittings(options, sittings, ending):
    arguments = ["play", *options, "--url", URL]
    for typed in sittings[:-1]:
        result = call(*arguments, typed=typed)
        assert (result.returncode, result.stderr) == (0, "")
        arguments = advice(result)
    before_the_review = call(*arguments, typed=sittings[-1]).stdout.partition("\nYour decisions")[0]
    *_, closing, check = before_the_review.splitlines()
    assert ending in closing
    assert check == f"The draws match the commitment that you gave, {arguments[-1][:16]}."


@pytest.mark.parametrize(("trouble", "code"), [("Ctrl-C", 130), ("server gone", 1), ("moved elsewhere", 1)])
def test_any_other_interruption_says_how_to_resume_too(http, monkeypatch, trouble, code):
    player = Player(http, DICE)

    def refuse(transport, request):
        raise httpx.ConnectError("refused")

    def typing(prompt):
        if trouble == "Ctrl-C":
            raise KeyboardInterrupt
        if trouble == "server gone":
            monkeypatch.setattr(httpx.HTTPTransport, "handle_request", refuse)
            monkeypatch.setattr(time, "sleep", lambda seconds: None)
        else:
            player.move("quit")
        return "0"

    monkeypatch.setattr(builtins, "input", typing)
    result = call(*resuming(player))
    assert (result.returncode, advice(result)) == (code, resuming(player))


def test_a_commitment_read_on_resuming_is_never_passed_off_as_the_first(http):
    arguments = advice(call(*resuming(Player(http, DICE))))
    assert "--commitment" not in arguments
    assert "proves nothing about the draws before then" in call(*arguments, typed="0\n").stdout


def test_what_cannot_be_resumed_gets_one_line(http):
    player, banked = Player(http, DICE), Player(http, DEAL, banker="human")
    game_id, arguments = player.game["id"], resuming(player)
    for wrong, says in (
        ([*arguments, "--commitment", "0" * 64], "is not the one that you gave"),
        ([*arguments, "--table", "casino"], "keeps its own rules"),
        ([*arguments, "--resume", "../tables"], "32 hex characters"),
        ([*arguments, "--token", "“quoted”"], "Copy it again"),
        (resuming(player, "deal"), "No game of this kind"),
        (["play", "dice", "--resume", game_id, "--token", player.token], "needs the server's --url"),
        (["play", "dice", "--url", URL, "--resume", game_id], "needs the player's --token"),
        (["play", "dice", "--url", URL, "--token", player.token], "Add --resume"),
    ):
        assert says in complaint(*wrong)
    assert "needs the --banker-token" in call(*resuming(banked, "deal")).stderr
    assert "does not know that token" in call(*arguments, "--token", banked.token, typed="0\n0\n").stderr
    assert player.read() == player.game


def test_a_game_with_real_boxes_is_resumed_and_its_last_case_undone():
    options = ["--prizes", "1 2 3", "--entered", "--banker", "human", "--url", URL]
    arguments = advice(call("play", "deal", *options, typed="1\n2 3\n"))
    assert "--commitment" not in arguments
    assert "so it has no commitment" in complaint(*arguments, "--commitment", "a" * 64)
    output = call(*arguments, typed="undo\n2 1\n2.50\ndeal\n2\ny\n").stdout
    assert "Your case had $2, so you beat the banker" in output
    assert "The draws were entered, so nothing proves them." in output


def test_a_server_of_another_release_is_named_before_any_game_begins(monkeypatch):
    monkeypatch.setattr("dealordice.server.operations.VERSION", "9.0.0")
    assert "That server runs release 9.0.0, and this command" in complaint("play", "dice", "--url", URL)
