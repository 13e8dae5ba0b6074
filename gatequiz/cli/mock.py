from pathlib import Path
from typing import Any

import click

from gatequiz.cli import common
from gatequiz.cli.deliver import Output, output_options
from gatequiz.cli.paper import Paper, paper_options, produce
from gatequiz.export import Solutions


@click.command("mock")
@common.seed_option
@common.rule_option("mixed")
@paper_options
@output_options
def command(output: Path | None, solutions: Solutions, force: bool, **paper_values: Any) -> None:
    """Draw a machine learning paper in the real exam's proportions.

    It has 25 questions for 38 marks in 68 minutes, over the whole syllabus, with no family twice.

    \b
    Examples:
      gatequiz mock -o mock.html
      gatequiz mock --title "Sunday test" -o mock.pdf
    """
    from gatequiz.generation import mock

    paper = Paper(**paper_values)
    own = paper.own_families()
    produce(
        lambda seed, builder: mock.draw(seed, builder, own),
        mock.SIZE,
        ["mock"],
        "GATE DA mock test: machine learning",
        own,
        paper,
        Output(output, solutions, force),
    )
