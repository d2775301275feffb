"""Prints the commands, flags, settings and exported names of whichever `dealordice` it imports."""

import inspect

import typer

import dealordice
from dealordice.cli import app
from dealordice.settings import Settings


def flags(command, words):
    yield words
    for parameter in command.params:
        if parameter.param_type_name == "option":
            yield from (f"{words} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{words} {name}")


def exports():
    for name in dealordice.__all__:
        yield f"export {name}"
        parameters = inspect.signature(getattr(dealordice, name)).parameters
        yield from (f"export {name}({parameter})" for parameter in parameters)


if __name__ == "__main__":
    settings = (f"setting {name}" for name in Settings.model_fields)
    print(*flags(typer.main.get_command(app), "dealordice"), *settings, *exports(), sep="\n")
