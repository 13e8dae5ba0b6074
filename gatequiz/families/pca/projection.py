"""One point's scores on principal directions, its reconstruction from them, and the error."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

from sympy import S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.quantities import quotients, require_short, rounded, stated, values_of
from gatequiz.figures import Line, Plot, Point, Segment
from gatequiz.maths.pca import coefficient
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    apply,
    dot,
    scale,
    squared_distance,
    squared_norm,
    subtract,
    total,
    transpose,
    vector,
)
from gatequiz.problem import Claim, Mistake, Problem, Settings

SLANTS = ((1, 1), (1, 2), (1, 3), (3, 4))
ORTHOGONAL_PAIRS = (((1, 2, 2), (2, 1, -2)), ((1, 1, 1), (1, -1, 0)), ((1, 1, 0), (1, -1, 2)))


@dataclass(frozen=True)
class Given:
    x: Vector
    directions: Matrix
    mean: Vector = ()
    ask: Literal["reconstruction", "score", "error", "claims"] = "reconstruction"


def draw(dice: Dice, settings: Settings) -> Given | None:
    level = settings.difficulty
    rows = dice.choice(ORTHOGONAL_PAIRS) if level == "hard" else (dice.choice(SLANTS),)
    # Reordering and reflecting the axes keeps the directions orthogonal.
    columns = [scale(S(dice.choice((1, 1, -1))), vector(column)) for column in zip(*rows)]
    directions = transpose(tuple(dice.shuffled(columns)))
    offset = dice.vector(len(columns), -5, 5)
    mean = () if level == "easy" else dice.vector(len(columns), 1, 4)
    if not all(apply(directions, offset)) or _projected(offset, directions) == offset:
        return None
    return Given(add(offset, mean) if mean else offset, directions, mean, settings.ask)


def pose(given: Given) -> Problem:
    x, directions = given.x, given.directions
    mean = given.mean or (S.Zero,) * len(x)
    require_features("x", x)
    require_size("mean", mean, len(x), "as many as x")
    require_short("x, mean or directions", (x, mean, *directions))
    for number, v in enumerate(directions, 1):
        require_size(f"Row {number} of directions", v, len(x), "as many as x")
        require(any(v), f"Row {number} of directions is zero, which points nowhere.")
    require(
        not any(dot(u, v) for u, v in combinations(directions, 2)),
        "directions must be exactly orthogonal. Type them unrounded, at any length: 1,1;1,-1.",
    )

    offset = subtract(x, mean)
    along = _projected(offset, directions)
    scores = tuple(dot(offset, v) / sqrt(squared_norm(v)) for v in directions)
    results = {
        "score": scores[0],
        "scores": scores,
        "reconstruction": add(mean, along),
        "error": squared_distance(offset, along),
    }
    values = {
        "centre": mean,
        "offset": offset,
        "steps": [
            (v, dot(offset, v), squared_norm(v), z, coefficient(offset, v))
            for v, z in zip(directions, scores)
        ],
        "along": along,
        "gap": subtract(offset, along),
        "plot": _plot(x, mean, directions, results["reconstruction"]),
    }
    slips = {
        "reconstruction": [Mistake(*slip) for slip in _reconstructions(x, mean, directions)],
        "score": _scores(x, mean, directions[0]),
        "error": _errors(x, mean, directions),
    }
    if given.ask == "claims":
        return Problem(results, ("reconstruction",), values, claims=_claims(results, slips))
    near = _rough(offset, directions)[given.ask] if given.ask != "reconstruction" else ()
    return Problem(results, (given.ask,), values, slips[given.ask], near=near)


def _projected(offset: Vector, directions: Matrix) -> Vector:
    return apply(transpose(directions), tuple(coefficient(offset, v) for v in directions))


def _rough(offset: Vector, directions: Matrix) -> dict[str, list[Any]]:
    """What a student gets from unit vectors that are written to three places."""
    units = tuple(
        tuple(rounded(entry / sqrt(squared_norm(v)), 3) for entry in v) for v in directions
    )
    scores = apply(units, offset)
    error = squared_distance(offset, apply(transpose(units), scores))
    return {"score": [scores[0]], "error": [error, squared_norm(offset) - squared_norm(scores)]}


def _reconstructions(x: Vector, mean: Vector, directions: Matrix) -> Iterator[tuple[str, Vector]]:
    offset = subtract(x, mean)
    along, raw = _projected(offset, directions), _projected(x, directions)
    yield "mean-not-restored", along
    yield "ignored-mean", raw
    yield "forgot-centring", add(mean, raw)
    yield "not-normalised", add(mean, apply(transpose(directions), apply(directions, offset)))
    yield "dropped-part", subtract(x, along)
    yield "wrong-way", subtract(mean, along)
    yield "added-to-point", add(x, along)
    yield "one-direction", add(mean, _projected(offset, directions[:1]))


def _scores(x: Vector, mean: Vector, v: Vector) -> list[Mistake]:
    product, square = dot(subtract(x, mean), v), squared_norm(v)
    return quotients(
        ("forgot-centring", dot(x, v), sqrt(square)),
        ("not-normalised", product, 1),
        ("divided-by-square", product, square),
        ("wrong-way", -product, sqrt(square)),
        ("added-mean", dot(add(x, mean), v), sqrt(square)),
        ("divided-by-sum", product, total(map(abs, v))),
    )


def _errors(x: Vector, mean: Vector, directions: Matrix) -> list[Mistake]:
    offset = subtract(x, mean)
    along = _projected(offset, directions)
    return quotients(
        ("kept-part", squared_norm(along), 1),
        ("ignored-mean", squared_distance(x, _projected(x, directions)), 1),
        ("mean-not-restored", squared_distance(x, along), 1),
        ("whole-offset", squared_norm(offset), 1),
        ("one-direction", squared_distance(offset, _projected(offset, directions[:1])), 1),
        ("averaged", squared_distance(offset, along), len(x)),
        ("absolute-errors", total(map(abs, subtract(offset, along))), 1),
    )


def _claims(results: dict[str, Any], slips: dict[str, list[Mistake]]) -> list[Claim]:
    def about(name: str, *ideas: str) -> list[Claim]:
        return stated(name, results[name], values_of(slips[name]), *ideas)

    return [
        *about("score"),
        *about("reconstruction"),
        *about("error", "reconstruction"),
        *stated("flip", "reconstruction", ["score"] if results["score"] else []),
        *stated("again", "same", ["nearer"]),
    ]


def _plot(x: Vector, mean: Vector, directions: Matrix, image: Vector) -> Plot | None:
    if len(x) != 2 or len(directions) != 1 or len({x, mean, image}) < 3:
        return None
    normal = (-directions[0][1], directions[0][0])
    return Plot(
        (Point(x), Point(image, "square"), Point(mean, "cross")),
        (Line(normal, -dot(normal, mean)),),
        (Segment(x, image, dashed=True),),
        legend=(("circle", "the point"), ("square", "its reconstruction"), ("cross", "the mean")),
    )
