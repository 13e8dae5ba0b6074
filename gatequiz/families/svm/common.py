"""Data sets with a pleasant hard-margin SVM, and ways to show one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import floor, gcd, lcm, log10
from typing import Any, NamedTuple

from sympy import Expr, Rational, S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import class_plot, point_names
from gatequiz.families.quantities import require_short, rounded
from gatequiz.families.separation import Classes, class_legend, read_classes
from gatequiz.figures import Line, Plot
from gatequiz.maths.svm import Machine, Trained, bisector
from gatequiz.maths.vectors import Matrix, Vector, centroid, scale, squared_distance, vector
from gatequiz.notation import as_fraction, fixed, frac, tex
from gatequiz.problem import Mistake, Problem

# The boundary's normal, and how far apart the two edges may be in normal·x.
_UPRIGHT = (((1, 0), (2, 3, 4)),)
_DIAGONAL = (((1, 1), (2, 3, 4, 6)),)
_SLANTED = (*_DIAGONAL, ((1, 2), (4, 5, 6, 10)))
_NORMALS = {"easy": _UPRIGHT, "medium": _DIAGONAL * 2 + _SLANTED, "hard": _SLANTED}
_SIDE = 7  # of the grid that the points are drawn from
_LONGEST = 30  # characters of LaTeX in a number that is still worth reading
MAX_LISTED = 12


def draw_data(
    dice: Dice, level: str, count: int, on_edges: int, facing: bool | None = None
) -> tuple[Matrix, Vector]:
    """`facing`: whether two of the points should be as near as the hulls are; None for either."""
    normal, widths = dice.choice(_NORMALS[level])
    across, up = (dice.choice((1, -1)) * entry for entry in dice.shuffled(normal))
    left, low = dice.integer(-3, 0), dice.integer(-3, 0)
    grid = list(product(range(left, left + _SIDE), range(low, low + _SIDE)))
    height = {(x, y): across * x + up * y for x, y in grid}
    while True:
        top = height[dice.choice(grid)]
        bottom = top - dice.choice(widths)
        edges = [at for at in grid if height[at] in (top, bottom)]
        reach = 2 * (abs(across) + abs(up))
        behind = [at for at in grid if 0 < max(height[at] - top, bottom - height[at]) <= reach]
        if len(edges) < on_edges or len(behind) < count:
            continue
        support = dice.sample(edges, on_edges)
        ups, downs = (
            {up * x - across * y for x, y in support if height[x, y] == edge}
            for edge in (top, bottom)
        )
        # The strip is the widest exactly when its two rows of points overlap, seen along w.
        if not (ups and downs and min(ups) <= max(downs) and min(downs) <= max(ups)):
            continue
        points = dice.shuffled(support + dice.sample(behind, count - on_edges))
        labels = [1 if height[at] >= top else -1 for at in points]
        if facing in (None, bool(ups & downs)) and abs(sum(labels)) <= 2:
            rows = sorted(zip(points, labels), key=lambda row: -row[1])
            return tuple(vector(at) for at, _ in rows), vector(y for _, y in rows)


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


def equation(machine: Machine, level: int) -> tuple[Vector, Rational]:
    """Both sides of f(x) = level, as a person writes it: whole coefficients, the first positive."""
    w = machine.w
    factor = Rational(lcm(*(entry.q for entry in w)), gcd(*(entry.p for entry in w)))
    if next(filter(None, w)) < 0:
        factor = -factor
    return scale(factor, w), factor * (level - machine.b)


def brief(value: Any) -> str:
    """LaTeX for a number or a vector: exact if that is short, and otherwise rounded."""
    return tex(frac(value) if _is_short(value) else _rough(value))


def equals(value: Any) -> str:
    """`brief`, after whichever sign is true."""
    return ("= " if _is_short(value) else r"\approx ") + brief(value)


def _is_short(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_short, value))
    if isinstance(value, Rational):
        # A y f(x) that is just off 0 or 1 must not look equal to it.
        return bool(value.q <= 10**4) or Rational(_rough(value)) in (0, 1)
    return len(tex(value)) <= _LONGEST


def _rough(value: Any) -> Any:
    """To about four figures."""
    if isinstance(value, tuple):
        return tuple(map(_rough, value))
    size = abs(as_fraction(value))
    return fixed(value, min(6, max(2, 3 - floor(log10(size))))) if size else "0"
