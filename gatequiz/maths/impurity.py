"""Entropy in bits and Gini impurity, from counts of examples by class.

An entropy is kept as a sum of logarithms of primes, so equal values are equal expressions and a
tie is seen exactly.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sympy import Add, Expr, Rational, S, factorint, log

Measure = Literal["entropy", "gini"]
Counts: TypeAlias = tuple[int, ...]

OTHER: dict[Measure, Measure] = {"entropy": "gini", "gini": "entropy"}


@lru_cache(maxsize=1024)
def log2(n: int) -> Expr:
    return Add(*(power * log(prime) / log(2) for prime, power in factorint(n).items()))


@lru_cache(maxsize=4096)
def impurity(counts: Counts, measure: Measure) -> Expr:
    n = sum(counts)
    if measure == "gini":
        return S.One - Rational(sum(count**2 for count in counts), n**2)
    return log2(n) - Add(*(Rational(count, n) * log2(count) for count in counts if count))


def ceiling(classes: int, measure: Measure) -> Expr:
    """The impurity of equal shares, which no node exceeds."""
    return impurity((1,) * classes, measure)


@lru_cache(maxsize=4096)
def about(value: Expr) -> Rational:
    """A rational as it is, and anything else as near as a float: logarithms are slow to compare."""
    return value if value.is_Rational else Rational(float(value))


class Split(NamedTuple):
    branches: tuple[Counts, ...]
    parent: Counts
    sizes: Counts
    before: Expr
    impurities: tuple[Expr, ...]
    remainder: Expr  # the branches' impurities, weighted by their sizes
    gain: Expr


@lru_cache(maxsize=4096)
def split(branches: tuple[Counts, ...], measure: Measure) -> Split:
    parent, sizes = tuple(map(sum, zip(*branches))), tuple(map(sum, branches))
    before = impurity(parent, measure)
    impurities = tuple(impurity(branch, measure) for branch in branches)
    remainder = Add(*(Rational(size, sum(sizes)) * part for size, part in zip(sizes, impurities)))
    return Split(branches, parent, sizes, before, impurities, remainder, before - remainder)
