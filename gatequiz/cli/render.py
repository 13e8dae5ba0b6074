from pathlib import Path

import click

from gatequiz import store
from gatequiz.cli.deliver import Output, deliver, output_options
from gatequiz.export import Solutions


@click.command("render")
@click.argument("name", metavar="SET")
@output_options
def command(name: str, output: Path | None, solutions: Solutions, force: bool) -> None:
    """Write a saved set again, in any format.

    SET is the code printed on the sheet, a batch's code, or a .json file.

    \b
    Examples:
      gatequiz render 7KQ2-M9XD -o week1.html
      gatequiz render week1.json --solutions append
    """
    question_set = store.load(name)
    target = Output(output, solutions, force)
    target.require_fit(len(question_set.questions))
    deliver(question_set, target)
