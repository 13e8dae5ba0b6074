"""Sends a finished set where the output options say, and tells the user what to do next."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from gatequiz import export, files, record, store
from gatequiz.cli import common
from gatequiz.cli.common import say
from gatequiz.errors import require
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

    def require_fit(self, questions: int, batch: bool) -> None:
        require(
            self.path or not batch, "Versions go into a folder, so they need -o, as in -o quiz.pdf."
        )
        if self.path:
            export.require_fit(self.path, questions, self.solutions)
            files.require_writable(self.path)


def deliver(sets: Sequence[QuestionSet], output: Output, batch: bool) -> None:
    if batch and output.path:
        _deliver_batch(sets, output.path, output)
    else:
        _deliver_set(sets[0], output)


def _deliver_batch(versions: Sequence[QuestionSet], path: Path, output: Output) -> None:
    from gatequiz.teaching import batch

    with common.progress("Laying out the versions"):
        targets = batch.files(versions, path, output.solutions)
    common.confirm_targets(targets, output.force)
    code, folder = record.batch_code(versions), path.with_suffix("")
    store.save(versions, code)
    files.write_all(targets)
    say(f"Batch {code} · {sheet.counted(len(versions), 'version')} of {sheet.size(versions[0])[0]}")
    if path.suffix.lower() != ".json":
        holds = (
            "with their solutions" if output.solutions == "append" else "to hand in, with no keys"
        )
        say(f"Wrote {folder / 'students'}: the tests {holds}.")
    say(f"Wrote {folder / 'teacher'}: the keys, and a sheet for the responses.")
    others = [file for file in folder.glob("students/*.*") if file not in targets]
    if others:
        say(f"Note: {others[0].parent} also holds files from before, such as {others[0].name}.")
    sheet_path = common.quoted(folder / "teacher" / batch.RESPONSES)
    say(f"Grade the class:  gatequiz grade {sheet_path} -o marks.xlsx")
    say(f"Write it again:   gatequiz render {code} -o {common.quoted(path)}")


def _deliver_set(question_set: QuestionSet, output: Output) -> None:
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
