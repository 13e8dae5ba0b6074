"""Recompute the verdicts of the regression concepts pool and compare them with its labels."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, logit

POOL = Path(__file__).parents[2] / "question_banks" / "regression" / "concepts.toml"
STATEMENTS = tomllib.loads(POOL.read_text(encoding="utf-8"))["statements"]
LABELS = {statement["id"]: statement["true"] for statement in STATEMENTS}
RNG = np.random.default_rng(0)
X = RNG.normal(size=(120, 3))
Y = X @ (2, -1, 0.5) + 4 + RNG.normal(size=120)
ONE = X[:, 0]
TWINS = np.c_[ONE, ONE + 0.2 * X[:, 1]]
Z = np.linspace(-6, 6, 25)
PENALTIES = (0.1, 1, 10, 100, 1000)


def fit(x, y=Y, penalty=0):
    """Return the ridge weights followed by the unpenalised intercept."""
    design = np.c_[x, np.ones(len(y))]
    n = design.shape[1] - 1
    stacked = np.r_[design, np.sqrt(penalty) * np.eye(n, n + 1)]
    return np.linalg.lstsq(stacked, np.r_[y, np.zeros(n)], rcond=None)[0]


def residuals(x, y=Y, penalty=0):
    return y - np.c_[x, np.ones(len(y))] @ fit(x, y, penalty)


def error(x, penalty=0):
    return np.sum(residuals(x, Y, penalty) ** 2)


def norm_changes():
    return np.diff([np.linalg.norm(fit(X, Y, penalty)[:-1]) for penalty in PENALTIES])


def log_loss(scores, y):
    return np.sum(np.logaddexp(0, scores) - y * scores)


def log_loss_is_convex():
    pairs = np.random.default_rng(1).normal(size=(50, 2, 120)) * 3
    return all(
        2 * log_loss((u + v) / 2, Y > 4) <= log_loss(u, Y > 4) + log_loss(v, Y > 4)
        for u, v in pairs
    )


def principal_slope():
    direction = np.linalg.eigh(np.cov(ONE, Y))[1][:, -1]
    return direction[1] / direction[0]


CHECKS = {
    "ridge-zero-is-least-squares": lambda: np.allclose(fit(ONE, Y, 0), np.polyfit(ONE, Y, 1)),
    "logistic-output-in-unit-interval": lambda: expit(Z).min() > 0 and expit(Z).max() < 1,
    "polynomial-is-linear-regression": lambda: np.allclose(
        fit(np.c_[Z, Z**2], 1 + 2 * Z + 3 * Z**2), (2, 3, 1)
    ),
    "minimises-perpendicular-distance": lambda: np.isclose(fit(ONE)[0], principal_slope()),
    "line-passes-through-a-point": lambda: np.isclose(residuals([0, 1, 2], [0, 1, 0]), 0).any(),
    "penalty-grows-weights": lambda: norm_changes().max() > 0,
    "logistic-predicts-any-number": lambda: expit(100 * Z).max() > 1,
    "logistic-zero-score-zero-probability": lambda: expit(0) == 0,
    "outliers-do-not-matter": lambda: np.allclose(fit(ONE), fit(ONE, np.r_[1000, Y[1:]])),
    "line-through-means": lambda: np.isclose(fit(ONE) @ (ONE.mean(), 1), Y.mean()),
    "residuals-sum-to-zero": lambda: np.isclose(residuals(X).sum(), 0),
    "extra-feature-never-hurts-training": lambda: error(np.c_[X, ONE**2]) <= error(X) <= error(ONE),
    "log-odds-are-linear": lambda: np.allclose(logit(expit(Z)), Z),
    "ridge-norm-shrinks": lambda: norm_changes().max() <= 0,
    "slope-has-sign-of-correlation": lambda: all(
        fit(x)[0] * np.corrcoef(x, Y)[0, 1] > 0 for x in X.T
    ),
    "ridge-lowers-training-error": lambda: any(error(X, p) < error(X) for p in PENALTIES),
    "logistic-weight-adds-probability": lambda: np.allclose(expit(Z + 0.2) - expit(Z), 0.2),
    "zero-slope-means-independent": lambda: not np.isclose(fit([-1, 0, 1], [1, 0, 1])[0], 0),
    "ridge-limit-predicts-zero": lambda: np.allclose(residuals(X, Y, 1e10), Y, atol=0.01),
    "doubling-feature-doubles-slope": lambda: np.isclose(fit(2 * ONE)[0], 2 * fit(ONE)[0]),
    "ridge-unique-with-collinearity": lambda: (
        np.linalg.matrix_rank(119 * np.cov(ONE, ONE) + np.eye(2)) == 2
    ),
    "separable-logistic-has-no-optimum": lambda: (
        np.diff([log_loss(k * ONE, ONE > 0) for k in (1, 10, 100)]).max() < 0
    ),
    "log-loss-is-convex": log_loss_is_convex,
    "logistic-has-bad-local-minima": lambda: not log_loss_is_convex(),
    "one-ridge-weight-can-grow": lambda: abs(fit(TWINS, ONE, 10)[1]) > abs(fit(TWINS, ONE, 0.1)[1]),
    "coefficient-can-change-sign": lambda: (
        fit(ONE, TWINS @ (-1, 2))[0] > 0 > fit(TWINS, TWINS @ (-1, 2))[0]
    ),
    "residuals-orthogonal-to-features": lambda: np.allclose(X.T @ residuals(X), 0),
    "reverse-slope-is-reciprocal": lambda: np.isclose(fit(ONE, Y)[0] * fit(Y, ONE)[0], 1),
    "ridge-ignores-units": lambda: np.allclose(
        residuals(X, Y, 10), residuals(X * (10, 1, 1), Y, 10)
    ),
    "no-intercept-residuals-sum-to-zero": lambda: np.isclose(
        np.sum(Y - ONE * (ONE @ Y) / (ONE @ ONE)), 0
    ),
    "collinear-has-no-minimiser": lambda: not np.isclose(error(np.c_[ONE, ONE]), error(ONE)),
    "ridge-zeroes-weights": lambda: any(fit(ONE, Y, 1000 * p)[0] == 0 for p in PENALTIES),
}


@pytest.mark.parametrize("name", CHECKS)
def test_label_matches_computation(name):
    assert bool(CHECKS[name]()) == LABELS[name]
