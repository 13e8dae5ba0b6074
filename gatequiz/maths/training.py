"""The perceptron's training loop, and what its updates do to a score."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from operator import add, mul
from typing import NamedTuple

from sympy import Integer, Rational, S

from gatequiz.errors import require
from gatequiz.maths.perceptron import Rule, moved, score
from gatequiz.maths.separability import separate
from gatequiz.maths.vectors import Matrix, Vector, dot, scale

MAX_UPDATES = 10_000
MAX_DENOMINATOR_DIGITS = 100


def error_factor(rule: Rule, y: Rational) -> Rational:
    """What multiplies ηx when a point with this label is misclassified."""
    return y if rule.name == "label" else y - rule.other(y)


def gain(x: Vector, u: Vector, bias: bool = True) -> Rational:
    """How far a step of 1 on the point x moves the score of u."""
    return dot(x, u) + int(bias)


def steps_to_class(rule: Rule, y: Rational, z: Rational, change: Rational) -> Integer:
    """The least integer k for which z + k·change predicts y. `change` points towards y's side."""
    crossing = -z / change
    lands = crossing.q == 1 and rule.predict(S.Zero) == y
    return Integer(crossing.p // crossing.q + (not lands))


def other_zero(rule: Rule, y: Rational = S.One) -> Rule:
    """The rule with the opposite verdict on a point of label y that scores 0."""
    positive = (y == 1) != (rule.predict(S.Zero) == y)
    return rule._replace(zero="positive" if positive else "negative")


class Training(NamedTuple):
    """Points in their visiting order, and where the weights start."""

    points: Matrix
    labels: Vector
    w: Vector
    b: Rational
    eta: Rational
    rule: Rule
    bias: bool = True  # whether b moves

    def step_for(self, y: Rational) -> Rational:
        return self.eta * error_factor(self.rule, y)

    def step(self, index: int) -> Rational:
        return self.step_for(self.labels[index])

    def move(self, w: Vector, b: Rational, index: int, times: int = 1) -> tuple[Vector, Rational]:
        new_w, new_b = moved(w, b, self.points[index], times * self.step(index))
        return new_w, new_b if self.bias else b

    def reordered(self, order: list[int]) -> "Training":
        return self._replace(
            points=tuple(self.points[i] for i in order), labels=tuple(self.labels[i] for i in order)
        )


class Run(NamedTuple):
    w: Vector
    b: Rational
    updates: list[tuple[int, int]]  # each one's pass, from 1, and point, from 0
    passes: int
    halted: bool  # the last pass made no update
    repeats: int | None = None  # the earlier pass that ended as the last did; 0 is the start


class Visit(NamedTuple):
    epoch: int
    point: int
    z: Rational
    step: Rational  # 0 if there is no update
    w: Vector  # afterwards
    b: Rational


def train(training: Training, epochs: int | None = None) -> Run:
    """Run until a clean pass, the last epoch, or the end of the pass that exceeds MAX_UPDATES.

    With no `epochs` it also stops on meeting earlier weights again, since it would go on for ever.
    """
    # Everything is scaled to plain integers, and an update adds a row of dot products to all the
    # scores at once. That makes ten thousand passes over 200 points a matter of a second.
    start, eta, rule = (*training.w, training.b), training.eta, training.rule
    unit = math.lcm(*(a.q for x in training.points for a in x))
    require(
        unit < 10**MAX_DENOMINATOR_DIGITS,
        f"points: the fractions need a common denominator of over {MAX_DENOMINATOR_DIGITS} digits. "
        "Round them to decimals.",
    )
    weight_unit = math.lcm(unit * eta.q, *(a.q for a in start))
    rows = [[*(a.p * (unit // a.q) for a in x), unit] for x in training.points]
    weights = tuple(a.p * (weight_unit // a.q) for a in start)
    scores = [sum(map(mul, weights, row)) for row in rows]
    signs = [1 if y == 1 else -1 for y in training.labels]
    # A point is right when sign × score reaches this.
    needs = [int(rule.predict(S.Zero) != y) for y in training.labels]

    @cache
    def changes(index: int) -> tuple[list[int], list[int]]:
        step = int(training.step(index) * (weight_unit // unit))
        change = [step * a for a in rows[index]]
        change[-1] *= training.bias
        return change, [sum(map(mul, change, row)) for row in rows]

    updates: list[tuple[int, int]] = []
    ends = {weights: 0}
    passes, halted, repeats = 0, False, None
    while not halted and repeats is None and passes != epochs and len(updates) <= MAX_UPDATES:
        passes, halted = passes + 1, True
        for index, sign in enumerate(signs):
            if sign * scores[index] < needs[index]:
                to_weights, to_scores = changes(index)
                weights = tuple(map(add, weights, to_weights))
                scores = list(map(add, scores, to_scores))
                updates.append((passes, index))
                halted = False
        if epochs is None and not halted:
            repeats = ends.get(weights)
            ends[weights] = passes
    *w, b = (Rational(a, weight_unit) for a in weights)
    return Run(tuple(w), b, updates, passes, halted, repeats)


def can_halt(training: Training) -> bool:
    """False only where it is proved that no weights classify every point correctly."""
    points, rule = training.points, training.rule
    positive = [y == 1 for y in training.labels]
    if training.bias or rule.zero == "mistake":
        return separate(points, positive, training.bias) is not None
    # With no bias, the class of a zero score may lie on the boundary. A small shift of such a
    # boundary would part the other class from the origin and from any multiples of those points.
    lenient = rule.zero == "positive"
    far = [scale(S(10**6), x) if side == lenient else x for x, side in zip(points, positive)]
    return separate((*far, scale(S.Zero, points[0])), [*positive, lenient]) is not None


def visits(training: Training, run: Run) -> Iterator[Visit]:
    """The run replayed point by point."""
    w, b, updates = training.w, training.b, set(run.updates)
    for epoch in range(1, run.passes + 1):
        for index, x in enumerate(training.points):
            z, step = score(w, b, x), S.Zero
            if (epoch, index) in updates:
                step, (w, b) = training.step(index), training.move(w, b, index)
            yield Visit(epoch, index, z, step, w, b)


def nth_update(training: Training, run: Run, number: int) -> Visit:
    """One update, counted from 1, without replaying those before it."""
    w, b = training.w, training.b
    for index, times in Counter(index for _, index in run.updates[: number - 1]).items():
        w, b = training.move(w, b, index, times)
    epoch, index = run.updates[number - 1]
    z = score(w, b, training.points[index])
    return Visit(epoch, index, z, training.step(index), *training.move(w, b, index))
