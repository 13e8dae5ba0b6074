"""Perceptrons tried against labelled points: what several of these families share."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sympy import Rational

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_labelled, require_size
from gatequiz.maths.boolean import Function, function
from gatequiz.maths.perceptron import Rule, score
from gatequiz.maths.separability import separate
from gatequiz.maths.vectors import Matrix, Vector, vector
from gatequiz.problem import Claim, Problem

Side = Literal["negative", "positive"]  # of a zero score, where every point needs a prediction
MAX_CANDIDATES = 10


class Trial(NamedTuple):
    w: Vector
    b: Rational
    scores: Vector
    missed: tuple[int, ...]  # the positions of the points that it gets wrong


def truth_table(outputs: Vector, rule: Rule, sizes: Sequence[int]) -> Function:
    """`sizes` are the numbers of inputs that will do."""
    lengths = " or ".join(str(2**size) for size in sizes)
    require(
        any(len(outputs) == 2**size for size in sizes),
        f"outputs has {len(outputs)} entries and needs {lengths}, one for each row.",
    )
    require(set(outputs) <= {1, 0, rule.negative}, "outputs must hold 1 for true and 0 for false.")
    return function(y == 1 for y in outputs)


def require_data(points: Matrix, labels: Vector, rule: Rule, features: int) -> None:
    require(points, "Missing: points and labels.")
    require_labelled(points, labels)
    require_size("Each row of points", points[0], features, "one for each weight")
    rule.require_labels("labels", labels)


def sides(points: Matrix, labels: Vector, w: Vector, b: Rational) -> Vector:
    """The size of each score, for weights that put no point on the wrong side."""
    gaps = tuple(score(w, b, x) * (1 if y == 1 else -1) for x, y in zip(points, labels))
    for number, gap in enumerate(gaps, 1):
        require(
            gap.p >= 0,
            f"Row {number} of points is on the wrong side of the boundary for its label, "
            "so these weights have no margin.",
        )
    return gaps


def trial(w: Vector, b: Rational, points: Matrix, labels: Vector, rule: Rule) -> Trial:
    scores = tuple(score(w, b, x) for x in points)
    missed = tuple(i for i, z in enumerate(scores) if rule.predict(z) != labels[i])
    return Trial(w, b, scores, missed)


def trials(name: str, rows: Matrix, points: Matrix, labels: Vector, rule: Rule) -> list[Trial]:
    """Each row holds one perceptron's weights and then its bias."""
    require(
        len(rows) <= MAX_CANDIDATES, f"{name} has {len(rows)} rows; the limit is {MAX_CANDIDATES}."
    )
    for number, row in enumerate(rows, 1):
        require_size(
            f"Row {number} of {name}", row, len(points[0]) + 1, "the weights and then the bias"
        )
    return [trial(row[:-1], row[-1], points, labels, rule) for row in rows]


def fit_claim(tried: Trial) -> Claim:
    if not tried.missed:
        return Claim(tried, True, "other-fit")
    only_at_zero = all(tried.scores[i] == 0 for i in tried.missed)
    return Claim(tried, False, "zero-score" if only_at_zero else "unchecked-case")


def fit_problem(
    candidates: Matrix, points: Matrix, labels: Vector, rule: Rule, values: dict[str, Any]
) -> Problem:
    """Judges the candidates; with none, finds weights that fit, if any do."""
    rows = candidates
    if not rows and (found := separate(points, [y == 1 for y in labels])):
        rows = ((*found[0], found[1]),)
    tried = trials("candidates", rows, points, labels, rule)
    return Problem(
        {"weights": tuple((*t.w, t.b) for t in tried if not t.missed)},
        ("weights",),
        values | {"tried": tried},
        claims=[fit_claim(t) for t in tried if candidates],
    )


def draw_candidates(
    dice: Dice, w: Vector, b: Rational, points: Matrix, rule: Rule, right: int
) -> Matrix | None:
    """Four rows near (w, b): `right` of them predict as it does, and the others nearly do."""
    # Plain ints, since most of the candidates are thrown away.
    rows = [[*map(int, x), 1] for x in points]
    least = int(rule.zero != "positive")

    def fires(weights: tuple[int, ...]) -> list[bool]:
        return [sum(a * c for a, c in zip(weights, row)) >= least for row in rows]

    start = tuple(map(int, (*w, b)))
    wanted = fires(start)
    found: dict[bool, list[tuple[int, ...]]] = {True: [], False: []}
    for _ in range(80):
        factor = dice.integer(1, 2)
        weights = tuple(factor * a + dice.integer(-1, 1) for a in start)
        misses = sum(a != c for a, c in zip(fires(weights), wanted))
        if misses <= 2 and all(weights[:-1]) and weights not in found[not misses]:
            found[not misses].append(weights)
        if len(found[True]) >= right and len(found[False]) >= 4 - right:
            return tuple(map(vector, found[True][:right] + found[False][: 4 - right]))
    return None
