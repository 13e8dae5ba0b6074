"""The command line: a module for each command, imported only when that command runs."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from gatequiz import RELEASE
from gatequiz.errors import BadInput

COMMANDS = {
    "list": "Show the topics and question families.",
    "generate": "Draw a set of fresh questions.",
    "mock": "Draw a machine learning paper in the exam's proportions.",
    "render": "Write a saved set again, in any format.",
    "sets": "Show the saved sets.",
    "check": "Mark your answers to a set.",
    "solve": "Work a problem with your own numbers.",
    "practice": "Answer questions one at a time, with feedback.",
    "stats": "Show your progress and your commonest mistakes.",
    "grade": "Mark a class's answers.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"gatequiz.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(RELEASE, prog_name="gatequiz")
def cli() -> None:
    """Fresh GATE DA machine learning questions, with exact keys and worked solutions.

    \b
    Examples:
      gatequiz generate -o week1.pdf
      gatequiz practice
      gatequiz solve perceptron/update w=1,0 b=-3 x=2,1 y=1 eta=1
    """


def main() -> None:
    # Importing sympy makes many lasting objects; searching them for cycles is wasted time.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output on Windows would be cp1252, which has no η.
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        cli(prog_name="gatequiz", windows_expand_args=False)
    except Exception as error:
        if os.environ.get("GATEQUIZ_DEBUG"):
            raise
        sys.exit(
            f"Error: gatequiz failed ({type(error).__name__}: {error}). Please report this, "
            "with the command; set GATEQUIZ_DEBUG=1 to see where it happened."
        )
    finally:
        gc.freeze()  # likewise for the search that Python makes as it exits
