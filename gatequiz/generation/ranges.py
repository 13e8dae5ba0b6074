"""A NAT's key: its range and the precision that the stem states come from one value."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from gatequiz.notation import as_fraction, fixed
from gatequiz.problem import Problem

_PLACES = ("", "one decimal place", "two decimal places", "three decimal places")


class Range(NamedTuple):
    """Both ends count in units of the last decimal place."""

    low: int
    high: int
    places: int

    def __str__(self) -> str:
        ends = (Fraction(end, 10**self.places) for end in (self.low, self.high))
        return " to ".join(fixed(end, self.places) if self.places else str(end) for end in ends)

    def overlaps(self, other: "Range") -> bool:
        mine, theirs = int(10**other.places), int(10**self.places)
        return self.low * mine <= other.high * theirs and other.low * theirs <= self.high * mine

    @property
    def instruction(self) -> str:
        return f"(Round off to {_PLACES[self.places]}.)" if self.places else "(Answer in integer.)"

    @property
    def is_vague(self) -> bool:
        """Whether rounding leaves so little of the value that a guess would do."""
        return 4 * (self.high - self.low) > max(abs(self.low), abs(self.high))


def range_of(value: Any, places: int | None, near: Iterable[Any] = ()) -> Range:
    numbers = [as_fraction(number) for number in (value, *near)]
    if numbers[0].denominator == 1 and not places:
        return Range(int(numbers[0]), int(numbers[0]), 0)
    places = places or 2
    unit = 10**places
    return Range(math.floor(min(numbers) * unit), math.ceil(max(numbers) * unit), places)


def key_range(problem: Problem) -> Range:
    return range_of(problem.answer, problem.places, problem.near)
