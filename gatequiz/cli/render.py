from pathlib import Path

import click

from gatequiz import record, store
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
    sets = store.load_all(name)
    batch = sets[0].version > 0 and record.read_code(name) == record.batch_code(sets)
    target = Output(output, solutions, force)
    target.require_fit(sum(len(each.questions) for each in sets), batch)
    deliver(sets, target, batch)
