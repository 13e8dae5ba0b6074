import math
from fractions import Fraction

import click

from gatequiz import marking
from gatequiz.cli import common
from gatequiz.formats import terminal
from gatequiz.formats.sheet import counted
from gatequiz.study import history
from gatequiz.study.report import Report, Row, report

_MISTAKES_SHOWN = 5


@click.command("stats")
@common.json_option
def command(as_json: bool) -> None:
    """Show your accuracy and time, what is due, and the mistakes that you keep making.

    \b
    Examples:
      gatequiz stats
      gatequiz stats --json
    """
    facts = report(history.attempts(), history.exam_date())
    if as_json:
        common.echo_json(facts)
    elif facts.attempts:
        click.echo(
            "\n\n".join([_overview(facts), *_tables(facts), *_mistakes(facts), _trend(facts)])
        )
    else:
        click.echo("No answers yet. Begin with 'gatequiz practice', or print a sheet with")
        click.echo("'gatequiz generate -o week1.pdf' and mark it with 'gatequiz check'.")


def _overview(facts: Report) -> str:
    lost = marking.shown(Fraction(facts.lost_to_negative_marking))
    lines = [
        f"{counted(facts.attempts, 'answer')}, {facts.correct / facts.attempts:.0%} right. "
        f"Marks lost to negative marking: {lost}.",
        f"Families due: {len(facts.due)}. Untried: {len(facts.untried)}.",
    ]
    if facts.days_left is None:
        lines.append("Give your exam's date to plan for it: gatequiz practice --exam YYYY-MM-DD")
    else:
        pace = math.ceil(len(facts.untried) / max(facts.days_left, 1))
        advice = f": try {pace} new a day to meet them all" if pace else ""
        lines.append(f"{counted(facts.days_left, 'day')} left to {facts.exam}{advice}.")
    return "\n".join(lines)


def _cells(row: Row) -> list[str]:
    accuracy = "" if row.accuracy is None else f"{row.accuracy:.0%}"
    pace = "" if row.seconds_a_mark is None else f"{row.seconds_a_mark / 60:.1f}"
    return [row.id, str(row.attempts), accuracy, pace]


def _tables(facts: Report) -> list[str]:
    columns = ["Attempts", "Right", "Min a mark", "Due"]
    topics = [[*_cells(row), str(len(row.due)), str(len(row.untried))] for row in facts.topics]
    families = [[*_cells(r), "now" if r.due else str(r.next_due or "")] for r in facts.families]
    return [
        terminal.table(["Topic", *columns, "Untried"], topics),
        terminal.table(["Family", *columns], families),
    ]


def _mistakes(facts: Report) -> list[str]:
    blocks = [
        f"{made.count} × {made.tag} ({made.family})\n{terminal.text(made.sentence, '    ')}"
        + (f"\n    {made.drill}" if made.drill else "")
        for made in facts.mistakes[:_MISTAKES_SHOWN]
    ]
    return [click.style("Your commonest mistakes", bold=True), *blocks] if blocks else []


def _trend(facts: Report) -> str:
    bars = [
        f"{day.day}  {'█' * round(day.accuracy * 30):·<30} {day.accuracy:4.0%} of {day.attempts}"
        for day in facts.trend
    ]
    return "\n".join([click.style("Right answers by day", bold=True), *bars])
