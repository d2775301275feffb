"""The `dealordice` command, with a file for each subcommand."""

import io
import sys
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from typer.core import TyperGroup

from dealordice.cli import (
    backup,
    erase,
    export,
    host,
    migrate,
    play_deal,
    play_dice,
    play_quiz,
    purge,
    rooms,
    serve,
    simulate,
    verify,
)
from dealordice.cli.stderr import warn
from dealordice.errors import Problem, SetupError
from dealordice.validation.errors import invalid_request
from dealordice.version import VERSION


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """What the user can put right is one line, not a traceback."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Typer ends quietly.
        except (SetupError, Problem, OSError) as error:
            reason = str(error)
        except ValidationError as error:
            reason = str(invalid_request(error.errors()))
        warn(reason)
        raise typer.Exit(1)


# Rich tracebacks are off, because they can show local variables, and so seeds.
app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
play = typer.Typer(no_args_is_help=True, help="Play in the terminal.")

app.add_typer(play, name="play")
play.command("deal")(play_deal.play_deal)
play.command("dice")(play_dice.play_dice)
play.command("quiz")(play_quiz.play_quiz)
for command in (
    host.host,
    serve.serve,
    verify.verify,
    simulate.simulate,
    export.export,
    rooms.rooms,
    erase.erase,
    migrate.migrate,
    backup.backup,
    purge.purge,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(VERSION)
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    """Deal or No Deal, Chuck-a-Luck and a quiz as a JSON REST service. Settings are DEALORDICE_*."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", newline=None)
    app(prog_name="dealordice")
