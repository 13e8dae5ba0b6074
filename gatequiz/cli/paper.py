"""The steps that `generate` and `mock` share, from the paper's options to its files."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from gatequiz import catalog, store
from gatequiz.catalog import Form
from gatequiz.cli import common
from gatequiz.cli.deliver import Output, deliver
from gatequiz.errors import require
from gatequiz.record import MAX_QUESTIONS, Question
from gatequiz.selection import Own

if TYPE_CHECKING:
    from gatequiz.generation.build import Builder, RuleChoice

MAX_VERSIONS = 200

paper_options = common.options(
    click.option("--title", callback=common.one_line, help="Printed at the top, exactly as typed."),
    click.option(
        "--avoid",
        multiple=True,
        metavar="SET",
        help="Leave out the questions and statements of this set or batch; may be repeated.",
    ),
    click.option(
        "--bank",
        "banks",
        multiple=True,
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help="Add your own questions from a TOML file; may be repeated.",
    ),
    click.option(
        "--versions",
        type=click.IntRange(1, MAX_VERSIONS),
        metavar="N",
        help=f"Write a folder of N versions, up to {MAX_VERSIONS}, with other numbers and order.",
    ),
)


class Paper(NamedTuple):
    title: str | None
    avoid: tuple[str, ...]
    banks: tuple[Path, ...]
    versions: int | None
    seed: str | None
    rule: "RuleChoice"

    def own_families(self) -> Own:
        if not self.banks:
            return {}
        from gatequiz.teaching.bank import read_banks

        return read_banks(self.banks)

    def words(self) -> list[str]:
        """As they are typed."""
        words = ["--rule", self.rule, *(["--title", self.title] if self.title else [])]
        words += [word for name in self.avoid for word in ("--avoid", name)]
        words += [word for path in self.banks for word in ("--bank", path.name)]
        return [*words, "--versions", str(self.versions)] if self.versions else words


def produce(
    draw: Callable[[str, "Builder"], Iterable[tuple[Form, Question]]],
    size: int,
    words: Sequence[str],
    default_title: str,
    own: Own,
    paper: Paper,
    output: Output,
) -> None:
    total = size * (paper.versions or 1)
    require(
        total <= MAX_QUESTIONS,
        f"That makes {total:,} questions in all, and the limit is {MAX_QUESTIONS:,}.",
    )
    output.require_fit(total, batch=bool(paper.versions))
    avoided = [q for name in paper.avoid for old in store.load_all(name) for q in old.questions]
    seed = common.new_seed() if paper.seed is None else paper.seed
    command = " ".join(map(common.quoted, ["gatequiz", *words, *paper.words(), "--seed", seed]))
    title = paper.title or default_title
    with common.progress("Drawing questions") as show:
        # Only now, after every refusal that can be made at once, is sympy imported.
        from gatequiz.generation import sets
        from gatequiz.generation.build import Builder

        builder = Builder(paper.rule, avoided, own)
        drawn = []
        for each in draw(seed, builder):
            drawn.append(each)
            show(f"Drawing question {len(drawn):,} of {size:,}")
        made = [] if paper.versions else [sets.single(drawn, seed, title, command)]
        for version in sets.versions(drawn, paper.versions or 0, seed, builder, title, command):
            made.append(version)
            show(f"Drawing version {len(made)} of {paper.versions}")
    deliver(made, output, batch=bool(paper.versions))
    if paper.seed is None:
        common.say(f"Seed (as secret as the key):  {seed}")
    for family in sorted(builder.run_out):
        if family in own or (paper.avoid and catalog.card(family).statements):
            common.say(f"Note: {family} has run out of some kinds of question, so it gave fewer.")
