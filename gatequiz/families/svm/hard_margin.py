"""The hard-margin SVM of a few points: its weights, margin, scores and multipliers."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import stated, values_of
from gatequiz.families.svm.common import (
    Strip,
    inseparable,
    read_training_data,
    root,
    shown,
)
from gatequiz.families.svm.drawing import draw_data
from gatequiz.families.svm.writing import equation
from gatequiz.maths.linear import inverse, multiply
from gatequiz.maths.svm import train
from gatequiz.maths.vectors import Matrix, Vector, squared_distance, transpose, vector
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    x: Vector | None = None
    index: int | None = None
    ask: Literal["weights", "margin", "score", "multiplier", "claims"] = "weights"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    if level == "easy" and dice.chance(0.5):
        points, labels = dice.points(2, dice.integer(2, 3), -3, 4), vector((1, -1))
        if squared_distance(*points) not in (2, 4, 5, 6, 8, 9, 10, 16, 20, 25):
            return None
    elif level == "hard":
        points, labels = draw_data(dice, level, dice.integer(5, 6), 3, facing=False)
    else:
        on_edges = 2 if ask == "multiplier" else dice.integer(2, 3)
        facing = None if level == "easy" or ask == "claims" else True
        points, labels = draw_data(dice, level, dice.integer(4, 5), on_edges, facing)
    if ask == "score":
        x = dice.vector(len(points[0]), -3, 5)
        return Given(points, labels, x, ask=ask) if any(x) and x not in points else None
    if ask == "multiplier":
        trained = train(points, labels)
        assert trained
        index = dice.choice([i for i, weight in enumerate(trained.weights, 1) if weight])
        return Given(points, labels, index=index, ask=ask)
    return Given(points, labels, ask=ask)


def pose(given: Given) -> Problem:
    data, ask = read_training_data(given.points, given.labels), given.ask
    require(given.x is None or ask == "score", "x goes with ask=score.")
    require(given.index is None or ask == "multiplier", "index goes with ask=multiplier.")
    trained = train(data.points, data.labels)
    if trained is None:
        return inseparable(data)
    strip = Strip(data, trained)
    results, values = strip.results, shown(data) | {"strip": strip}
    if ask == "margin":
        slips = strip.margin_slips()
        return Problem(results, ("margin",), values, slips, places=2, near=strip.near_margin())
    if ask == "score":
        return _score(strip, given.x, values)
    if ask == "multiplier":
        return _multiplier(strip, given.index, values)
    if ask == "claims":
        values |= {"boundary": equation(strip.machine, 0), "alphas": 2 * strip.factor}
        return Problem(results, ("w", "b", "margin"), values, claims=_claims(strip))
    return Problem(results, ("w", "b"), values, _plausible(strip))


def _plausible(strip: Strip) -> list[Mistake]:
    """Wrong weights, but for those whose long fractions would rule them out at a glance."""
    longest = max(10, *(entry.q for entry in strip.machine.w), strip.machine.b.q)
    return [
        Mistake(tag, (w, b))
        for tag, (w, b) in strip.machine_slips()
        if all(entry.q <= 2 * longest for entry in (*w, b))
    ]


def _score(strip: Strip, x: Vector | None, values: dict[str, Any]) -> Problem:
    if x is None:
        raise BadInput("ask=score needs the point x.")
    require_size("x", x, len(strip.machine.w), "one for each feature")
    score = strip.machine.score(x)
    mistakes = [Mistake(tag, machine.score(x)) for tag, machine in strip.machine_slips()]
    mistakes.append(Mistake("forgot-bias", score - strip.machine.b))
    plausible = [mistake for mistake in mistakes if mistake.value.q <= max(20, 2 * score.q)]
    return Problem(strip.results | {"score": score}, ("score",), values, plausible)


def _multiplier(strip: Strip, index: int | None, values: dict[str, Any]) -> Problem:
    row = strip.rows[strip.position(index, "multiplier")]
    lifted = tuple((*each.x, S.One) for each in strip.support)
    unique = len(lifted) <= len(lifted[0]) and bool(inverse(multiply(lifted, transpose(lifted))))
    alone = [each for each in strip.support if each.y == row.y] == [row]
    require(
        unique or alone or row not in strip.support,
        "These support vectors are affinely dependent, so their multipliers may not be unique. "
        "Leave out ask=multiplier and index.",
    )
    alpha, whole = strip.factor * row.weight, 2 * strip.factor
    slips = {
        "whole-class": strip.factor,
        "equal-shares": whole / len(strip.support),
        "unscaled-weight": row.weight,
        "other-share": strip.factor - alpha,
        "sum-of-multipliers": whole,
        "half-scale": alpha / 2,
        "no-half": 2 * alpha,
    }
    mistakes = [Mistake(tag, value) for tag, value in slips.items() if value]
    values |= {"row": row, "unique": unique}
    return Problem(strip.results | {"alpha": alpha}, ("alpha",), values, mistakes)


def _claims(strip: Strip) -> list[Claim]:
    machine, count = strip.machine, len(strip.support)
    counts = [n for n in (count - 1, count + 1, count + 2) if 2 <= n <= len(strip.rows)]
    edges = [equation(machine, level) for level in (1, -1)]
    whole: Rational = 2 * strip.factor
    return [
        *stated("weights", tuple(machine), values_of(_plausible(strip)), "boundary"),
        *stated("boundary", equation(machine, 0), edges),
        *stated("margin", strip.margin, values_of(strip.margin_slips()[::2])),
        *stated("count", count, counts),
        *stated("multipliers", whole, [whole / 2, root(whole)]),
        *stated("stretch", "halves", ["doubles"], "moved"),
        *stated("shift", "keeps", ["changes"], "moved"),
    ]
