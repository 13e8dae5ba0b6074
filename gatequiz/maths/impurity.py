"""Entropy in bits and Gini impurity, from counts of examples by class.

An entropy is kept as a sum of logarithms of primes, so equal values are equal expressions and a
tie is seen exactly.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sympy import Add, Expr, Rational, S, factorint, log

Measure = Literal["entropy", "gini"]
Counts: TypeAlias = tuple[int, ...]


@lru_cache(maxsize=1024)
def log2(n: int) -> Expr:
    return Add(*(power * log(prime) / log(2) for prime, power in factorint(n).items()))


@lru_cache(maxsize=4096)
def impurity(counts: Counts, measure: Measure) -> Expr:
    n = sum(counts)
    if measure == "gini":
        return S.One - Rational(sum(count**2 for count in counts), n**2)
    return log2(n) - Add(*(Rational(count, n) * log2(count) for count in counts if count))


@lru_cache(maxsize=4096)
def about(value: Expr, places: int = 12) -> Rational:
    """A rational as it is, and anything else rounded: logarithms are slow to compare and print."""
    return value if value.is_Rational else rounded(Rational(float(value)), places)


def rounded(value: Expr, places: int) -> Rational:
    """Of a value that is not negative, with halves going up."""
    exact, unit = about(value), 10**places
    return Rational((2 * exact.p * unit + exact.q) // (2 * exact.q), unit)


class Split(NamedTuple):
    branches: tuple[Counts, ...]
    parent: Counts
    sizes: Counts
    before: Expr
    impurities: tuple[Expr, ...]
    remainder: Expr  # the branches' impurities, weighted by their sizes
    gain: Expr

    def by_hand(self, places: int) -> tuple[Rational, Rational]:
        """The remainder and gain of a student who rounds the impurity of each node."""
        parts = (size * rounded(part, places) for size, part in zip(self.sizes, self.impurities))
        remainder = Add(*parts) / sum(self.sizes)
        return remainder, rounded(self.before, places) - remainder


@lru_cache(maxsize=4096)
def split(branches: tuple[Counts, ...], measure: Measure) -> Split:
    parent, sizes = tuple(map(sum, zip(*branches))), tuple(map(sum, branches))
    before = impurity(parent, measure)
    impurities = tuple(impurity(branch, measure) for branch in branches)
    remainder = Add(*(Rational(size, sum(sizes)) * part for size, part in zip(sizes, impurities)))
    return Split(branches, parent, sizes, before, impurities, remainder, before - remainder)
