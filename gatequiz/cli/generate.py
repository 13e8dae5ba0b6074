from itertools import islice

import click

from gatequiz import selection
from gatequiz.cli import common
from gatequiz.cli.deliver import Output, deliver, output_options
from gatequiz.record import new_set


@click.command("generate")
@click.argument("names", nargs=-1)
@click.option("-n", "count", default=10)
@common.seed_option
@common.filter_options("error")
@output_options
def command(names, count, seed, types, difficulty, rule, output, solutions, force) -> None:
    from gatequiz.generation.build import Builder
    from gatequiz.generation.sets import stream

    seed = seed or common.new_seed()
    groups = selection.groups(names or ["perceptron"], selection.Filters(types, difficulty))
    questions = [q for _, q in islice(stream(groups, seed, Builder(rule)), count)]
    questions.sort(key=lambda q: q.marks)
    deliver(
        new_set("Practice", questions, f"gatequiz generate --seed {seed}"),
        Output(output, solutions, force),
    )
