"""A labelled data set, its hard-margin SVM, and the mistakes made in finding that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from sympy import Expr, Rational, S, sqrt

from gatequiz.errors import BadInput, require
from gatequiz.families.common import class_plot, point_names
from gatequiz.families.quantities import require_short, rounded
from gatequiz.families.separation import Classes, class_legend, read_classes
from gatequiz.families.svm.writing import brief, equals
from gatequiz.figures import Line, Plot
from gatequiz.maths.svm import Machine, Trained, bisector
from gatequiz.maths.vectors import Matrix, Vector, centroid, squared_distance, vector
from gatequiz.problem import Mistake, Problem

MAX_LISTED = 12


@dataclass(frozen=True)
class Data:
    """Named points with the labels 1 and -1."""

    points: Matrix
    labels: Vector
    names: tuple[str, ...]

    def members(self, label: int) -> Matrix:
        return tuple(x for x, y in zip(self.points, self.labels) if y == label)

    def nearest_pair(self) -> tuple[Vector, Vector]:
        # Floats only choose the pair: exact distances between 200 points take seconds.
        rough = {x: [entry.p / entry.q for entry in x] for x in self.points}
        ups, downs = ([(x, rough[x]) for x in self.members(label)] for label in (1, -1))
        (p, _), (q, _) = min(
            product(ups, downs),
            key=lambda pair: sum((a - b) ** 2 for a, b in zip(pair[0][1], pair[1][1])),
        )
        return p, q

    def shortcuts(self) -> dict[str, tuple[Vector, Vector]]:
        """Pairs that students put in place of the hulls' nearest points, by the mistake's tag."""
        means = (centroid(self.members(1)), centroid(self.members(-1)))
        return {"nearest-pair": self.nearest_pair(), "class-means": means}

    def without(self, index: int) -> "Data":
        def rest(entries: tuple[Any, ...]) -> tuple[Any, ...]:
            return entries[:index] + entries[index + 1 :]

        return Data(rest(self.points), rest(self.labels), rest(self.names))

    def plot(self, machine: Machine | None = None, ringed: Sequence[Vector] = ()) -> Plot | None:
        lines = []
        if machine:
            w, b = machine
            lines = [Line(w, b, "f = 0"), Line(w, b - 1, "f = ±1", True), Line(w, b + 1, "", True)]
        names = self.names if len(self.names) <= MAX_LISTED else ()
        return class_plot(self.points, self.labels, lines, names, ringed, class_legend(self.labels))


def read_data(points: Matrix, labels: Vector) -> Data:
    """The labels become 1 and -1, whichever pair was typed."""
    read_classes(points, labels)
    require_short("points", points)
    return Data(points, vector(1 if y == 1 else -1 for y in labels), point_names(len(points)))


def read_training_data(points: Matrix, labels: Vector) -> Data:
    data = read_data(points, labels)
    require(len(set(labels)) == 2, "labels has only one class. An SVM needs points of both.")
    return data


class Row(NamedTuple):
    name: str
    x: Vector
    y: Rational
    agreement: Rational  # y f(x)
    weight: Rational  # in the average that makes p or q


@dataclass(frozen=True)
class Strip:
    """A data set with its hard-margin SVM."""

    data: Data
    trained: Trained

    @property
    def machine(self) -> Machine:
        return self.trained.machine

    @cached_property
    def rows(self) -> list[Row]:
        points, labels = self.data.points, self.data.labels
        columns = (self.machine.agreements(points, labels), self.trained.weights)
        return [Row(*row) for row in zip(self.data.names, points, labels, *columns)]

    @cached_property
    def support(self) -> list[Row]:
        return [row for row in self.rows if row.agreement == 1]

    @cached_property
    def margin(self) -> Expr:
        return root(self.trained.squared_margin)

    @property
    def factor(self) -> Rational:
        """What turns p - q into w, and a point's weight into its multiplier."""
        return 2 / self.trained.squared_margin

    def position(self, index: int | None, ask: str) -> int:
        """Counting from 0, the point that a student numbers from 1."""
        count = len(self.rows)
        if index is None or not 1 <= index <= count:
            raise BadInput(f"ask={ask} needs index, the number of a point, from 1 to {count}.")
        return index - 1

    def corners(self, label: int) -> list[Row]:
        """The points of which p, or q, is an average."""
        return [row for row in self.rows if row.weight and row.y == label]

    @property
    def plot(self) -> Plot | None:
        return self.data.plot(self.machine, [row.x for row in self.support])

    @property
    def results(self) -> dict[str, Any]:
        return {
            "separable": True,
            **self.machine._asdict(),
            "margin": self.margin,
            "support": tuple(row.name for row in self.support),
            "vectors": tuple(row.x for row in self.support),
            "count": len(self.support),
        }

    def machine_slips(self) -> list[tuple[str, Machine]]:
        w, b = self.machine
        return [
            *((tag, bisector(*pair)) for tag, pair in self.data.shortcuts().items()),
            ("unscaled", self.machine.scaled(1 / self.factor)),
            ("half-scale", self.machine.scaled(S.Half)),
            ("swapped-classes", self.machine.scaled(S.NegativeOne)),
            ("bias-sign", Machine(w, -b)),
            ("through-support", Machine(w, b - 1)),
            ("through-support", Machine(w, b + 1)),
        ]

    def margin_slips(self) -> list[Mistake]:
        squared = self.trained.squared_margin
        pairs = self.data.shortcuts().items()
        return [
            *(Mistake(tag, root(squared_distance(*pair))) for tag, pair in pairs),
            Mistake("half-margin", root(squared / 4)),
            Mistake("doubled-margin", root(4 * squared)),
            Mistake("norm", root(4 / squared)),
            Mistake("no-root", squared / 2),
            Mistake("squared-margin", squared),
        ]

    def near_margin(self) -> list[Rational]:
        """The margin from a rounded ‖w‖. Where the margin is rational there is no need to round."""
        if self.margin.is_Rational:
            return []
        norms = (rounded(root(2 * self.factor), places) for places in (2, 3))
        return [2 / norm for norm in norms if norm]


def inseparable(data: Data) -> Problem:
    """In place of any answer, the reason that there is none."""
    classes = Classes(data.points, data.labels)
    assert classes.shared
    results = {"separable": False, "shared": classes.shared.positive}
    return Problem(results, ("separable",), shown(data) | {"strip": None, "classes": classes})


def shown(data: Data) -> dict[str, Any]:
    """What the shared wording needs."""
    return {"data": data, "equals": equals, "brief": brief, "max_listed": MAX_LISTED}


def root(square: Rational) -> Expr:
    """Simplifying the root of a long fraction means factorising it, which can take minutes."""
    return sqrt(square, evaluate=square.p * square.q < 10**40)
