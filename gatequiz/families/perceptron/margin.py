"""How far a point is from the boundary, and how near a data set comes to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Expr, Rational, S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import class_plot, point_names, require_features, require_size
from gatequiz.families.perceptron.fitting import require_data, sides
from gatequiz.families.quantities import rounded
from gatequiz.figures import Line, Plot, Point, Segment
from gatequiz.maths.perceptron import RuleName, rule_named, score
from gatequiz.maths.vectors import Matrix, Vector, mean, scale, squared_norm, subtract, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

# Vectors of whole length, by their number of entries.
ROUND_NORMS = {2: ((3, 4), (3, 4), (6, 8)), 3: ((1, 2, 2), (2, 4, 4), (0, 3, 4))}


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    x: Vector | None = None
    points: Matrix = ()
    labels: Vector = ()
    rule: RuleName = "error"
    ask: Literal["distance", "margin", "widest", "claims"] = "distance"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    size = 3 if (ask, level) in (("distance", "medium"), ("claims", "hard")) else 2
    w = tuple(S(a * dice.choice((1, -1))) for a in dice.shuffled(dice.choice(ROUND_NORMS[size])))
    if ask != "claims" and level != "easy" and dice.chance(0.5):
        w = tuple(dice.nonzero(-3, 3) for _ in range(size))
    b = dice.nonzero(-7, 7)
    if ask == "distance":
        x = dice.vector(size, -4, 5)
        return Given(w, b, x) if abs(score(w, b, x)) > 1 and any(x) else None
    points = dice.points(5 if ask == "margin" and level == "hard" else 4, size, -3, 4)
    scores = [score(w, b, x) for x in points]
    sizes = sorted(map(abs, scores))
    if sizes[0] in (0, 1, sizes[1]) or not 2 <= sum(z.p > 0 for z in scores) <= len(points) - 2:
        return None
    labels = tuple(rule_named(settings.rule).label(z.p > 0) for z in scores)
    return Given(w, b, None, points, labels, settings.rule, ask)


def pose(given: Given) -> Problem:
    w, b = given.w, given.b
    require_features("w", w)
    require(any(w), "w is all zeros, so there is no boundary.")
    norm = sqrt(squared_norm(w))
    values = {"norm": norm, "squared": squared_norm(w)}
    if given.ask != "distance":
        return _data_set(given, norm, values)
    if given.x is None:
        raise BadInput("Give the point x, or give points and labels with ask=margin.")
    x = given.x
    require_size("x", x, len(w), "one for each weight")
    z = score(w, b, x)
    foot = subtract(x, scale(z / squared_norm(w), w))
    drop = (Segment(x, foot, dashed=True),) if z else ()
    plot = Plot((Point(x, label="x"),), (Line(w, b),), drop) if len(w) == 2 else None
    mistakes = [
        Mistake("forgot-bias", abs(z - b) / norm),
        Mistake("bias-sign", abs(z - 2 * b) / norm),
        *_norm_slips(abs(z), w, b),
        Mistake("from-origin", abs(b) / norm),
    ]
    values |= {"z": z, "plot": plot}
    return _length("distance", abs(z), norm, values, mistakes)


def _norm_slips(top: Rational, w: Vector, b: Rational) -> Iterator[Mistake]:
    yield Mistake("no-norm", top)
    yield Mistake("no-root", top / squared_norm(w))
    yield Mistake("bias-in-norm", top / sqrt(squared_norm((*w, b))))
    yield Mistake("summed-weights", top / total(map(abs, w)))


def _length(
    name: str, top: Rational, norm: Expr, values: dict[str, Any], mistakes: list[Mistake]
) -> Problem:
    """The problem whose answer is `top / norm`."""
    roots = (rounded(norm, places) for places in (2, 3))
    return Problem(
        {name: top / norm},
        (name,),
        values | {"top": top},
        [mistake for mistake in mistakes if mistake.value != 0],
        places=2,
        near=[top / root for root in roots if root],
    )


def _data_set(given: Given, norm: Expr, values: dict[str, Any]) -> Problem:
    w, b, points, labels = given.w, given.b, given.points, given.labels
    rule = rule_named(given.rule)
    require_data(points, labels, rule, len(w))
    scores = [score(w, b, x) for x in points]
    gaps, names = sides(points, labels, w, b), point_names(len(points))
    least = min(gaps)
    nearest = [i for i, gap in enumerate(gaps) if gap == least]
    values |= {
        "rule": rule,
        "names": names,
        "scores": scores,
        "least": least,
        "nearest": [names[i] for i in nearest],
        "plot": class_plot(points, labels, [Line(w, b)], names, [points[i] for i in nearest]),
    }
    if given.ask == "margin":
        mistakes = [
            Mistake("doubled", 2 * least / norm),
            Mistake("unit-score", 1 / norm),
            *_norm_slips(least, w, b),
            Mistake("averaged", mean(gaps) / norm),
            *(Mistake("not-nearest", gap / norm) for gap in sorted(gaps)[1:4]),
        ]
        return _length("margin", least, norm, values, mistakes)
    require(len(set(labels)) == 2, f"labels must hold both classes for ask={given.ask}.")
    above, below = (min(g for g, y in zip(gaps, labels) if (y == 1) == up) for up in (True, False))
    require(above + below > 0, "Both classes have points on the boundary, so it separates nothing.")
    half = (above + below) / 2
    values |= {"above": above, "below": below, "best": b + (below - above) / 2}
    if given.ask == "widest":
        mistakes = [
            Mistake("doubled", 2 * half / norm),
            Mistake("not-moved", least / norm),
            Mistake("one-side", max(above, below) / norm),
            Mistake("the-shift", (half - least) / norm),
            *_norm_slips(half, w, values["best"]),
        ]
        return _length("widest", half, norm, values, mistakes)
    values |= {"distances": [gap / norm for gap in gaps]}
    claims = [
        Claim((kind, i, said, true), true, tag, ideas=frozenset({idea}))
        for kind, i, said, true, tag, idea in _statements(gaps, norm, above, below)
    ]
    return Problem({"margin": least / norm}, ("margin",), values, claims=claims)


def _statements(
    gaps: Vector, norm: Expr, above: Rational, below: Rational
) -> Iterator[tuple[str, int, Any, bool, str, str]]:
    least, far = min(gaps), gaps.index(max(gaps))
    for gap in sorted(set(gaps))[:2]:
        yield "margin", 0, gap / norm, gap == least, "not-nearest", "margin"
        yield "nearest", gaps.index(gap), None, gap == least, "not-nearest", "nearest"
    for said in dict.fromkeys((gaps[far] / norm, gaps[far])):
        yield "distance", far, said, said == gaps[far] / norm, "no-norm", "distance"
    if least:
        yield "doubling", 0, True, False, "scaled", "scale"
        yield "doubling", 0, False, True, "scaled", "scale"
        yield "shift", 0, True, above < below, "which-way", "shift"
        yield "shift", 0, False, below < above, "which-way", "shift"
