import click

from gatequiz import database, store
from gatequiz.cli import common
from gatequiz.formats.sheet import counted


@click.command("sets")
def command() -> None:
    """Show each saved set's code, date, size and title, the newest last.

    \b
    Example:
      gatequiz sets
    """
    saved = store.saved()
    sizes = [
        (f"{counted(row.versions, 'version')} of " if row.versions else "")
        + counted(row.questions, "question")
        for row in saved
    ]
    width = max(map(len, sizes), default=0)
    for row, size in zip(saved, sizes):
        when = row.created[:16].replace("T", " ")
        click.echo(f"{row.code}  {when}  {size:{width}}  {row.title}")
    if not saved:
        click.echo("No set is saved yet. Draw one with: gatequiz generate -o week1.pdf")
    common.say(f"The data folder is {database.home()}")
