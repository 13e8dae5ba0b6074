"""k-medoids: the medoid of a cluster, the cost of a set of medoids, and of a swap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sympy import Add, Expr

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.clustering import data
from gatequiz.families.clustering.data import claim
from gatequiz.maths.distances import Metric
from gatequiz.maths.hierarchy import Distances, others, size
from gatequiz.maths.vectors import Matrix, centroid, squared_distance, total
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES


@dataclass(frozen=True)
class Given:
    points: Matrix
    medoids: tuple[int, ...] | None = None
    swap: tuple[int, ...] | None = None
    metric: Metric = "manhattan"
    ask: Literal["medoid", "cost", "swap", "claims"] = "medoid"


class Assignment(NamedTuple):
    medoids: Sequence[int]
    nearest: tuple[int, ...]  # each point's medoid
    gaps: tuple[Expr, ...]
    cost: Expr
    tied: bool


def draw(dice: Dice, settings: Settings) -> Given | None:
    level = DIFFICULTIES.index(settings.difficulty)
    count = 5 + level
    line = level == 0 and settings.ask != "cost"
    points = tuple(sorted(dice.points(count, 1, 0, 30))) if line else dice.points(count, 2, 0, 9)
    if settings.ask == "medoid":
        return Given(dice.points(4 + level, 2, 0, 9))
    *chosen, entering = dice.sample(range(count), 4 if level == 2 else 3)
    d, leaving = data.pairwise(points, "manhattan"), chosen[0]
    swapped = [entering, *chosen[1:]] if settings.ask == "swap" else chosen
    if _assign(d, chosen).tied or _assign(d, swapped).tied:
        return None
    swap = (leaving + 1, entering + 1) if settings.ask == "swap" else None
    return Given(points, tuple(sorted(i + 1 for i in chosen)), swap, ask=settings.ask)


def pose(given: Given) -> Problem:
    points = data.read_points(given.points)
    d = data.pairwise(points, given.metric)
    values = data.source_values(points, d)
    if given.ask == "medoid":
        require(not given.medoids, "medoids goes with ask=cost, ask=swap or ask=claims.")
        return _medoid(points, d)
    medoids = _numbers("medoids", given.medoids, len(points))
    require(2 <= len(medoids) < len(points), "medoids needs two or more points, but not all.")
    now = _assign(d, medoids)
    labels = [medoids.index(medoid) for medoid in now.nearest]
    ringed = tuple(points[i] for i in medoids)
    values |= {"now": now, "plot": data.cluster_plot(points, labels, ringed=ringed)}
    if given.ask == "claims":
        return Problem({"cost": now.cost}, ("cost",), values, claims=list(_claims(d, now)))
    if given.ask == "cost":
        return Problem({"cost": now.cost}, ("cost",), values, _wrong_costs(points, d, now))
    swap = _numbers("swap", given.swap, len(points))
    require(
        len(swap) == 2 and swap[0] in medoids and swap[1] not in medoids,
        "swap needs the number of a medoid and then that of a point that is not one.",
    )
    leaving, entering = swap
    then = _swapped(d, medoids, leaving, entering)
    change = then.cost - now.cost
    kept = Add(*(row[entering if m == leaving else m] for row, m in zip(d, now.nearest)))
    mistakes = [
        Mistake("not-reassigned", kept - now.cost),
        Mistake("reversed-change", -change),
        Mistake("forgot-old-medoid", change - then.gaps[leaving]),
        Mistake("kept-new-medoid", change + now.gaps[entering]),
        Mistake("new-cost", then.cost),
        Mistake("medoid-gap", d[leaving][entering]),
    ]
    values |= {"then": then, "leaving": leaving, "entering": entering}
    results = {"cost": now.cost, "new_cost": then.cost, "change": change}
    return Problem(results, ("change",), values, mistakes)


def _numbers(name: str, numbers: tuple[int, ...] | None, count: int) -> list[int]:
    if not numbers:
        raise BadInput(f"This ask needs {name}: the numbers of points, as in {name}=1,4.")
    require(all(1 <= n <= count for n in numbers), f"{name} must be numbers from 1 to {count}.")
    require(len(set(numbers)) == len(numbers), f"{name} has the same point twice.")
    return [n - 1 for n in numbers]


def _assign(d: Distances, medoids: Sequence[int]) -> Assignment:
    ranked = [sorted((size(row[m]), m) for m in medoids) for row in d]
    nearest = tuple(ranking[0][1] for ranking in ranked)
    gaps = tuple(row[m] for row, m in zip(d, nearest))
    tied = any(ranking[0][0] == ranking[1][0] for ranking in ranked)
    return Assignment(medoids, nearest, gaps, Add(*gaps), tied)


def _swapped(d: Distances, medoids: Sequence[int], leaving: int, entering: int) -> Assignment:
    return _assign(d, sorted(entering if m == leaving else m for m in medoids))


def _medoid(points: Matrix, d: Distances) -> Problem:
    sums = [Add(*row) for row in d]
    best, *rest = sorted(range(len(points)), key=lambda i: size(sums[i]))
    tied = [i for i in rest if sums[i] == sums[best] and points[i] != points[best]]
    require(
        not tied,
        f"points: numbers {', '.join(str(i + 1) for i in (best, *tied))} tie for the least total "
        "distance, so each of them is a medoid.",
    )
    mean = centroid(points)
    mistakes = [
        Mistake("nearest-to-mean", min(points, key=lambda x: squared_distance(x, mean))),
        Mistake("least-greatest", min(zip(d, points), key=lambda p: max(map(size, p[0])))[1]),
        *(Mistake("larger-total", points[i]) for i in rest),
    ]
    values = data.source_values(points, d) | {"sums": sums, "best": best, "mean": mean}
    values["plot"] = data.cluster_plot(points, [0] * len(points), ringed=(points[best],))
    return Problem({"medoid": points[best], "cost": sums[best]}, ("medoid",), values, mistakes)


def _wrong_costs(points: Matrix, d: Distances, now: Assignment) -> list[Mistake]:
    parts = [Add(*(g for g, m in zip(now.gaps, now.nearest) if m == j)) for j in now.medoids]
    squares = (squared_distance(x, points[m]) for x, m in zip(points, now.nearest))
    return [
        Mistake("squared", total(squares)),
        Mistake("one-cluster", max(parts, key=size)),
        Mistake("greatest-gap", max(now.gaps, key=size)),
        Mistake("every-medoid", Add(*(row[m] for row in d for m in now.medoids))),
        Mistake("one-medoid", Add(*d[now.medoids[0]])),
        *[Mistake("averaged", now.cost / len(d))] * bool((now.cost / len(d)).is_Integer),
    ]


def _claims(d: Distances, now: Assignment) -> Iterator[Claim]:
    free = others(len(d), now.medoids)
    for place, i in enumerate(free):
        half = f"half {place % 2}"  # or claims about single points would fill the question
        gaps = [d[i][m] for m in now.medoids]
        if gaps.count(now.gaps[i]) == 1:
            for m in now.medoids:
                yield claim("goes", (i, m), m == now.nearest[i], "wrong-cluster", half)
        # Swapping a point with its own medoid is the swap that a student can check by hand.
        cost = _swapped(d, now.medoids, now.nearest[i], i).cost
        lower = size(cost) < size(now.cost)
        yield claim("swap", (now.nearest[i], i, cost), lower, "misjudged-swap", "swap")
    if now.cost.is_Integer:
        for bound in (now.cost - 2, now.cost + 2):
            if bound > 0:
                yield claim("cost", (bound,), now.cost < bound, "misjudged-cost", "cost")
