"""Recompute the verdicts of the perceptron concepts pool and compare them with its labels."""

import tomllib
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit

POOL = Path(__file__).parents[2] / "question_banks" / "perceptron" / "concepts.toml"
STATEMENTS = tomllib.loads(POOL.read_text(encoding="utf-8"))["statements"]
LABELS = {statement["id"]: statement["true"] for statement in STATEMENTS}
RNG = np.random.default_rng(0)
POINTS = RNG.normal(size=(40, 2)) * 3
MODELS = RNG.normal(size=(20, 3))
SQUARE = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
AND, XOR = np.array([-1, -1, -1, 1]), np.array([-1, 1, 1, -1])
ORDERS = [list(order) for order in permutations(range(4))]


def rows(x):
    return np.c_[x, np.ones(len(x))]


def predict(v, x):
    return np.where(rows(x) @ v > 0, 1, -1)


def errors(v, x, y):
    return sum(predict(v, x) != y)


def separable(x, y):
    signed = -np.array(y)[:, None] * rows(x)
    result = linprog(np.zeros(signed.shape[1]), signed, -np.ones(len(y)), bounds=(None, None))
    return result.status == 0


class Run:
    """One training run: final parameters, the points that were mistakes, each pass's end."""

    def __init__(self, x, y, eta=1, start=0, passes=100):
        points = rows(x)
        self.v = np.zeros(points.shape[1]) + start
        self.mistakes, self.ends, self.stopped = [], [], False
        while len(self.ends) < passes and not self.stopped:
            self.stopped = True
            for i, point in enumerate(points):
                error = y[i] - (1 if point @ self.v > 0 else -1)
                if error:
                    self.v = self.v + eta * error * point
                    self.mistakes.append(i)
                    self.stopped = False
            self.ends.append(self.v)


def change(start, x, y):
    return Run([x], [y], start=start, passes=1).v - start


def every_order():
    return [Run(SQUARE[order], AND[order]) for order in ORDERS]


def boundaries():
    return np.linalg.matrix_rank([run.v for run in every_order()])


def rate_is_irrelevant():
    return len({tuple(Run(SQUARE, AND, eta).mistakes) for eta in (0.25, 0.5, 1, 7)}) == 1


def keeps_predictions(factor):
    return all(np.array_equal(predict(v, POINTS), predict(v * factor, POINTS)) for v in MODELS)


def shattered(x):
    return all(separable(x, y) for y in product((-1, 1), repeat=len(x)))


def a_pass_adds_errors():
    for order in ORDERS:
        counts = [errors(v, SQUARE, AND) for v in Run(SQUARE[order], AND[order]).ends]
        if (np.diff(counts) > 0).any():
            return True
    return False


def least_squares_fails():
    x, y = [0, 1, 2, 3, 4, 50], [-1, 1, 1, 1, 1, 1]
    return separable(x, y) and errors(np.linalg.pinv(rows(x)) @ y, x, y) > 0


def weight_follows_correlation():
    x, y = np.array([(1, 0), (0, 1), (4, 3), (1, 2), (6, 5)]), [1, -1, 1, -1, 1]
    run = Run(x, y)
    assert run.stopped and np.corrcoef(x[:, 1], y)[0, 1] > 0
    return run.v[1] >= 0


def distance(v, point):
    """Distance to the boundary, as the shortest move that makes the score zero."""
    return np.linalg.norm(np.linalg.pinv([v[:2]]) * (v[:2] @ point + v[2]))


def step_gradient(v):
    return np.array([predict(v + h, POINTS) - predict(v - h, POINTS) for h in 1e-9 * np.eye(3)])


def slope(v):
    first, second = (-(v[0] * x + v[2]) / v[1] for x in (0, 1))
    return second - first


