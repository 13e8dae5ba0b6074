"""Kernel values, what they say about the feature space, and a kernel SVM's score."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from sympy import Expr, Rational, S, exp, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_rows, require_size
from gatequiz.families.quantities import require_short, rounded, stated
from gatequiz.families.svm import feature_maps
from gatequiz.families.svm.common import read_data
from gatequiz.maths.kernels import Kernel, KernelName
from gatequiz.maths.vectors import Matrix, Vector, dot, squared_distance, total, vector
from gatequiz.notation import linear, terms, tex
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_DEGREE = 10
MAX_GRAM = 6
MAX_SUPPORT = 20

Function = Callable[[Vector, Vector], Expr]


@dataclass(frozen=True)
class Given:
    points: Matrix = ()
    kernel: KernelName = "polynomial"
    degree: int = 2
    offset: Rational = S.One
    gamma: Rational = S.One
    features: int | None = None
    labels: Vector = ()
    alphas: Vector = ()
    b: Rational = S.Zero
    x: Vector | None = None
    ask: Literal[
        "gram", "value", "distance", "claims", "decision", "trained", "dimension", "map"
    ] = "gram"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    if ask in ("dimension", "map"):
        features, kernel = feature_maps.draw(dice, settings)
        return Given((), kernel.name, kernel.degree, kernel.offset, kernel.gamma, features, ask=ask)
    gaussian = {"value": "medium", "distance": "hard", "claims": "hard", "decision": "hard"}
    rbf = gaussian.get(ask) == level and (ask != "distance" or dice.chance(0.5))
    count = 3 if ask in ("claims", "decision") or (ask, level) == ("gram", "medium") else 2
    size = dice.integer(2, 3) if ask in ("value", "distance") else 2
    *rest, x = dice.points(count + 1, size, -2, 3 if ask == "value" else 2)
    points = tuple(rest)
    if not all(map(any, (*points, x))):
        return None
    shape: dict[str, Any]
    if rbf:
        gamma = 1 / S(dice.choice((2, 4, 5, 10)))
        centre = x if ask == "decision" else points[0]
        if max(squared_distance(centre, point) for point in points) * gamma > 2.5:
            return None
        shape = {"kernel": "rbf", "gamma": gamma}
    else:
        cubic = (ask, level) == ("distance", "hard") or (ask == "value" and dice.chance(0.4))
        shape = {"degree": 3 if cubic else 2, "offset": dice.number(0, 2)}
        if cubic and max(dot(point, point) for point in points) > 6:
            return None
        # With a cross term of 0, a student who mishandles it still gets the marks.
        if ask == "distance" and dot(*points) + shape["offset"] == 0:
            return None
    if ask == "trained":
        given = Given(points, labels=vector((1, -1)), x=x, ask=ask, **shape)
        return given if pose(given).answer.q <= 10 else None
    if ask != "decision":
        return Given(points, ask=ask, **shape)
    # The multipliers of the two classes balance, as they do in any trained SVM.
    first, second = (dice.number(1, 4) / (2 if rbf else 10) for _ in range(2))
    side, b = dice.choice((1, -1)), dice.nonzero(-4, 4) / 2
    labels, alphas = vector((side, side, -side)), (first, second, first + second)
    return Given(points, labels=labels, alphas=alphas, b=b, x=x, ask=ask, **shape)


def pose(given: Given) -> Problem:
    ask, points = given.ask, given.points
    require(1 <= given.degree <= MAX_DEGREE, f"degree must be from 1 to {MAX_DEGREE}.")
    require(given.gamma > 0, "gamma must be positive.")
    require(given.offset >= 0, "offset must not be negative, or K is not a kernel.")
    require(
        ask in ("decision", "trained") or not (given.x or given.labels or given.alphas or given.b),
        "x, labels, alphas and b go with ask=decision, and x and labels also with ask=trained.",
    )
    kernel = Kernel(given.kernel, given.gamma, given.offset, given.degree)
    if ask in ("dimension", "map"):
        return feature_maps.pose(kernel, given.features, ask)
    require(given.features is None, "features goes with ask=dimension or ask=map.")
    require(points, "Missing: points, a row each.")
    require_rows("points", points)
    require_short("points", points)
    if ask in ("value", "distance", "trained"):
        require(len(points) == 2, f"ask={ask} needs exactly two rows in points.")
    values: dict[str, Any] = {"written": _written}
    if ask == "decision":
        return _decision(given, kernel, values)
    require(len(points) <= MAX_GRAM, f"ask={ask} takes at most {MAX_GRAM} points.")
    gram = _gram(kernel, points)
    values |= {"gram": gram, "inners": _gram(kernel.inner, points)}
    if ask == "trained":
        return _trained(given, kernel, values)
    if ask == "claims":
        require(len(points) >= 3, "ask=claims needs at least three points.")
        values |= {"distance": _distance(kernel, *points[:2]), "trace": _trace(gram)}
        return Problem({"gram": gram}, ("gram",), values, claims=_claims(kernel, points))
    if ask == "gram":
        mistakes = [Mistake(tag, _gram(slip, points)) for tag, slip in _slips(kernel).items()]
        return Problem({"gram": gram}, ("gram",), values, mistakes)
    if ask == "value":
        return _number("value", kernel, lambda k: k(*points), values, [])
    (uu, uv), (_, vv) = gram
    mistakes = [
        Mistake("input-distance", squared_distance(*points)),
        Mistake("single-cross", uu + vv - uv),
        Mistake("added-cross", uu + vv + 2 * uv),
        Mistake("no-cross", uu + vv),
    ]
    return _number("squared_distance", kernel, lambda k: _distance(k, *points), values, mistakes)


def _written(value: Any) -> Any:
    """Sums of exponentials in one style. sympy writes some as fractions, which would mark them."""
    if isinstance(value, tuple):
        return tuple(map(_written, value))
    constant, rest = value.as_coeff_Add()
    factor, power = rest.as_coeff_Mul()
    if not isinstance(power, exp):
        return tex(value)
    term = linear([factor], names=[f"e^{{{tex(power.exp)}}}"])
    return terms([constant, term]) if constant else term


def _gram(k: Function, points: Matrix) -> Matrix:
    return tuple(tuple(k(x, z) for z in points) for x in points)


def _trace(gram: Matrix) -> Expr:
    return total(row[i] for i, row in enumerate(gram))


def _distance(k: Function, u: Vector, v: Vector) -> Expr:
    return k(u, u) + k(v, v) - 2 * k(u, v)


def _slips(kernel: Kernel) -> dict[str, Function]:
    """The functions that students work out in place of the kernel."""
    gamma, offset, degree = kernel.gamma, kernel.offset, kernel.degree
    if kernel.name == "rbf":
        return {
            "unsquared-distance": lambda x, z: exp(-gamma * sqrt(squared_distance(x, z))),
            "dropped-gamma": replace(kernel, gamma=S.One),
            "halved-gamma": replace(kernel, gamma=gamma / 2),
            "doubled-gamma": replace(kernel, gamma=2 * gamma),
            "squared-gamma": replace(kernel, gamma=gamma**2),
        }
    return {
        "dropped-offset": replace(kernel, offset=S.Zero),
        "no-power": replace(kernel, degree=1),
        "offset-outside": lambda x, z: (gamma * dot(x, z)) ** degree + offset,
        "term-by-term": lambda x, z: (
            total((gamma * a * b) ** degree for a, b in zip(x, z)) + offset**degree
        ),
        "times-degree": lambda x, z: degree * (gamma * dot(x, z) + offset),
        "dropped-signs": lambda x, z: kernel(tuple(map(abs, x)), tuple(map(abs, z))),
        "offset-each": lambda x, z: (gamma * dot(x, z) + len(x) * offset) ** degree,
    }


def _number(
    name: str,
    kernel: Kernel,
    work: Callable[[Function], Expr | None],
    values: dict[str, Any],
    mistakes: list[Mistake],
) -> Problem:
    """The problem whose answer is `work(kernel)`. Each slip in the kernel is carried through."""
    slipped = (Mistake(tag, work(slip)) for tag, slip in _slips(kernel).items())
    mistakes = [*mistakes, *(mistake for mistake in slipped if mistake.value is not None)]
    if kernel.name != "rbf":
        return Problem({name: work(kernel)}, (name,), values, mistakes)
    near = [work(lambda x, z: rounded(kernel(x, z), 3))]
    return Problem({name: work(kernel)}, (name,), values, mistakes, places=2, near=near)


def _new_point(given: Given) -> Vector:
    if given.x is None:
        raise BadInput(f"ask={given.ask} needs x, the point to be scored.")
    require_size("x", given.x, len(given.points[0]), "one for each feature")
    return given.x


def _decision(given: Given, kernel: Kernel, values: dict[str, Any]) -> Problem:
    points, alphas, b, x = given.points, given.alphas, given.b, _new_point(given)
    require(len(points) <= MAX_SUPPORT, f"ask=decision takes at most {MAX_SUPPORT} points.")
    signs = read_data(points, given.labels).labels
    require_size("alphas", alphas, len(points), "one for each point")
    require(min(alphas) >= 0, "alphas must not be negative: the labels carry the signs.")
    require_short("alphas", (alphas,))
    signed = tuple(alpha * y for alpha, y in zip(alphas, signs))

    def score(k: Function, weights: Vector = signed) -> Expr:
        return dot(weights, tuple(k(point, x) for point in points)) + b

    mistakes = [
        Mistake("forgot-bias", score(kernel) - b),
        Mistake("ignored-labels", score(kernel, alphas)),
        Mistake("ignored-multipliers", score(kernel, signs)),
        Mistake("plain-dot", score(dot)),
    ]
    values |= {"signs": signs, "signed_alphas": signed} | _against(kernel, points, x)
    return _number("score", kernel, score, values, mistakes)


def _against(kernel: Kernel, points: Matrix, x: Vector) -> dict[str, Vector]:
    return {
        "with_x": tuple(kernel.inner(point, x) for point in points),
        "kernels": tuple(kernel(point, x) for point in points),
    }


def _trained(given: Given, kernel: Kernel, values: dict[str, Any]) -> Problem:
    """Two points: in the feature space, the boundary bisects the segment between them."""
    (u, v), x = given.points, _new_point(given)
    require(kernel.name == "polynomial", "ask=trained needs kernel=polynomial.")
    require(given.labels in ((1, -1), (1, 0)), "ask=trained needs labels=1,-1, in that order.")
    require(not (given.alphas or given.b), "ask=trained finds alphas and b. Leave them out.")
    distance = _distance(kernel, u, v)
    require(distance, "This kernel maps the two points to one, so no hard margin parts them.")

    def score(k: Function) -> Expr | None:
        apart = _distance(k, u, v)
        return (2 * (k(u, x) - k(v, x)) + k(v, v) - k(u, u)) / apart if apart else None

    bias = (kernel(v, v) - kernel(u, u)) / distance
    answer = S(score(kernel))
    mistakes = [
        Mistake("forgot-bias", answer - bias),
        Mistake("plain-dot", score(dot)),
        Mistake("half-scale", answer / 2),
    ]
    values |= {"distance": distance, "alpha": 2 / distance, "bias": bias}
    return _number("score", kernel, score, values | _against(kernel, (u, v), x), mistakes)


def _claims(kernel: Kernel, points: Matrix) -> list[Claim]:
    u, v, z = points[:3]
    slips = list(_slips(kernel).values())
    traces = [_trace(_gram(k, points)) for k in [*slips, dot]]
    distances = [kernel(u, u) + kernel(v, v) - kernel(u, v), squared_distance(u, v)]
    return [
        *stated("entry", kernel(v, z), (k(v, z) for k in slips)),
        *stated("trace", _trace(_gram(kernel, points)), traces),
        *stated("length", sqrt(kernel(z, z)), [kernel(z, z), sqrt(dot(z, z))]),
        *stated("distance", _distance(kernel, u, v), distances),
        *stated("eigenvalues", "no", ["a"]),
    ]
