"""Options and steps that several commands share."""

import secrets
import shlex
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from gatequiz import files
from gatequiz.errors import BadInput, require
from gatequiz.record import CODE_ALPHABET, DIFFICULTIES, TYPES

Command = TypeVar("Command", bound=Callable[..., Any])
MAX_TEXT = 200


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def one_line(_context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    if text is not None:
        require(len(text) <= MAX_TEXT, f"--{parameter.name} can have up to {MAX_TEXT} characters.")
        require(
            not any(c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in text),
            f"--{parameter.name} must be one line of text, without control characters.",
        )
    return text


def filter_options(rule: str) -> Callable[[Command], Command]:
    return options(
        click.option(
            "--type",
            "types",
            multiple=True,
            type=click.Choice(TYPES, case_sensitive=False),
            help="Only this type of question; may be repeated.",
        ),
        click.option(
            "--difficulty",
            type=click.Choice(DIFFICULTIES, case_sensitive=False),
            help="Only this difficulty.",
        ),
        rule_option(rule),
    )


def rule_option(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--rule",
        default=default,
        show_default=True,
        type=click.Choice(("error", "label", "step", "mixed"), case_sensitive=False),
        help="The perceptron's update rule; every question prints the one it uses.",
    )


seed_option = click.option(
    "--seed",
    metavar="S",
    callback=one_line,
    help="Any text; the same seed draws the same questions. Keep it as secret as the key.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option("--force", is_flag=True, help="Replace files without asking.")


def output_option(help_text: str) -> Callable[[Command], Command]:
    path = click.Path(path_type=Path, readable=False)
    return click.option("-o", "--output", type=path, metavar="FILE", help=help_text)


def new_seed() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(16)).lower()


def say(message: str = "") -> None:
    click.echo(message, err=True)


def echo_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def quoted(word: object) -> str:
    """For a command that the user may copy, into bash or PowerShell."""
    return shlex.quote(str(word))


def confirm_targets(targets: Mapping[Path, bytes], force: bool) -> None:
    """Stops unless every file that would be replaced may be."""
    replaced = files.differing(targets)
    if not replaced or force:
        return
    more = f" and {len(replaced) - 2} more" * (len(replaced) > 2)
    names = ", ".join(map(str, replaced[:2])) + more
    if not (sys.stdin.isatty() and click.confirm(f"Replace {names}?", err=True)):
        raise BadInput(
            f"{names} already {'exists' if len(replaced) == 1 else 'exist'} with other content, "
            "so nothing was written. Choose another name, or add --force to replace."
        )


@contextmanager
def progress(label: str) -> Iterator[Callable[[str], None]]:
    """Shows a label, which the block may change, once the work has taken most of a second."""
    labels, done = [label], threading.Event()

    def show() -> None:
        if done.wait(0.8):
            return
        from rich.console import Console

        with Console(stderr=True).status(labels[0]) as status:
            while not done.wait(0.1):
                status.update(labels[0])

    watcher = threading.Thread(target=show if sys.stderr.isatty() else None, daemon=True)
    watcher.start()
    try:
        yield lambda text: labels.__setitem__(0, text)
    finally:
        done.set()
        watcher.join()
