from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from gatequiz import catalog, selection
from gatequiz.cli import common
from gatequiz.cli.deliver import Output, output_options
from gatequiz.cli.paper import Paper, paper_options, produce
from gatequiz.errors import require
from gatequiz.export import Solutions
from gatequiz.record import MAX_QUESTIONS

WEAKEST = 5  # families on a --weak worksheet


@click.command("generate")
@click.argument("names", nargs=-1, metavar="[TOPIC|FAMILY[:COUNT]]...")
@click.option(
    "-n",
    "total",
    type=click.IntRange(1, MAX_QUESTIONS),
    metavar="N",
    help=f"How many questions in all, up to {MAX_QUESTIONS:,}.  [default: 10]",
)
@click.option("--weak", is_flag=True, help="Draw from the families in which you do worst.")
@common.seed_option
@common.filter_options(rule="error")
@paper_options
@output_options
def command(
    names: tuple[str, ...],
    total: int | None,
    weak: bool,
    types: tuple[str, ...],
    difficulty: str | None,
    output: Path | None,
    solutions: Solutions,
    force: bool,
    **paper_values: Any,
) -> None:
    """Draw a set of fresh questions, from the perceptron unless you name something else.

    "all" means every topic; "gatequiz list" shows the names.

    \b
    Examples:
      gatequiz generate -o week1.pdf
      gatequiz generate network svm -n 20 --difficulty hard -o hard.html
      gatequiz generate perceptron/update:6 perceptron/xor:4 --versions 30 -o quiz.pdf
    """
    paper, filters = Paper(**paper_values), selection.Filters(types, difficulty)
    own = paper.own_families()
    names = _weakest(names) if weak else names
    request = selection.request(names, total, filters, own)

    def draw(seed: str, builder: Any) -> Iterable[Any]:
        from gatequiz.generation import sets

        return sets.draw(request, seed, builder)

    size = total or sum(quota.size or 0 for quota in request.quotas)
    words = ["generate", *names, *(["-n", str(total)] if total else []), *filters.words()]
    topics = {catalog.topic_of(form.family) for q in request.quotas for g in q.groups for form in g}
    subject = "perceptron" if topics == {catalog.FIRST_TOPIC} else "machine learning"
    title = f"GATE DA practice: {subject}"
    produce(draw, size, words, title, own, paper, Output(output, solutions, force))


def _weakest(names: tuple[str, ...]) -> tuple[str, ...]:
    from gatequiz.study import history, standing

    among = [family for name in names or ["all"] for family in catalog.find(name)]
    weakest = standing.weakest(history.attempts(), among, WEAKEST)
    require(
        weakest,
        "--weak needs answers in your history, and it has none for these topics. "
        "Begin with 'gatequiz practice', or mark a sheet with 'gatequiz check'.",
    )
    return tuple(weakest)
