"""Mistakes and claims for families whose questions are about a few named quantities."""

from collections.abc import Iterable
from math import lcm
from typing import Any, NamedTuple

from sympy import Rational

from gatequiz.errors import require
from gatequiz.maths.vectors import Matrix
from gatequiz.notation import fixed
from gatequiz.problem import Claim, Mistake


class Stated(NamedTuple):
    """A statement that the quantity `name` has this value."""

    name: str
    value: Any
    right: bool


def stated(name: str, truth: Any, others: Iterable[Any], *ideas: str) -> list[Claim]:
    """The true statement and up to two false ones. The card explains `misjudged-<name>`."""
    false = [value for value in dict.fromkeys(others) if value != truth][:2]
    tag, shared = f"misjudged-{name}", frozenset((name, *ideas))
    return [
        Claim(Stated(name, value, value == truth), value == truth, tag, ideas=shared)
        for value in (truth, *false)
    ]


def values_of(mistakes: Iterable[Mistake]) -> list[Any]:
    return [mistake.value for mistake in mistakes]


def quotients(*slips: tuple[str, Any, Any]) -> list[Mistake]:
    """Mistakes from a tag, a numerator and a denominator, without those that divide by zero."""
    return [Mistake(tag, top / bottom) for tag, top, bottom in slips if bottom != 0]


def rounded(value: Any, places: int = 2) -> Rational:
    """What a student writes down on the way."""
    return Rational(fixed(value, places))


def require_short(name: str, rows: Matrix) -> None:
    """Sums of unlike fractions grow until they can be neither printed nor rooted in time."""
    require(
        lcm(*(value.q for row in rows for value in row)) <= 10**12,
        f"{name} has too many different denominators to add up. Type decimals instead.",
    )


def compared(value: Any, other: Any) -> str:
    return "equal" if value == other else "greater" if value > other else "less"
