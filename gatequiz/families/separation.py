"""A labelled data set with the evidence for or against a separating hyperplane."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace
from sympy import Rational

from gatequiz.errors import require
from gatequiz.families.common import class_plot, require_labelled
from gatequiz.figures import Line, Plot, Point, Segment
from gatequiz.maths.perceptron import score
from gatequiz.maths.separability import Nearest, overlap, separate
from gatequiz.maths.vectors import Matrix, Vector


class Share(NamedTuple):
    """One term of a weighted average of points."""

    weight: Rational
    point: Vector


@dataclass(frozen=True)
class Classes:
    """Worked out on demand, since most of the options that a family offers are never printed."""

    points: Matrix
    labels: Vector

    @cached_property
    def positive(self) -> list[bool]:
        return [label == 1 for label in self.labels]

    @cached_property
    def line(self) -> tuple[Vector, Rational] | None:
        return separate(self.points, self.positive)

    @cached_property
    def shared(self) -> Nearest | None:
        return overlap(self.points, self.positive)

    @property
    def separable(self) -> bool:
        return self.line is not None

    def scores(self, side: bool) -> list[Rational]:
        """What the separating line gives to one class's points."""
        assert self.line
        return [score(*self.line, x) for x, mine in zip(self.points, self.positive) if mine == side]

    def shares(self, side: bool) -> list[Share]:
        """The shared point as an average of one class's points."""
        assert self.shared
        rows = zip(self.shared.weights, self.points, self.positive)
        return [Share(weight, x) for weight, x, mine in rows if weight and mine == side]

    def without(self, index: int) -> "Classes":
        points, labels = self.points, self.labels
        return Classes(points[:index] + points[index + 1 :], labels[:index] + labels[index + 1 :])

    @property
    def plot(self) -> Plot | None:
        """The separating line, or the corners around the shared point."""
        if self.line:
            return class_plot(self.points, self.labels, [Line(*self.line, shaded=True)])
        plot, shared = class_plot(self.points, self.labels), self.shared
        if not plot or not shared:
            return None
        edges = tuple(
            Segment(a.point, b.point, dashed=not side)
            for side in (True, False)
            for a, b in combinations(self.shares(side), 2)
        )
        if shared.positive not in self.points:
            return replace(
                plot, segments=edges, points=(*plot.points, Point(shared.positive, "cross"))
            )
        marked = tuple(replace(p, ringed=p.at == shared.positive) for p in plot.points)
        return replace(plot, segments=edges, points=marked)


def read_classes(points: Matrix, labels: Vector) -> Classes:
    require_labelled(points, labels)
    require(
        set(labels) <= {1, -1} or set(labels) <= {1, 0},
        "labels must be 1 and -1, or else 1 and 0.",
    )
    return Classes(points, labels)


def class_names(labels: Vector) -> tuple[str, str]:
    """As LaTeX, the positive class first."""
    return ("1", "0") if 0 in labels else ("+1", "-1")


def class_legend(labels: Vector) -> tuple[str, str]:
    return ("class 1", "class 0") if 0 in labels else ("class +1", "class −1")