CHECKS = {
    "separable-data-converge": lambda: all(Run(SQUARE, AND, start=v).stopped for v in MODELS),
    "correct-point-no-update": lambda: not change((1, 0), 2, 1).any(),
    "close-points-update": lambda: change((1, 0), 1e-9, 1).any(),
    "bias-is-score-of-origin": lambda: all(predict(v, [(0, 0)]) == np.sign(v[2]) for v in MODELS),
    "stopping-means-no-errors": lambda: all(errors(r.v, SQUARE, AND) == 0 for r in every_order()),
    "missed-negative-lowers-bias": lambda: change((1, 0), 2, -1)[1] < 0,
    "always-converges": lambda: Run(SQUARE, XOR).stopped,
    "output-is-probability": lambda: (rows(POINTS) @ Run(SQUARE, AND).v >= 0).all(),
    "bias-rotates-boundary": lambda: any(
        not np.isclose(slope(v), slope((*v, 0, 0, 1))) for v in MODELS
    ),
    "negative-weight-is-useless": lambda: len(set(predict((-1, 0), [-1, 1]))) == 1,
    "bias-not-updated": lambda: not change((0, 0), 0, 1).any(),
    "zero-training-error-generalises": lambda: errors(Run([-1, 9], [-1, 1]).v, [-0.05], [-1]) == 0,
    "zero-start-is-stuck": lambda: not Run(SQUARE, AND).v.any(),
    "order-changes-line": lambda: boundaries() > 1,
    "non-separable-never-stops": lambda: not any(Run(SQUARE, XOR, start=v).stopped for v in MODELS),
    "weights-normal-to-boundary": lambda: all(np.isclose(v[:2] @ (1, slope(v)), 0) for v in MODELS),
    "positive-scaling-keeps-predictions": lambda: keeps_predictions(3.5),
    "scaling-weights-alone": lambda: keeps_predictions((2, 2, 1)),
    "update-improves-own-score": lambda: all(
        change((0, -1), x, 1) @ (x, 1) > 0 for x in range(-3, 4)
    ),
    "update-can-break-others": lambda: (
        errors(change((0, 0), 2, 1), [1], [-1]) > errors((0, 0), [1], [-1])
    ),
    "logistic-boundary-is-linear": lambda: all(
        np.array_equal(expit(rows(POINTS) @ v) > 0.5, predict(v, POINTS) > 0) for v in MODELS
    ),
    "step-has-zero-slope": lambda: not any(step_gradient(v).any() for v in MODELS),
    "step-trains-by-gradient": lambda: any(step_gradient(v).any() for v in MODELS),
    "distance-from-score": lambda: all(
        np.isclose(distance(v, POINTS[0]), abs(rows(POINTS)[0] @ v) / np.hypot(*v[:2]))
        for v in MODELS
    ),
    "bias-is-distance": lambda: all(np.isclose(distance(v, (0, 0)), abs(v[2])) for v in MODELS),
    "finds-widest-margin": lambda: boundaries() == 1,
    "one-update-fixes-point": lambda: Run([1], [1], start=(-10, 0)).mistakes == [0],
    "large-rate-diverges": lambda: not all(Run(SQUARE, AND, 1e6, v).stopped for v in MODELS),
    "bigger-mistake-bigger-update": lambda: change((-9, 0), 1, 1)[0] > change((-1, 0), 1, 1)[0],
    "bias-is-optional": lambda: any(errors((w, 0), [1, 2], [-1, 1]) == 0 for w in (-1, 0, 1)),
    "one-pass-is-enough": lambda: max(np.bincount(Run(SQUARE, AND).mistakes)) == 1,
    "rate-only-rescales": rate_is_irrelevant,
    "smaller-rate-more-updates": lambda: not rate_is_irrelevant(),
    "rate-matters-from-other-start": lambda: (
        [len(Run([1], [1], eta, (-10, 0)).mistakes) for eta in (1, 3)] == [3, 1]
    ),
    "weights-are-combination": lambda: all(
        np.isclose(v[:2] @ (2, -1), 0) for v in Run([(1, 2), (3, 6)], [1, -1]).ends
    ),
    "positive-region-is-convex": lambda: all(
        (
            predict(v, (POINTS[1:] + POINTS[:-1]) / 2)
            >= np.minimum(predict(v, POINTS[1:]), predict(v, POINTS[:-1]))
        ).all()
        for v in MODELS
    ),
    "three-points-shattered": lambda: shattered(POINTS[:3]),
    "four-points-shattered": lambda: any(shattered(x) for x in POINTS.reshape(10, 4, 2)),
    "errors-can-rise": a_pass_adds_errors,
    "least-squares-can-misclassify": least_squares_fails,
    "translation-keeps-separability": lambda: all(separable(SQUARE + p, AND) for p in POINTS[:5]),
    "meeting-hulls-never-stop": lambda: not separable([1, 2, 3], [1, -1, 1]),
    "extra-feature-keeps-separability": lambda: separable(np.c_[SQUARE, POINTS[:4]], AND),
    "non-separable-weights-diverge": lambda: abs(Run(SQUARE, XOR, passes=500).v).max() > 20,
    "non-separable-finds-fewest-errors": lambda: errors(Run(SQUARE, XOR).v, SQUARE, XOR) == 1,
    "order-decides-convergence": lambda: not all(run.stopped for run in every_order()),
    "negation-flips-all": lambda: predict((1, -1), [1]) != predict((-1, 1), [1]),
    "feature-scaling-changes-nothing": lambda: (
        len(Run(SQUARE, AND).mistakes) == len(Run(10 * SQUARE, AND, passes=2000).mistakes)
    ),
    "weight-sign-is-correlation": weight_follows_correlation,
    "separable-needs-one-feature": lambda: any(separable(column, AND) for column in SQUARE.T),
    "bias-tracks-class-sizes": lambda: Run([0, 1, 2], [-1, 1, 1]).v[1] > 0,
}


@pytest.mark.parametrize("name", CHECKS)
def test_label_matches_computation(name):
    assert bool(CHECKS[name]()) == LABELS[name]
