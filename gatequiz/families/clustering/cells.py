"""The cells of k-means: convex regions, parted by the perpendicular bisectors of the centres."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.clustering.data import claim
from gatequiz.figures import Line, Plot, Point, Segment
from gatequiz.maths.kmeans import bisector, holders, hull_edges, nearest_on_segment
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    centroid,
    dot,
    manhattan,
    simplest,
    squared_distance,
)
from gatequiz.notation import indexed
from gatequiz.problem import Claim, Mistake, Problem, Settings
from gatequiz.record import DIFFICULTIES

MAX_POINTS = 8


@dataclass(frozen=True)
class Given:
    centres: Matrix | None = None
    points: Matrix | None = None
    candidates: Matrix | None = None
    height: Rational | None = None
    ask: Literal["boundary", "reach", "member", "must"] = "boundary"


def draw(dice: Dice, settings: Settings) -> Given | None:
    level = DIFFICULTIES.index(settings.difficulty)
    if settings.ask == "must":
        return _draw_must(dice, level, settings.right)
    count = 2 if settings.ask == "boundary" or level == 0 else 3
    centres = dice.points(count, 2, 0 if level == 0 else -4, 6)
    if settings.ask == "boundary":
        return Given(centres) if all(bisector(*centres)[0]) else None
    if settings.ask == "reach":
        height = dice.number(-3, 6)
        limits = [t for _, _, t in _limits(centres, height) if t is not None]
        if len(limits) < count - 1 or any(t.q > 2 or abs(t) > 8 for t in limits):
            return None
        return Given(centres, height=height, ask="reach")
    sides: dict[bool, list[Vector]] = {True: [], False: []}
    for x in dice.points(14, 2, -3, 6):
        own, *others = (squared_distance(x, centre) for centre in centres)
        if 0 < abs(own - min(others)) <= 20 and x not in centres:  # too near to judge at a glance
            sides[bool(own < min(others))].append(x)
    chosen = sides[True][: settings.right] + sides[False][: 4 - settings.right]
    return Given(centres, None, tuple(sorted(chosen)), ask="member") if len(chosen) == 4 else None


def _draw_must(dice: Dice, level: int, right: int) -> Given | None:
    points = dice.points(2 + level, 2, -4, 5)
    if level == 0:
        step, times = (dice.number(-2, 2), dice.number(0, 2)), dice.integer(2, 4)
        points = (points[0], add(points[0], (times * step[0], times * step[1])))
    xs, ys = (range(int(min(column)) - 1, int(max(column)) + 2) for column in zip(*points))
    if points[0] == points[1] or max(len(xs), len(ys)) > 12:
        return None
    sides: dict[bool, list[Vector]] = {True: [], False: []}
    whole = tuple((int(x), int(y)) for x, y in points)  # plain ints screen the grid faster
    for x in dice.shuffled((x, y) for x in xs for y in ys):
        if x not in whole:
            sides[bool(holders(whole, x))].append((S(x[0]), S(x[1])))
    # Those near the middle are hardest to rule out, and hide the key's place among the options.
    outside = sorted(sides[False][:12], key=lambda x: manhattan(x, centroid(points)))
    chosen = sides[True][:right] + dice.sample(outside[:6], min(4 - right, len(outside)))
    return Given(None, points, tuple(sorted(chosen)), ask="must") if len(chosen) == 4 else None


def pose(given: Given) -> Problem:
    if given.ask == "must":
        return _must(_plane("points", given.points, 2), _plane("candidates", given.candidates, 1))
    centres = _plane("centres", given.centres, 2)
    if given.ask == "member":
        return _member(centres, _plane("candidates", given.candidates, 1))
    if given.ask == "reach":
        require(given.height is not None, "ask=reach needs height, the x2 of the line to follow.")
        return _reach(centres, given.height)
    require(len(centres) == 2, "centres must be two points for ask=boundary.")
    w, c = bisector(*centres)
    middle, (across, up) = centroid(centres), w
    lines = [
        ("joining-line", (up, -across), dot((up, -across), middle)),
        ("through-centre", w, dot(w, centres[0])),
        ("through-centre", w, dot(w, centres[1])),
        ("forgot-two", w, 2 * c),
        ("constant-sign", w, -c),
        ("slope-sign", (across, -up), dot((across, -up), middle)),
        ("slope-inverted", (up, across), dot((up, across), middle)),
    ]
    return Problem(
        dict(zip(("w", "c"), _lowest(w, c))),
        ("w", "c"),
        {"raw": (w, c), "middle": middle, "plot": _plot(centres, ())},
        [Mistake(tag, _lowest(normal, constant)) for tag, normal, constant in lines],
    )


def _plane(name: str, rows: Matrix | None, least: int) -> Matrix:
    if not rows:
        raise BadInput(f'This ask needs {name}, as in {name}="1,1;-1,3".')
    require(all(len(row) == 2 for row in rows), f"{name} needs two coordinates in each row.")
    require(least <= len(rows) <= MAX_POINTS, f"{name} needs {least} to {MAX_POINTS} rows.")
    require(len(set(rows)) == len(rows), f"{name} has the same point twice.")
    return rows


def _lowest(w: Vector, c: Rational) -> tuple[Vector, Rational]:
    """The line w·x = c in the least whole numbers, with its first coefficient positive."""
    whole = simplest((*w, c))
    return whole[:-1], whole[-1]


def _plot(centres: Matrix, marked: Matrix) -> Plot:
    """The centres, and the bisector between the first and each of the others."""
    points = [Point(centre, "cross", indexed("μ", j)) for j, centre in enumerate(centres, 1)]
    bisectors = (bisector(centres[0], other) for other in centres[1:])
    lines = (Line(w, -c, dashed=True) for w, c in bisectors)
    return Plot((*points, *map(Point, marked)), tuple(lines))


def _limits(
    centres: Matrix, height: Rational
) -> Iterator[tuple[Vector, Rational, Rational | None]]:
    """Each bisector of the first centre, and the limit from above that it sets on t, if any."""
    for other in centres[1:]:
        w, c = bisector(centres[0], other)
        yield w, c, (c - w[1] * height) / w[0] if w[0] > 0 else None


def _reach(centres: Matrix, height: Rational) -> Problem:
    limits = list(_limits(centres, height))
    bounds = [(t, w, c, far) for (w, c, t), far in zip(limits, centres[1:]) if t is not None]
    require(bounds, "centres: none lies to the right of the first, so t has no greatest value.")
    t, w, c, rival = min(bounds)
    inside = all(dot(normal, (t, height)) <= constant for normal, constant, _ in limits)
    require(inside, "height: the line at this height misses the cell of the first centre.")
    mistakes = [
        *(Mistake("other-bisector", bound[0]) for bound in bounds),
        Mistake("midpoint", (centres[0][0] + rival[0]) / 2),
        Mistake("height-sign", (c + w[1] * height) / w[0]),
        Mistake("forgot-two", (2 * c - w[1] * height) / w[0]),
        Mistake("constant-sign", (-c - w[1] * height) / w[0]),
        Mistake("through-centre", (dot(w, rival) - w[1] * height) / w[0]),
        Mistake("through-centre", (dot(w, centres[0]) - w[1] * height) / w[0]),
    ]
    values = {"limits": limits, "plot": _plot(centres, ((t, height),))}
    return Problem({"t": t}, ("t",), values, mistakes)


def _member(centres: Matrix, candidates: Matrix) -> Problem:
    claims = []
    for number, x in enumerate(candidates, 1):
        own, *others = squares = [squared_distance(x, centre) for centre in centres]
        require(own != min(others), f"candidates: point {number} is on the edge of the first cell.")
        claims.append(claim("member", (x, squares), own < min(others), "nearer-centre"))
    inside = tuple(found.right for found in claims)
    return Problem(
        {"inside": inside}, ("inside",), {"plot": _plot(centres, candidates)}, claims=claims
    )


def _must(points: Matrix, candidates: Matrix) -> Problem:
    edges = hull_edges(points)
    claims: list[Claim] = []
    for x in candidates:
        if around := holders(points, x):
            claims.append(claim("must", (x, around), True, "inside-hull"))
        else:
            feet = (nearest_on_segment(*edge, x) for edge in edges)
            _, foot = min((squared_distance(x, foot), foot) for foot in feet)
            claims.append(claim("must", (x, foot), False, "outside-hull"))
    plot = Plot(
        (*map(Point, points), *(Point(x, "cross") for x in candidates)),
        segments=tuple(Segment(*edge) for edge in edges),
        legend=(("circle", "in the cluster"), ("cross", "asked about")),
    )
    inside = tuple(found.right for found in claims)
    return Problem({"inside": inside}, ("inside",), {"plot": plot}, claims=claims)
