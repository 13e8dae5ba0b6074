"""How many free parameters a Bayes classifier has, with and without the naive assumption."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod
from typing import Literal

from sympy import Expr, S, Symbol

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.quantities import stated
from gatequiz.problem import Mistake, Problem, Settings

K = Symbol("K")


@dataclass(frozen=True)
class Given:
    classes: int = 2
    features: int | None = None  # None stands for the symbol K
    values: int = 2
    others: tuple[int, ...] = ()
    continuous: int = 0
    ask: Literal["naive", "symbols", "joint", "statements"] = "naive"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, easy, hard = settings.ask, settings.difficulty == "easy", settings.difficulty == "hard"
    classes, values = dice.integer(2, 6), 2 if easy else dice.integer(2, 5)
    if ask == "joint":
        features = dice.integer(3, 7) if values == 2 else dice.integer(2, 3)
        if settings.type == "MCQ" and dice.chance(0.4):
            return Given(classes, None, values, ask=ask)
        return Given(classes, features, values, (values + 1,) * hard, ask=ask)
    if ask == "symbols":
        return Given(classes, None, values, (), dice.integer(1, 4) * hard, ask)
    others = () if easy or ask == "statements" else (dice.integer(values + 1, 7),)
    continuous = dice.integer(2, 5) * hard
    return Given(classes, dice.integer(3, 20 if easy else 9), values, others, continuous, ask)


def _features(given: Given) -> Expr:
    return K if given.features is None else S(given.features)


def _naive(given: Given) -> tuple[Expr, Expr]:
    """The parameters of one class, and of the whole model."""
    each = _features(given) * (given.values - 1) + sum(v - 1 for v in given.others)
    each += 2 * given.continuous
    return each, given.classes * each + given.classes - 1


def _cells(given: Given) -> Expr:
    return given.values ** _features(given) * prod(given.others)


def pose(given: Given) -> Problem:
    require(2 <= given.classes <= 10**6, "classes must be from 2 to a million.")
    require(2 <= given.values <= 10**6, "values must be from 2 to a million.")
    require(min(given.others, default=2) >= 2, "Each entry of others must be at least 2.")
    require(
        min(given.continuous, given.features or 0) >= 0,
        "features and continuous cannot be negative.",
    )
    require(given.features != 0 or given.others or given.continuous, "features must be at least 1.")
    require(
        given.ask != "symbols" or given.features is None,
        "ask=symbols has K for features: leave it out.",
    )
    if given.ask == "joint":
        require(not given.continuous, "ask=joint counts a table, so continuous must be 0.")
        require((given.features or 0) <= 100, "ask=joint takes features up to 100.")
        cells = _cells(given)
        count = given.classes * cells - 1
        return Problem({"count": count}, ("count",), {"cells": cells}, list(_joint_slips(given)))
    each, count = _naive(given)
    values = {"each": each, "categorical": _features(given)}
    if given.ask == "statements":
        sizes = _quantities(given)
        claims = [c for name, (true, *slips) in sizes.items() for c in stated(name, true, slips)]
        return Problem({"count": count}, (), values | {"sizes": sizes}, claims=claims)
    return Problem({"count": count}, ("count",), values, list(_naive_slips(given)))


def _naive_slips(given: Given) -> Iterator[Mistake]:
    (each, count), classes = _naive(given), given.classes
    extra = classes * (_features(given) + len(given.others))
    yield Mistake("no-priors", classes * each)
    yield Mistake("all-priors", count + 1)
    yield Mistake("all-values", count + extra)
    yield Mistake("no-constraints", count + extra + 1)
    yield Mistake("one-class", each + classes - 1)
    yield Mistake("class-short", count - each)
    yield Mistake("no-variances", count - classes * given.continuous)
    yield Mistake("binary", _naive(replace(given, values=2, others=(2,) * len(given.others)))[1])
    if not given.continuous and (given.features or 0) <= 8:
        yield Mistake("gave-joint", classes * _cells(given) - 1)


def _joint_slips(given: Given) -> Iterator[Mistake]:
    cells, classes = _cells(given), given.classes
    yield Mistake("no-priors", classes * (cells - 1))
    yield Mistake("every-cell", classes * cells)
    yield Mistake("all-values", classes * cells + classes - 1)
    yield Mistake("no-constraints", classes * cells + classes)
    yield Mistake("one-class", cells + classes - 2)
    yield Mistake("gave-naive", _naive(given)[1])


def _quantities(given: Given) -> dict[str, tuple[Expr | int, ...]]:
    """Each quantity's true value, and then what slips make of it."""
    (each, count), classes = _naive(given), given.classes
    sizes = {"total": (count, count + 1, classes * each), "new-class": (each + 1, each)}
    if given.features != 0:
        free = given.values - 1
        sizes["new-feature"] = (classes * free, classes * given.values, free)
        sizes["new-value"] = (classes, 1, classes - 1)
    if given.continuous:
        sizes["new-gaussian"] = (2 * classes, classes, 2)
    return sizes
