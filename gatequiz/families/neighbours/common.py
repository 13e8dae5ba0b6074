"""Ranking and voting, with the ties that could change a result refused."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sympy import Rational

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import class_plot, require_labelled, require_size
from gatequiz.families.quantities import require_short
from gatequiz.figures import Plot, Point
from gatequiz.maths.distances import Metric, distance_key
from gatequiz.maths.vectors import Matrix, Vector, add, vector


class Neighbour(NamedTuple):
    key: Rational  # the distance, squared if it is Euclidean
    place: int  # in the table
    label: Rational


def other_metric(metric: Metric) -> Metric:
    return "manhattan" if metric == "euclidean" else "euclidean"


def ranked(points: Matrix, labels: Vector, x: Vector, metric: Metric) -> list[Neighbour]:
    require_labelled(points, labels)
    require_size("x", x, len(points[0]), "one for each feature of points")
    require_short("points", points)
    require_short("labels", (labels,))
    require_short("x", (x,))
    keys = [distance_key(point, x, metric) for point in points]
    return sorted(Neighbour(key, i, label) for i, (key, label) in enumerate(zip(keys, labels)))


def is_cut(ranking: list[Neighbour], k: int) -> bool:
    """Whether the k nearest include some of a group of equally distant points, but not all."""
    return k < len(ranking) and ranking[k - 1].key == ranking[k].key


def edge_labels(ranking: list[Neighbour], k: int) -> set[Rational]:
    """The labels of the points that are just as far away as the kth."""
    return {n.label for n in ranking if n.key == ranking[k - 1].key}


def winner(ranking: list[Neighbour], k: int) -> Rational | None:
    """The class that wins however equal distances are ordered, if there is one."""
    edge = ranking[k - 1].key
    sure = Counter(n.label for n in ranking if n.key < edge)
    tied = Counter(n.label for n in ranking if n.key == edge)
    seats = k - sure.total()
    leader = Counter(n.label for n in ranking[:k]).most_common(1)[0][0]
    # The worst case for the leader: a rival takes all the seats it can, and the leader the fewest.
    fewest = sure[leader] + max(0, seats - (tied.total() - tied[leader]))
    rivals = (sure[label] + min(seats, tied[label]) for label in sure | tied if label != leader)
    return leader if fewest > max(rivals, default=0) else None


def vote(ranking: list[Neighbour], k: int) -> Rational:
    label = winner(ranking, k)
    cause = (
        f"points at the same distance from x tie for place {k}, and the vote depends on the choice"
        if is_cut(ranking, k) and len(edge_labels(ranking, k)) > 1
        else "the leading classes tie in the vote, so none is predicted"
    )
    require(label is not None, f"With k={k}, {cause}.")
    return label


def around(dice: Dice, x: Vector, count: int, reach: int, metric: Metric) -> Matrix:
    """Grid points near x, nearest first, no two at the same distance from it."""
    steps: dict[int, list[int]] = {}
    while len(steps) < count:
        step = [dice.integer(-reach, reach) for _ in x]
        if any(step):
            steps.setdefault(sum(abs(s) ** (2 if metric == "euclidean" else 1) for s in step), step)
    return tuple(add(x, vector(steps[key])) for key in sorted(steps))


def neighbour_plot(points: Matrix, labels: Vector, x: Vector, names: Sequence[str] = ()) -> Plot:
    """The two classes, with x as a cross."""
    plot = class_plot(points, labels, names=names, legend=("class +1", "class −1"))
    if plot is None or set(labels) != {1, -1}:
        raise BadInput("plot=yes needs up to 30 points of two features, labelled 1 and -1.")
    return replace(plot, points=(*plot.points, Point(x, "cross", "x")))
