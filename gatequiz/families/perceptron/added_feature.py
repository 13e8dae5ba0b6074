"""Which new feature lets a perceptron separate classes that it could not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.quantities import quotients
from gatequiz.families.separation import Classes, class_names, read_classes
from gatequiz.maths.perceptron import rule_named
from gatequiz.maths.vectors import Matrix, Vector, add, mean, scale, subtract, total
from gatequiz.problem import Claim, Problem, Settings

Quadratic = Literal["x1*x2", "x1^2", "x2^2"]


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    ask: Literal["added", "alone", "coefficient"] = "added"
    first: Quadratic = "x1*x2"
    second: Quadratic = "x1^2"


class Feature(NamedTuple):
    name: str
    tex: str
    of: Callable[..., Rational]
    # Two of a kind differ by a linear term, so they stand or fall together.
    kind: str = ""


class Trial(NamedTuple):
    feature: Feature
    data: Classes  # what the perceptron sees


_FEATURES = {
    1: (
        Feature("x1^2", "x_1^2", lambda x: x * x, "square"),
        Feature("(x1-1)^2", "(x_1 - 1)^2", lambda x: (x - 1) ** 2, "square"),
        Feature("(x1+2)^2", "(x_1 + 2)^2", lambda x: (x + 2) ** 2, "square"),
        Feature("x1^3", "x_1^3", lambda x: x**3),
        Feature("|x1|", r"\lvert x_1 \rvert", abs, "bend"),
        Feature("max(0,x1)", r"\max(0, x_1)", lambda x: max(S.Zero, x), "bend"),
        Feature("|x1-2|", r"\lvert x_1 - 2 \rvert", lambda x: abs(x - 2)),
        Feature("|x1+1|", r"\lvert x_1 + 1 \rvert", lambda x: abs(x + 1)),
        Feature("2*x1+1", "2 x_1 + 1", lambda x: 2 * x + 1, "linear"),
        Feature("3-x1", "3 - x_1", lambda x: 3 - x, "linear"),
    ),
    2: (
        Feature("x1*x2", "x_1 x_2", lambda x, y: x * y),
        Feature("x1^2", "x_1^2", lambda x, y: x * x),
        Feature("x2^2", "x_2^2", lambda x, y: y * y),
        Feature("x1^2+x2^2", "x_1^2 + x_2^2", lambda x, y: x * x + y * y),
        Feature("(x1+x2)^2", "(x_1 + x_2)^2", lambda x, y: (x + y) ** 2),
        Feature("|x1|", r"\lvert x_1 \rvert", lambda x, y: abs(x)),
        Feature("|x1-x2|", r"\lvert x_1 - x_2 \rvert", lambda x, y: abs(x - y), "bend"),
        Feature("max(x1,x2)", r"\max(x_1, x_2)", max, "bend"),
        Feature("x1+x2", "x_1 + x_2", lambda x, y: x + y, "linear"),
        Feature("2*x1-x2+1", "2 x_1 - x_2 + 1", lambda x, y: 2 * x - y + 1, "linear"),
    ),
}


def draw(dice: Dice, settings: Settings) -> Given | None:
    level = settings.difficulty
    if settings.ask == "alone":
        points = dice.points(*{"easy": (4, 1, -4, 4), "medium": (5, 2, -2, 2)}[level])
        feature = dice.choice(_FEATURES[len(points[0])])
        cut = feature.of(*dice.choice(points))
        sides = [bool(feature.of(*point) < cut) for point in points]
    elif settings.ask == "added" and level != "hard" and dice.chance(0.5):
        points = tuple(sorted(dice.points(3 if level == "easy" else 5, 1, -4, 4)))
        start, end = sorted(dice.sample(range(1, len(points)), 2))
        sides = [start <= i < end for i in range(len(points))]
    else:
        points, sides = _four_points(dice, level)
    if len(set(points)) < len(points) or any(abs(x) > 4 for point in points for x in point):
        return None
    flip, rule = dice.chance(0.5), rule_named(settings.rule)
    points, labels = zip(*sorted((x, rule.label(side != flip)) for x, side in zip(points, sides)))
    if settings.ask != "coefficient":
        return Given(points, labels, settings.ask)
    first, second = dice.sample(get_args(Quadratic), 2)
    given = Given(points, labels, "coefficient", first, second)
    k = pose(given).answer
    return given if k and k.q <= (1 if level == "medium" else 2) else None


def _four_points(dice: Dice, level: str) -> tuple[Matrix, list[bool]]:
    """Classes with an evident common point: a parallelogram's centre, or a triangle's centroid."""
    corner, u, v = dice.vector(2, -3, 2), dice.vector(2, -3, 3), dice.vector(2, -3, 3)
    if level == "easy":
        u, v = (dice.number(1, 4), S.Zero), (S.Zero, dice.number(1, 4))
    if u[0] * v[1] == u[1] * v[0]:
        return _four_points(dice, level)
    arms = (add(corner, u), add(corner, v))
    if level == "hard" and dice.chance(0.6):
        return (corner, *arms, subtract(scale(S(3), corner), add(*arms))), [True] + [False] * 3
    return (corner, add(arms[0], v), *arms), [True, True, False, False]


def pose(given: Given) -> Problem:
    data = read_classes(given.points, given.labels)
    size = len(given.points[0])
    require(size in _FEATURES, f"points has {size} features, and this family takes 1 or 2.")
    require(not data.separable, "These points are separable already, with no new feature.")
    values = {
        "data": data,
        "classes": class_names(given.labels),
        "new": f"x_{{{size + 1}}}",
    }
    if given.ask == "coefficient":
        return _coefficient(given, data, values)
    alone = given.ask == "alone"
    claims = []
    for feature in _FEATURES[size]:
        seen = tuple((*(() if alone else x), feature.of(*x)) for x in data.points)
        trial = Trial(feature, Classes(seen, data.labels))
        works = trial.data.separable
        tag = "linear-feature" if feature.kind == "linear" else "still-mixed"
        idea = feature.kind if feature.kind == "linear" or not alone else ""
        ideas = frozenset([idea or feature.name])
        claims.append(Claim(trial, works, "missed-feature" if works else tag, ideas=ideas))
    works_for = tuple(claim.value.feature.name for claim in claims if claim.right)
    return Problem({"features": works_for}, ("features",), values, claims=claims)


def _coefficient(given: Given, data: Classes, values: dict[str, Any]) -> Problem:
    """Four points in no one line obey one linear relation; a feature fails if it obeys it too."""
    ups, downs = data.shares(True), data.shares(False)
    require(
        len(data.points[0]) == 2 and len(ups) + len(downs) == len(data.points) == 4,
        "ask=coefficient needs four points with two features, no three of them on a line.",
    )
    require(given.first != given.second, "first and second must be different features.")
    named = {feature.name: feature for feature in _FEATURES[2]}
    f, g = named[given.first], named[given.second]

    def averages(feature: Feature) -> Vector:
        return tuple(total(s.weight * feature.of(*s.point) for s in side) for side in (ups, downs))

    def by_class(combine: Callable[[list[Rational]], Rational], feature: Feature) -> Rational:
        up, down = (combine([feature.of(*s.point) for s in side]) for side in (ups, downs))
        return up - down

    (f_up, f_down), (g_up, g_down) = averages(f), averages(g)
    require(
        g_up != g_down,
        f"second={g.name} has the same average in both classes, so k makes no difference.",
    )
    k = (f_down - f_up) / (g_up - g_down)
    slips = {
        "moved-term": (-k, 1),
        "inverted-ratio": (1, k),
        "unweighted-sums": (-by_class(total, f), by_class(total, g)),
        "plain-means": (-by_class(mean, f), by_class(mean, g)),
    }
    sums = {"f": f, "g": g, "f_means": (f_up, f_down), "g_means": (g_up, g_down)}
    return Problem(
        {"k": k},
        ("k",),
        values | sums,
        mistakes=quotients(*((tag, *fraction) for tag, fraction in slips.items())),
    )
