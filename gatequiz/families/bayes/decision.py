"""The Bayes decision for a discrete observation, and what it costs in errors."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.bayes.checks import require_likelihoods, require_priors
from gatequiz.families.quantities import rounded
from gatequiz.maths.vectors import Matrix, Vector, total, transpose, vector
from gatequiz.notation import fixed
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    priors: Vector
    likelihoods: Matrix
    x: int = 1
    costs: Vector | None = None
    ask: Literal["error", "overall", "cost", "statements"] = "error"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, ("easy", "medium", "hard").index(settings.difficulty)
    classes = 3 if (ask, level) in (("error", 1), ("overall", 2)) else 2
    if ask in ("overall", "statements"):
        priors = _distribution(dice, classes, 10)
        rows = tuple(
            _distribution(dice, 3 + (ask == "statements" and level == 2), 10) for _ in priors
        )
    else:
        priors = _distribution(dice, classes, dice.choice((3, 4, 5, 10)) if classes == 2 else 10)
        parts = dice.choice((4, 5, 10)) if classes == 2 else 10
        rows = tuple((dice.number(1, parts - 1) / parts,) for _ in priors)
    costs = tuple(dice.shuffled((S.One, dice.number(2, 6)))) if ask == "cost" else None
    joints = _joints(priors, rows)
    tied = any(len(set(column)) < classes for column in joints)
    if costs:
        tied = tied or costs[0] * joints[0][0] == costs[1] * joints[0][1]
    # A rule that ignores x, or priors that make no difference to any sum, would teach little.
    constant = len(joints) > 1 and len({_best(column) for column in joints}) == 1
    dull = constant or len(set(priors)) == 1 or len(set(rows)) == 1
    return None if tied or dull else Given(priors, rows, 1, costs, ask)


def _distribution(dice: Dice, size: int, parts: int) -> Vector:
    cuts = [0, *sorted(dice.sample(range(1, parts), size - 1)), parts]
    return tuple(Rational(high - low, parts) for low, high in pairwise(cuts))


def _joints(priors: Vector, rows: Matrix) -> Matrix:
    """A row for each value of x, with an entry for each class."""
    return tuple(tuple(p * q for p, q in zip(priors, column)) for column in transpose(rows))


def _best(sizes: Vector) -> int:
    return sizes.index(max(sizes))


def pose(given: Given) -> Problem:
    priors, rows = given.priors, given.likelihoods
    require_priors(priors)
    if len(rows) == 1:  # one observation, typed as a list
        rows = transpose(rows)
    require_likelihoods(rows, len(priors))
    require(1 <= given.x <= len(rows[0]), f"x must be from 1 to {len(rows[0])}.")
    require((given.ask == "cost") == bool(given.costs), "costs and ask=cost go together.")
    joints = _joints(priors, rows)
    whole = given.ask in ("overall", "statements")
    winners = [[i for i, p in enumerate(column, 1) if p == max(column)] for column in joints]
    values: dict[str, Any] = {"rows": rows, "joints": joints, "winners": winners, "whole": whole}
    if whole:
        require(
            all(total(row) == 1 for row in rows),
            f"For ask={given.ask}, each row of likelihoods must add up to 1.",
        )
        misses = [total(column) - max(column) for column in joints]
        results, values["misses"] = {"overall": total(misses)}, misses
        if given.ask == "overall":
            return Problem(
                results, ("overall",), values, list(_overall_slips(priors, rows)), places=2
            )
        return Problem(results, (), values, claims=list(_claims(priors, rows)))

    column, seen = joints[given.x - 1], transpose(rows)[given.x - 1]
    evidence = total(column)
    require(evidence, "likelihoods gives x the probability 0 in every class.")
    posteriors = tuple(p / evidence for p in column)
    results = {"posteriors": posteriors, "error": 1 - max(posteriors)}
    values |= {"column": column, "seen": seen, "evidence": evidence}
    if not given.costs:
        slips = [
            Mistake("chance-right", max(posteriors)),
            Mistake("no-prior", 1 - max(seen) / total(seen)),
            Mistake("not-normalised", evidence - max(column)),
            Mistake("one-minus-joint", 1 - max(column)),
            Mistake("prior-only", 1 - max(priors)),
            Mistake("one-minus-likelihood", 1 - seen[_best(column)]),
            Mistake("least-class", min(posteriors)),
        ]
        return Problem(results, ("error",), values, slips, places=2)
    costs = given.costs
    require(
        len(costs) == len(priors) == 2 and min(costs) > 0,
        "costs needs two positive entries, for two classes.",
    )
    # Deciding on one class costs something only if the other is the true one.
    risks = (costs[1] * posteriors[1], costs[0] * posteriors[0])
    results |= {"risks": risks, "cost": min(risks)}
    slips = [
        Mistake("dearer-decision", max(risks)),
        Mistake("no-costs", min(posteriors)),
        Mistake("swapped-costs", min(costs[0] * posteriors[1], costs[1] * posteriors[0])),
        Mistake("not-normalised", min(risks) * evidence),
        Mistake("no-prior", min(costs[0] * seen[0], costs[1] * seen[1]) / total(seen)),
        Mistake("both-costs", total(risks)),
    ]
    first, second = vector(fixed(posteriors, 3))
    near = [rounded(min(costs[1] * second, costs[0] * first))]
    return Problem(results, ("cost",), values, slips, places=2, near=near)


def _overall_slips(priors: Vector, rows: Matrix) -> Iterator[Mistake]:
    joints, columns = _joints(priors, rows), transpose(rows)
    error = 1 - total(map(max, joints))
    if all(column.count(max(column)) == 1 for column in columns):
        yield Mistake("by-likelihood", 1 - total(j[_best(c)] for j, c in zip(joints, columns)))
    yield Mistake("chance-right", 1 - error)
    yield Mistake("prior-only", 1 - max(priors))
    yield Mistake("no-prior", 1 - total(map(max, columns)) / len(priors))
    yield Mistake("least-class", total(map(min, joints)))
    yield Mistake("averaged", error / len(joints))
    yield Mistake("one-value", max(total(column) - max(column) for column in joints))


def _claims(priors: Vector, rows: Matrix) -> Iterator[Claim]:
    joints = _joints(priors, rows)
    for x, column in enumerate(joints, 1):
        ideas = frozenset([str(x)])
        # Where classes tie, the errors are settled but the prediction is not.
        for i in range(len(priors) if column.count(max(column)) == 1 else 0):
            decided = ("decides", x, i + 1, _best(column) + 1)
            yield Claim(decided, i == _best(column), "decides", ideas=ideas)
        if miss := total(column) - max(column):
            for stated in dict.fromkeys((miss / total(column), miss)):
                local = ("local", x, stated, miss / total(column))
                yield Claim(local, stated == local[-1], "local", ideas=ideas)
    error = 1 - total(map(max, joints))
    for stated in dict.fromkeys((error, 1 - max(priors), 1 - error)):
        yield Claim(
            ("overall", 0, stated, error), stated == error, "overall", ideas=frozenset(["all"])
        )
