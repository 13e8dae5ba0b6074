"""How mixed the classes are at a node: entropy and Gini impurity."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

from sympy import Expr, Rational, S, log

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import point_names
from gatequiz.families.quantities import rounded
from gatequiz.families.tree.data import allowed, bands, require_counts, slips
from gatequiz.maths.impurity import OTHER, Counts, Measure, about, ceiling, impurity, log2
from gatequiz.maths.vectors import total
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES


@dataclass(frozen=True)
class Given:
    counts: tuple[Counts, ...]
    measure: Measure = "entropy"
    ask: Literal["value", "greatest", "majority", "compare"] = "value"


class Comparison(NamedTuple):
    kind: str
    first: int
    second: int
    true: bool


def draw(dice: Dice, settings: Settings) -> Given | None:
    level = DIFFICULTIES.index(settings.difficulty)
    measure: Measure = dice.choice(("entropy", "gini"))
    if settings.ask == "majority":
        n = dice.choice((10, 20, 30, 40, 50, 60, 80, 100) if level == 1 else range(12, 49, 4))
        most = dice.integer(n // 2 + 1, n - 1)
        short = Rational(2 * most * (n - most), n**2).q <= 200
        return Given(((most, n - most),), "gini", "majority") if short else None
    if settings.ask == "greatest":
        classes = dice.integer(3, 4 + level)
        n = dice.integer(2, classes + 3) if level == 2 else classes * dice.integer(2, 12)
        if level == 2 and n % classes == 0:
            return None
        return Given((_even(n, classes),), measure, "greatest")
    if settings.ask == "compare":
        nodes = [tuple(dice.integer(0, 6) for _ in range(2 + (level == 2))) for _ in range(3)]
        if dice.chance(0.4):  # the same shares in a larger node, which must not be thought purer
            nodes[0] = tuple(2 * count for count in reversed(nodes[1]))
        if len(set(nodes)) < 3 or min(map(sum, nodes)) < 3:
            return None
        return Given(tuple(dice.shuffled(nodes)), measure, "compare")
    counts = tuple(dice.integer(1, (15, 10, 8)[level]) for _ in range(2 + level))
    return Given((counts,), measure) if len(set(counts)) > 1 else None


def pose(given: Given) -> Problem:
    require_counts(given.counts)
    if given.ask == "compare":
        return _compare(given)
    require(len(given.counts) == 1, "counts must be one row. For several nodes, add ask=compare.")
    counts, measure = given.counts[0], given.measure
    n, classes = sum(counts), len(counts)
    if given.ask == "majority":
        return _majority(counts)
    if given.ask == "greatest":
        counts = _even(n, classes)
    results = {"entropy": impurity(counts, "entropy"), "gini": impurity(counts, "gini")}
    mistakes = _slips(counts, measure)
    if given.ask == "greatest":
        mistakes = slips(results[measure], _wrong_limits(n, classes, measure))
    return Problem(
        results,
        (measure,),
        values={
            "node": counts,
            "n": n,
            "shown": {name: about(value) for name, value in results.items()},
            "limit": about(ceiling(classes, measure)),
            "even": n % classes == 0,
        },
        mistakes=mistakes,
        places=2,
        near=allowed(results[measure], (_by_hand(counts, measure, places) for places in (2, 3))),
    )


def _even(n: int, classes: int) -> Counts:
    return tuple(n // classes + (i < n % classes) for i in range(classes))


def _by_hand(counts: Counts, measure: Measure, places: int) -> Rational:
    """With each class's term rounded before they are added."""
    n = sum(counts)
    if measure == "gini":
        return 1 - total(rounded(Rational(count, n) ** 2, places) for count in counts)
    return total(rounded(_bits(count, n) * count / n, places) for count in counts if count)


def _bits(count: int, n: int) -> Rational:
    return about(log2(n)) - about(log2(count))


def _slips(counts: Counts, measure: Measure) -> list[Mistake]:
    n, most = sum(counts), max(counts)
    entropy, gini = about(impurity(counts, "entropy")), impurity(counts, "gini")
    present = [count for count in counts if count]
    reached = [
        ("error-rate", 1 - Rational(most, n)),
        ("equal-shares", ceiling(len(counts), measure)),
    ]
    if len(present) > 2:
        reached.append(("two-classes", impurity((most, n - most), measure)))
    if measure == "gini":
        reached += [
            ("forgot-one-minus", 1 - gini),
            ("one-class", 1 - Rational(most, n) ** 2),
            ("other-measure", entropy),
        ]
        return slips(gini, [*reached, *[("halved", gini / 2)] * (len(counts) == 2)])
    reached += [
        ("natural-log", entropy * about(log(2))),
        ("base-ten", entropy * about(log(2) / log(10))),
        ("other-measure", gini),
        ("one-class", _bits(most, n) * most / n),
        ("unweighted-logs", total(_bits(count, n) for count in present)),
        ("averaged-logs", total(_bits(count, n) for count in present) / len(present)),
    ]
    return slips(entropy, reached)


def _wrong_limits(n: int, classes: int, measure: Measure) -> Iterator[tuple[str, Expr]]:
    yield "unreachable-limit", ceiling(classes, measure)
    yield "two-class-limit", ceiling(2, measure)
    yield "a-class-each", log2(n) if measure == "entropy" else 1 - Rational(1, n)
    yield "other-measure", impurity(_even(n, classes), OTHER[measure])
    if measure == "entropy":
        yield "natural-log", about(impurity(_even(n, classes), measure)) * about(log(2))
    else:
        yield "forgot-one-minus", 1 - impurity(_even(n, classes), measure)


def _majority(counts: Counts) -> Problem:
    require(len(counts) == 2, "counts must have two classes for ask=majority.")
    require(counts[0] != counts[1], "counts are equal, so neither class is the majority.")
    n, gini = sum(counts), impurity(counts, "gini")
    share = Rational(max(counts), n)
    reached = [("minority", S(min(counts))), ("gini-as-share", n * (1 - gini))]
    return Problem(
        {"majority": S(max(counts)), "gini": gini},
        ("majority",),
        values={"n": n, "share": share, "other_share": 1 - share, "product": gini / 2},
        mistakes=[Mistake(tag, value) for tag, value in reached if value.q == 1],
    )


def _compare(given: Given) -> Problem:
    nodes, measure = given.counts, given.measure
    require(2 <= len(nodes) <= 4, "counts needs 2 to 4 rows for ask=compare, a row a node.")
    exact = tuple(impurity(node, measure) for node in nodes)
    shown = tuple(map(about, exact))
    claims: list[Claim] = []
    for i, node in enumerate(nodes):
        limit = ceiling(len(node), measure)
        claims += bands("value", i, exact[i], _slips(node, measure)[:2], f"node {i}", limit)
    for i, j in permutations(range(len(nodes)), 2):
        gap, ideas = shown[i] - shown[j], frozenset({f"pair {min(i, j)} {max(i, j)}"})
        if gap == 0 or abs(gap) * 50 > 1:
            verdicts = {"greater": bool(gap > 0)} | ({"equal": gap == 0} if i < j else {})
            claims += [
                Claim(Comparison(kind, i, j, true), true, "misjudged-order", ideas=ideas)
                for kind, true in verdicts.items()
            ]
    values = {"names": point_names(len(nodes)), "shown": shown}
    return Problem({"impurities": exact}, ("impurities",), values, claims=claims)
