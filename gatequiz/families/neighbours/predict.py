"""What the k nearest neighbours predict: by a vote, a mean or a weighted mean."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import point_names
from gatequiz.families.neighbours.common import (
    Neighbour,
    around,
    edge_labels,
    is_cut,
    neighbour_plot,
    other_metric,
    ranked,
    vote,
    winner,
)
from gatequiz.families.quantities import rounded
from gatequiz.maths.distances import Metric
from gatequiz.maths.vectors import Matrix, Vector, dot, mean, total, vector
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    x: Vector
    k: int
    metric: Metric = "euclidean"
    plot: bool = False
    ask: Literal["vote", "mean", "weighted", "statements"] = "vote"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, ("easy", "medium", "hard").index(settings.difficulty)
    metric: Metric = "manhattan" if ask == "weighted" or dice.chance(0.5) else "euclidean"
    count, size = (5, 6, 7)[level], 3 if level == 2 and ask in ("vote", "mean") else 2
    x = dice.vector(size, 3, 5)
    points = tuple(dice.shuffled(around(dice, x, count, 3 if size == 3 else 4, metric)))
    if ask in ("mean", "weighted"):
        k = dice.integer(2, 3) if ask == "weighted" or not level else dice.integer(3, 4)
        return Given(points, vector(dice.sample(range(2, 31), count)), x, k, metric, False, ask)
    labels = vector(dice.sample([1, -1] * 4, count))
    if abs(total(labels)) > 2:
        return None
    return Given(points, labels, x, 3, metric, size == 2 and dice.chance(0.7), ask)


def pose(given: Given) -> Problem:
    points, labels, k = given.points, given.labels, given.k
    ranking = ranked(points, labels, given.x, given.metric)
    require(1 <= k <= len(points), f"k must be from 1 to {len(points)}, the number of points.")
    names, classes = point_names(len(points)), given.ask in ("vote", "statements")
    require(classes or not given.plot, "plot=yes shows classes, so it cannot show targets.")
    picture = neighbour_plot(points, labels, given.x, names) if given.plot else None
    nearest = ranking[:k]
    results: dict[str, Any] = {
        "neighbours": tuple(names[i] for i in sorted(n.place for n in nearest))
    }
    values = {"ranking": ranking, "names": names, "picture": picture, "cut": is_cut(ranking, k)}
    values |= {"classes": classes, "targets": [n.label for n in nearest]}
    if classes:
        results["prediction"] = vote(ranking, k)
        if given.ask == "statements":
            return Problem(results, (), values, claims=list(_claims(given, ranking)))
        slips = [
            Mistake(tag, (tuple(names[i] for i in sorted(n.place for n in order[:k])), label))
            for tag, order in _misrankings(given, ranking)
            if (label := winner([n._replace(key=i) for i, n in enumerate(order)], k)) is not None
        ]
        slips += [Mistake("minority", (results["neighbours"], y)) for y in sorted(set(labels))]
        return Problem(results, ("neighbours", "prediction"), values, slips)

    require(
        not is_cut(ranking, k) or len(edge_labels(ranking, k)) == 1,
        f"With k={k}, points with different targets tie for the last place among the neighbours.",
    )
    targets = tuple(n.label for n in nearest)
    if given.ask == "mean":
        results["prediction"] = mean(targets)
        orders = _misrankings(given, ranking)
        slips = [Mistake(tag, mean([n.label for n in order[:k]])) for tag, order in orders]
        slips += [Mistake("all-points", mean(labels)), Mistake("nearest-only", targets[0])]
        slips += [Mistake("one-more", mean([n.label for n in ranking[: k + 1]]))]
        return Problem(results, ("prediction",), values, slips, places=2)
    require(nearest[0].key, "x is one of the points, whose weight of 1/0 is undefined.")
    require(k <= 10, "ask=weighted takes k up to 10.")
    gaps = tuple(sqrt(n.key) if given.metric == "euclidean" else n.key for n in nearest)
    weights = tuple(1 / gap for gap in gaps)
    results["prediction"] = _weighted(weights, targets)
    values["weights"] = weights
    slips = [
        Mistake("unweighted", mean(targets)),
        Mistake("by-distance", _weighted(gaps, targets)),
        Mistake("not-normalised", dot(weights, targets)),
        Mistake("over-k", dot(weights, targets) / k),
        Mistake("squared-weights", _weighted(tuple(w**2 for w in weights), targets)),
        Mistake("nearest-only", targets[0]),
    ]
    short = tuple(rounded(weight, 3) for weight in weights)
    near = [rounded(_weighted(short, targets))] if all(short) else []
    return Problem(results, ("prediction",), values, slips, places=2, near=near)


def _weighted(weights: Vector, targets: Vector) -> Rational:
    return dot(weights, targets) / total(weights)


def _misrankings(given: Given, ranking: list[Neighbour]) -> Iterator[tuple[str, list[Neighbour]]]:
    """Wrong orders of the points, where they leave no doubt about the first k."""
    points, labels, x, k = given.points, given.labels, given.x, given.k
    signed = [abs(total(point) - total(x)) for point in points]
    orders = {
        "other-metric": ranked(points, labels, x, other_metric(given.metric)),
        "signed": sorted(Neighbour(signed[i], i, y) for i, y in enumerate(labels)),
        "first-feature": ranked(tuple(p[:1] for p in points), labels, x[:1], given.metric),
        "last-feature": ranked(tuple(p[-1:] for p in points), labels, x[-1:], given.metric),
        "from-origin": ranked(points, labels, (S.Zero,) * len(x), given.metric),
        "skipped-one": ranking[: k - 1] + ranking[k:],
        "farthest": ranking[::-1],
    }
    yield from ((tag, o) for tag, o in orders.items() if len(o) >= k and not is_cut(o, k))


def _claims(given: Given, ranking: list[Neighbour]) -> Iterator[Claim]:
    """Only those that no tie-break could change."""
    k, classes = given.k, sorted(set(given.labels))
    if len(classes) <= 5:
        for size in dict.fromkeys((1, k, k + 2)):
            if size <= len(ranking) and (won := winner(ranking, size)) is not None:
                for y in classes:
                    yield Claim(
                        ("class", size, y, won), y == won, "vote", ideas=frozenset([f"k{size}"])
                    )
    if not is_cut(ranking, k):
        for rank in range(max(0, k - 2), min(k + 2, len(ranking))):
            among = ("among", ranking[rank].place, rank < k, True)
            yield Claim(among, rank < k, "among", ideas=frozenset([f"among{rank % 2}"]))
