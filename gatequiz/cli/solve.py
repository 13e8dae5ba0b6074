from pathlib import Path

import click

from gatequiz import catalog, export, files
from gatequiz.cli import common
from gatequiz.errors import require


@click.command("solve")
@click.argument("family")
@click.argument("values", nargs=-1, metavar="[NAME=VALUE]...")
@common.output_option("A .pdf, .md or .json file. Without it, the terminal.")
@common.json_option
@common.force_option
def command(
    family: str, values: tuple[str, ...], output: Path | None, as_json: bool, force: bool
) -> None:
    """Print the worked solution for your own numbers.

    A number is an integer, a decimal or a fraction. A vector is 1,0. Rows are parted by ";",
    which needs quotes. With no values, the command shows the family's names and an example.

    \b
    Examples:
      gatequiz solve perceptron/update
      gatequiz solve perceptron/update w=1,0 b=-3 x=2,1 y=1 eta=1
      gatequiz solve perceptron/train "points=0,0;0,1;1,0;1,1" labels=-1,-1,-1,1 -o and.pdf
    """
    family = _solvable(family)
    if not values:
        click.echo(_usage(family))
        return
    if output:
        export.require_format(output, export.WORKED_FORMATS)
        files.require_writable(output)
    from gatequiz.generation.solve import solve

    with common.progress("Solving"):
        solved = solve(family, values)
    if output:
        targets = export.worked_files(solved, output)
        common.confirm_targets(targets, force)
        files.write_all(targets)
        common.say(f"Read: {solved.read}\nWrote {output}")
    if as_json:
        common.echo_json(solved)
    elif not output:
        from gatequiz.formats import terminal

        click.echo(terminal.worked(solved), nl=False)


def _solvable(name: str) -> str:
    found = catalog.find(name)
    solvable = [family for family in found if catalog.card(family).example]
    require(solvable, f"{name} has no numbers to work with. Try 'gatequiz generate {name}'.")
    require(len(found) == 1, f"{name} is a topic. Name one family: {', '.join(solvable)}.")
    return found[0]


def _usage(family: str) -> str:
    from gatequiz.generation import computed, given

    card = catalog.card(family)
    required = given.required(computed.module(family).Given)
    meanings = {**card.given, "ask": f"what to find: {', '.join(card.asks)}"} | card.given
    page = click.HelpFormatter()
    page.write_text(f"{family}: {card.title}")
    with page.section("Values (optional ones in brackets)"):
        page.write_dl([(n if n in required else f"[{n}]", text) for n, text in meanings.items()])
    return f"{page.getvalue()}\nExample:\n  gatequiz solve {family} {card.example}"
