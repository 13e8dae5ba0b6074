"""The pooled estimate of a variance that two classes share."""

from typing import Literal

from sympy import sqrt

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.maths.vectors import (
    Vector,
    mean,
    squared_norm,
    total,
)
from gatequiz.problem import Mistake, Problem, Settings

MAX_VALUES = 20

Divisor = Literal["n-2", "n"]


def draw(dice: Dice, settings: Settings) -> tuple[Vector, Vector, Divisor] | None:
    sizes = {"easy": (2, 3), "medium": (3, 4), "hard": (4, 6)}[settings.difficulty]
    samples = []
    for size in dice.shuffled(sizes):
        centre = dice.number(-4 if settings.difficulty == "hard" else 4, 10)
        deviations = dice.vector(size - 1, -4, 4)
        last = -total(deviations)
        if abs(last) > 4 or not any(deviations):
            return None
        samples.append(tuple(centre + deviation for deviation in (*deviations, last)))
    if not 2 <= abs(mean(samples[0]) - mean(samples[1])) <= 6:
        return None
    return samples[0], samples[1], "n" if dice.chance(0.3) else "n-2"


def pose(first: Vector, second: Vector, divisor: Divisor) -> Problem:
    samples = first, second
    for name, sample in zip(("first", "second"), samples):
        require(
            2 <= len(sample) <= MAX_VALUES,
            f"For ask=pooled, {name} needs from 2 to {MAX_VALUES} values, and has {len(sample)}.",
        )
    deviations = [_deviations(sample) for sample in samples]
    sums = [squared_norm(row) for row in deviations]
    scatter = total(sums)
    require(scatter > 0, "Neither class has any spread, and a variance must be more than 0.")
    count = len(first) + len(second)
    lost = 1 if divisor == "n-2" else 0  # degrees of freedom, in each class
    by = count - 2 * lost
    variance = scatter / by
    own = total(part / (len(sample) - lost) for part, sample in zip(sums, samples))
    return Problem(
        {"pooled": variance},
        ("pooled",),
        values={
            "means": [mean(sample) for sample in samples],
            "deviations": deviations,
            "sums": sums,
            "scatter": scatter,
            "by": by,
        },
        mistakes=[
            Mistake("other-divisor", scatter / (count if lost else count - 2)),
            Mistake("one-mean-divisor", scatter / (count - 1)),
            Mistake("overall-mean", squared_norm(_deviations(first + second)) / by),
            Mistake("averaged-variances", own / 2),
            Mistake("added-variances", own),
            Mistake("forgot-to-divide", scatter),
            Mistake("unsquared", total(abs(d) for row in deviations for d in row) / by),
            Mistake("gave-deviation", sqrt(variance, evaluate=False)),
        ],
    )


def _deviations(sample: Vector) -> Vector:
    centre = mean(sample)
    return tuple(value - centre for value in sample)
