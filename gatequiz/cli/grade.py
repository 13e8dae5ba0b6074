import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from gatequiz import export, files, marking, store
from gatequiz.cli import common
from gatequiz.cli.common import say
from gatequiz.errors import require
from gatequiz.formats import sheet, terminal
from gatequiz.teaching import grading, responses, spreadsheet
from gatequiz.teaching.grading import Graded, Ungraded

_SHOWN = 5
_BANDS = 5


@click.command("grade")
@click.argument("source", metavar="RESPONSES", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--set",
    "names",
    multiple=True,
    metavar="SET",
    help="The set or batch, if the rows have no code; repeat it to give several .json files.",
)
@common.output_option("A .csv or .xlsx file for the marks. Without it, standard output.")
@common.force_option
def command(source: Path, names: tuple[str, ...], output: Path | None, force: bool) -> None:
    """Mark a class's answers, and show what to teach again.

    RESPONSES is a .csv, .tsv or .xlsx file with a row for each student (a name or roll number,
    the set's code or a version number, and Q1, Q2...), or a folder of the answer files that the
    HTML page saves. Your own history is left alone.

    \b
    Examples:
      gatequiz grade quiz/teacher/responses.xlsx -o marks.xlsx
      gatequiz grade form.csv --set 7KQ2-M9XD -o marks.csv
    """
    if output:
        export.require_format(output, (".csv", ".xlsx"))
        files.require_writable(output)
        require(output.resolve() != source.resolve(), "The marks would replace the responses.")
    with common.progress("Grading"):
        scripts, batch = responses.scripts(source)
        named = [each for name in names or filter(None, [batch]) for each in store.load_all(name)]
        results = grading.grade(scripts, named)
    graded = [result for result in results if isinstance(result, Graded)]
    ungraded = [result for result in results if isinstance(result, Ungraded)]
    if graded:
        _write(grading.marks_table(results), output, force)
        click.echo("\n".join(_summary(graded)), err=not (output or sys.stdout.isatty()))
    if ungraded:
        say(f"\n{len(ungraded):,} of {sheet.counted(len(results), 'student')} not graded:")
        for script, problem in ungraded[: 50 if graded else 10]:
            say(terminal.wrapped(f"{script.where} ({script.roll or script.name}), {problem}"))
        raise click.exceptions.Exit(2)


def _write(rows: list[list[spreadsheet.Cell]], output: Path | None, force: bool) -> None:
    if output is None:
        click.echo(spreadsheet.as_csv(rows))
        return
    if output.suffix.lower() == ".xlsx":
        data = spreadsheet.as_xlsx(rows)
    else:
        text = spreadsheet.as_csv(rows)
        # Without the mark at the start, Excel garbles names in other scripts.
        data = text.encode("utf-8" if text.isascii() else "utf-8-sig")
    common.confirm_targets({output: data}, force)
    files.write_all({output: data})
    say(f"Wrote {output}")


def _summary(graded: Sequence[Graded]) -> Iterator[str]:
    totals = sorted(result.total for result in graded)
    maximum = max(result.question_set.marks for result in graded)
    spread = (totals[0], statistics.median(totals), statistics.mean(totals), totals[-1])
    yield f"{sheet.counted(len(graded), 'student')} graded, out of {maximum}."
    yield "Lowest {}, median {}, mean {}, highest {}.\n".format(*map(marking.shown, spread))
    bands = [min(max(int(total * _BANDS / maximum), 0), _BANDS - 1) for total in totals]
    tallest = max(map(bands.count, range(_BANDS)))
    for band in reversed(range(_BANDS)):
        label = f"{band * 100 // _BANDS}% up" if band else f"under {100 // _BANDS}%"
        yield f"{label:>11}  {'█' * round(30 * bands.count(band) / tallest):30} {bands.count(band)}"
    missed = [hard for hard in grading.hardest(graded)[:_SHOWN] if hard.share_right < 1]
    if missed:
        yield "\nHardest questions"
    for hard in missed:
        paper, question = hard.example, hard.example.questions[hard.number - 1]
        where = f"version {paper.version}" if paper.version else paper.code
        yield (
            f"{hard.share_right:5.0%} of {hard.students} right: {question.family}, {question.type} "
            f"(Q.{hard.number} of {where})"
        )
    mistakes = grading.common_mistakes(graded)[:_SHOWN]
    if mistakes:
        yield "\nCommonest mistakes"
    for (family, tag, sentence), count in mistakes:
        yield f"{count:5} × {tag} ({family})\n{terminal.text(sentence, ' ' * 8)}"
