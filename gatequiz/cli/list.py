import shutil
import textwrap

import click

from gatequiz import catalog
from gatequiz.cli import common
from gatequiz.record import TYPES


@click.command("list")
@click.argument("topic", default="all")
@common.json_option
def command(topic: str, as_json: bool) -> None:
    """Show the question families, with their types and marks.

    \b
    Examples:
      gatequiz list
      gatequiz list perceptron
    """
    rows = []
    for family in catalog.find(topic):
        forms, card = catalog.forms(family), catalog.card(family)
        types = [kind for kind in TYPES if any(form.type == kind for form in forms)]
        rows.append((family, card, types, sorted({form.marks for form in forms})))
    if as_json:
        common.echo_json(
            [
                {"id": i, "title": c.title, "types": t, "marks": m, "solvable": bool(c.example)}
                for i, c, t, m in rows
            ]
        )
        return
    width = max(len(family) for family, *_ in rows)
    lines, shown = [f"{'Family':{width}}  Types        Marks  Subject"], ""
    for family, card, types, marks in rows:
        if shown != catalog.topic_of(family):
            shown = catalog.topic_of(family)
            lines += ["", click.style(shown, bold=True)]
        kinds = " ".join(kind if kind in types else "   " for kind in TYPES)
        start = f"{family:{width}}  {kinds}  {', '.join(map(str, marks)):5}  "
        room = max(shutil.get_terminal_size().columns - len(start), 20)
        lines.append(start + f"\n{' ' * len(start)}".join(textwrap.wrap(card.title, room)))
    click.echo("\n".join(lines))
