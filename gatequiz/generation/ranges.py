"""A NAT's key: its range and the precision that the stem states come from one value."""

import math
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from gatequiz.notation import as_fraction
from gatequiz.problem import Problem

_PLACES = ("", "one decimal place", "two decimal places", "three decimal places")
_UNITS = (1, 10, 100, 1000)


class Range(NamedTuple):
    """Both ends count in units of the last decimal place."""

    low: int
    high: int
    places: int

    def __str__(self) -> str:
        ends = (Decimal(f"{end}e-{self.places}") for end in (self.low, self.high))
        return " to ".join(f"{end:f}" for end in ends)

    def overlaps(self, other: "Range") -> bool:
        mine, theirs = _UNITS[other.places], _UNITS[self.places]
        return self.low * mine <= other.high * theirs and other.low * theirs <= self.high * mine

    @property
    def instruction(self) -> str:
        return f"(Round off to {_PLACES[self.places]}.)" if self.places else "(Answer in integer.)"

    @property
    def is_vague(self) -> bool:
        """Whether rounding leaves so little of the value that a guess would do."""
        return 4 * (self.high - self.low) > max(abs(self.low), abs(self.high))


@lru_cache(maxsize=4096, typed=True)
def range_of(value: Any, places: int | None, *near: Any) -> Range:
    exact = as_fraction(value)
    if exact.denominator == 1 and not places:
        return Range(exact.numerator, exact.numerator, 0)
    numbers = [exact, *map(as_fraction, near)]
    places = places or 2
    unit = _UNITS[places]
    return Range(math.floor(min(numbers) * unit), math.ceil(max(numbers) * unit), places)


def key_range(problem: Problem) -> Range:
    return range_of(problem.answer, problem.places, *problem.near)
