"""Sends a finished set where the output options say, and tells the user what to do next."""

import sys
from pathlib import Path
from typing import NamedTuple

import click

from gatequiz import export, files, store
from gatequiz.cli import common
from gatequiz.cli.common import say
from gatequiz.export import Solutions
from gatequiz.formats import sheet
from gatequiz.record import QuestionSet

output_options = common.options(
    common.output_option("A .pdf, .md, .html or .json file. Without it, standard output."),
    click.option(
        "--solutions",
        default="separate",
        show_default=True,
        type=click.Choice(("separate", "append", "none"), case_sensitive=False),
        help="In a file of their own, after the questions, or nowhere.",
    ),
    common.force_option,
)


class Output(NamedTuple):
    path: Path | None
    solutions: Solutions
    force: bool

    def require_fit(self, questions: int) -> None:
        if self.path:
            export.require_fit(self.path, questions, self.solutions)
            files.require_writable(self.path)


def deliver(question_set: QuestionSet, output: Output) -> None:
    if output.path is None:
        store.save([question_set])
        _print(question_set, "both" if output.solutions == "append" else "worksheet")
    else:
        with common.progress("Laying out the pages"):
            targets = export.set_files(question_set, output.path, output.solutions)
        common.confirm_targets(targets, output.force)
        store.save([question_set])
        files.write_all(targets)
        say(_written(targets, output.path, output.solutions))
    code = question_set.code
    say(sheet.summary(question_set))
    say(f"Mark your answers:  gatequiz check {code}")
    say(f"See the solutions:  gatequiz render {code} --solutions append")


def _print(question_set: QuestionSet, parts: sheet.Parts) -> None:
    if sys.stdout.isatty():
        from gatequiz.formats import terminal

        click.echo(terminal.document(question_set, parts))
    else:
        from gatequiz.formats.markdown import Page

        click.echo(Page(None).document(question_set, parts), nl=False)


def _written(targets: export.Files, path: Path, solutions: Solutions) -> str:
    if path.suffix.lower() == ".html" and solutions == "none":
        return f"Wrote {path}: a test to hand in, which holds no keys."
    if path.suffix.lower() == ".html":
        return (
            f"Wrote {path}: a self-study page, which holds its keys. "
            "For a test to hand in, add --solutions none."
        )
    places = (str(t) if t.parent == path.parent else f"{t.parent}/" for t in targets)
    return f"Wrote {', '.join(dict.fromkeys(places))}"
