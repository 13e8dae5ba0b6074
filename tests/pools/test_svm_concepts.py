"""Recompute the verdicts of the svm pool on seeded data and counter-examples."""

import tomllib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

POOL = Path(__file__).parents[2] / "question_banks" / "svm" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
Y = np.repeat([1, -1], 8)
X = RNG.normal(size=(16, 2)) + np.outer(Y, [2.5, 1])
EXTRA = RNG.normal(size=(10, 2)) + np.array([2, 1])
XOR = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), np.array([1, 1, -1, -1])
WEDGE = np.array([[1, 1], [1, -1], [-1, 0]]), np.array([1, 1, -1])
SPARE = np.array([[1, 0], [1, 1], [-1, 0]]), np.array([1, 1, -1])
SQUARE = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]), np.array([1, 1, -1, -1])
PAIR = np.array([[0, 0], [2, 4]]), np.array([1, -1])


def fit(x=X, y=Y, c=1e6):
    return SVC(kernel="linear", C=c, tol=1e-8).fit(x, y)


def close(a, b):
    return np.allclose(a, b, atol=1e-4)


def plane(model):
    return np.r_[model.coef_[0], model.intercept_]


def margin(x=X, y=Y, c=1e6):
    return 2 / np.linalg.norm(fit(x, y, c).coef_)


def signed(x=X, y=Y, c=1e6):
    return y * fit(x, y, c).decision_function(x)


def support(x=X, y=Y):
    return abs(signed(x, y) - 1) < 1e-4


def without(i, x=X, y=Y):
    return fit(np.delete(x, i, 0), np.delete(y, i))


def hull_distance():
    result = minimize(
        lambda a: np.sum((a * Y @ X) ** 2),
        np.full(16, 1 / 8),
        bounds=[(0, 1)] * 16,
        constraints={"type": "eq", "fun": lambda a: [a[:8].sum() - 1, a[8:].sum() - 1]},
        tol=1e-12,
    )
    return np.sqrt(result.fun)


def far_point_moves():
    w, b = fit().coef_[0], fit().intercept_[0]
    return not close(plane(fit(np.r_[X, [(100 - b) * w / (w @ w)]], np.r_[Y, 1])), plane(fit()))


def correct_with_slack():
    scores = signed(c=0.01)
    return any((scores > 0.01) & (scores < 0.99))


def multipliers(x, y):
    """Solve the optimality conditions, which fix the multipliers of three points in a plane."""
    return np.linalg.solve((np.c_[x, np.ones(3)] * y[:, None]).T, np.r_[fit(x, y).coef_[0], 0])


CHECKS = {
    "margin-width": lambda: close(margin(), hull_distance()),
    "constraints-hold": lambda: signed().min() > 1 - 1e-4,
    "support-vectors-nearest": lambda: (
        close(signed()[support()], signed().min()) and support().any()
    ),
    "kernel-curves-boundary": lambda: SVC(C=1e6).fit(*XOR).score(*XOR) == 1,
    "score-is-probability": lambda: all(abs(fit().decision_function(X) - 0.5) <= 0.5),
    "boundary-midway-between-means": lambda: close(
        fit(np.c_[[0, 10, 11, 13]], [1, 1, -1, -1]).decision_function([[8.5]]), 0
    ),
    "linear-svm-solves-xor": lambda: any(fit(*XOR, c).score(*XOR) == 1 for c in (0.01, 1, 100)),
    "remove-non-support": lambda: all(
        close(plane(without(i)), plane(fit())) for i in np.flatnonzero(~support())
    ),
    "both-classes-support": lambda: set(Y[support()]) == {1, -1},
    "adding-point-no-wider": lambda: (
        max(margin(np.r_[X, [p]], np.r_[Y, 1]) for p in EXTRA) < margin() + 1e-4
    ),
    "two-point-margin": lambda: close(margin(*PAIR), np.hypot(2, 4)),
    "hinge-on-correct-point": correct_with_slack,
    "positive-slack-misclassified": lambda: not correct_with_slack(),
    "scaling-scales-margin": lambda: close(margin(3 * X), 3 * margin()),
    "exactly-two-support-vectors": lambda: support(*WEDGE).sum() == 2,
    "larger-c-wider": lambda: any(np.diff([margin(c=c) for c in np.logspace(-2, 2, 12)]) > 1e-4),
    "far-point-pulls": far_point_moves,
    "margin-is-hull-distance": lambda: close(hull_distance(), margin()),
    "multipliers-balance": lambda: close(fit().dual_coef_.sum(), 0),
    "leave-one-out-bound": lambda: (
        sum(without(i).predict(X[[i]])[0] != Y[i] for i in range(16)) <= support().sum()
    ),
    "zero-multiplier-on-margin": lambda: support(*SPARE)[1] and close(multipliers(*SPARE)[1], 0),
    "gaussian-kernel-separates": lambda: all(
        SVC(C=1e8, gamma=1).fit(X[:5], y).score(X[:5], y) == 1
        for y in product([1, -1], repeat=5)
        if len(set(y)) == 2
    ),
    "removing-support-always-moves": lambda: (
        not close(plane(without(1, *SPARE)), plane(fit(*SPARE)))
    ),
    "margin-is-closest-pair": lambda: close(
        margin(*WEDGE), cdist(WEDGE[0][:2], WEDGE[0][2:]).min()
    ),
    "soft-margin-no-errors-if-separable": lambda: all(signed(*WEDGE, 0.01) > 0),
    "feature-scale-irrelevant": lambda: (
        fit(*PAIR).predict([[2, 1]])[0] == fit(PAIR[0] * [10, 1], PAIR[1]).predict([[20, 1]])[0]
    ),
    "at-most-d-plus-one": lambda: support(*SQUARE).sum() <= 3,
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
