"""What the tree families share: tables of examples, checks, and claims about an impurity."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from sympy import Expr, Rational

from gatequiz import catalog
from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_rows
from gatequiz.families.quantities import rounded
from gatequiz.figures import Tree
from gatequiz.maths.impurity import Counts, Measure, Split, about, split
from gatequiz.maths.vectors import total
from gatequiz.problem import Claim, Mistake

Table: TypeAlias = tuple[tuple[str, ...], ...]  # the headings first, and the class last in a row

MAX_BRANCHES = 16
MAX_CLASSES = 10
MAX_COUNT = 10**6
MARGIN = Rational(12, 1000)  # more than rounding to two places on the way can move a value


class Attribute(NamedTuple):
    name: str
    values: tuple[str, ...]
    split: Split


class Band(NamedTuple):
    """A claim that a quantity lies between two tenths, or equals one if they are the same."""

    kind: str
    subject: Any
    low: Rational
    high: Rational
    actual: Rational
    true: bool


def require_counts(counts: Sequence[Counts]) -> None:
    require_rows("counts", tuple(counts))
    require(len(counts) <= MAX_BRANCHES, f"counts has too many rows; the limit is {MAX_BRANCHES}.")
    require(2 <= len(counts[0]) <= MAX_CLASSES, f"counts needs 2 to {MAX_CLASSES} classes a row.")
    for number, row in enumerate(counts, 1):
        require(min(row) >= 0 and max(row) <= MAX_COUNT, f"counts must be from 0 to {MAX_COUNT}.")
        require(any(row), f"Row {number} of counts has no examples. Leave it out.")


def require_table(table: Table) -> None:
    require_rows("examples", table)
    require(
        len(table) > 2 and len(table[0]) > 1,
        "examples needs a row of headings and two or more other rows, with the class last.",
    )
    require(len(set(table[0])) == len(table[0]), "examples has two columns with one heading.")
    require(
        2 <= len(column(table, -1)) <= MAX_CLASSES, f"examples needs 2 to {MAX_CLASSES} classes."
    )
    for index, name in enumerate(table[0]):
        many = f"examples: {name} has too many values; the limit is {MAX_BRANCHES}."
        require(len(column(table, index)) <= MAX_BRANCHES, many)


def column(table: Table, index: int) -> tuple[str, ...]:
    """The values that a column takes, in alphabetical order."""
    return tuple(sorted({row[index] for row in table[1:]}))


def attribute(table: Table, index: int, classes: Sequence[str], measure: Measure) -> Attribute:
    values, pairs = column(table, index), [(row[index], row[-1]) for row in table[1:]]
    counts = tuple(tuple(pairs.count((value, label)) for label in classes) for value in values)
    return Attribute(table[0][index], values, split(counts, measure))


def random_table(dice: Dice, widths: Sequence[int], size: int) -> Table:
    """`size` examples, with attributes that take at most `widths` values each."""
    story = dice.choice(catalog.card("tree/information-gain").facts["stories"])
    *features, target = ([heading, *values.split()] for heading, values in story.items())
    chosen = dice.sample(features, len(widths))
    columns = [*(words[: 1 + width] for words, width in zip(chosen, widths)), target]
    rows = (tuple(dice.choice(words[1:]) for words in columns) for _ in range(size))
    return (tuple(words[0] for words in columns), *rows)


def stump(question: str, answers: Iterable[str], branches: Sequence[Counts]) -> Tree | None:
    """One split with the class counts at its leaves; nothing if it is too wide for a page."""
    if len(branches) * len(branches[0]) > 12:
        return None
    leaves = (Tree(f"({', '.join(map(str, counts))})") for counts in branches)
    return Tree(question, tuple(zip(answers, leaves)))


def by_hand(parts: Split, places: int) -> tuple[Rational, Rational]:
    """The remainder and gain of a student who rounds the impurity of each node."""
    each = (rounded(about(part), places) for part in parts.impurities)
    remainder = total(size * part for size, part in zip(parts.sizes, each)) / sum(parts.sizes)
    return remainder, rounded(about(parts.before), places) - remainder


def allowed(answer: Expr, rough: Iterable[Rational]) -> list[Rational]:
    """What a NAT also accepts: around an exact answer, only what would be written down."""
    return [rounded(value) if (100 * answer).is_Integer else value for value in rough]


def slips(answer: Expr, reached: Iterable[tuple[str, Expr]]) -> list[Mistake]:
    """Slips may be worked from rounded logarithms, so one that changes nothing is only close."""
    right = about(answer)
    values = ((tag, about(value)) for tag, value in reached)
    return [Mistake(tag, v) for tag, v in values if v >= 0 and abs(v - right) * 10**6 > 1]


def bands(
    kind: str, subject: Any, value: Expr, wrong: Sequence[Mistake], idea: str, limit: Expr
) -> Iterator[Claim]:
    """The true claim about a value and those that slips lead to, unless rounding could blur one.

    A slip beyond `limit`, the most that the value could be, is left out as false at a glance.
    """
    actual, misjudged = about(value), f"misjudged-{kind}"
    for tag, reached in (Mistake(misjudged, actual), *wrong):
        tenths, rest = divmod(10 * reached.p, reached.q)
        low, high = Rational(tenths, 10), Rational(tenths + bool(rest), 10)
        inside = min(actual - low, high - actual)
        true = bool(inside >= 0)
        if reached <= about(limit) and (abs(inside) > MARGIN or low == high == actual):
            band = Band(kind, subject, low, high, actual, true)
            # A slip that lands in the true band cannot be why a student rejects that band.
            yield Claim(band, true, misjudged if true else tag, ideas=frozenset({idea}))
