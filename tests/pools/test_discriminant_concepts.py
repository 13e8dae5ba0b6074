"""Recompute the verdicts of the discriminant pool on seeded data and counter-examples."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from scipy.linalg import eigh
from scipy.spatial.distance import cdist
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression

POOL = Path(__file__).parents[2] / "question_banks" / "discriminant" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
Y = np.repeat([0, 1], [20, 30])
MAP = RNG.normal(size=(3, 3))
X = RNG.normal(size=(50, 3)) @ MAP + np.outer(Y, [1, 2, 0])
Q = 3 * RNG.normal(size=(200, 3))
GAPPED, PAIRS = np.c_[[0.0, 10, 11, 13]], np.array([0, 0, 1, 1])


def means(x, y):
    return np.array([x[y == c].mean(0) for c in np.unique(y)])


def scatters(x, y):
    centres = means(x, y)[y]
    within, between = x - centres, centres - x.mean(0)
    return within.T @ within, between.T @ between


def lda(x=X, y=Y, priors=None):
    return LinearDiscriminantAnalysis(solver="lsqr", priors=priors).fit(x, y)


MU = means(X, Y)
GAP = MU[0] - MU[1]
SW, SB = scatters(X, Y)
U = lda().coef_[0]


def parallel(a, b):
    return np.isclose(abs(a @ b), np.linalg.norm(a) * np.linalg.norm(b), rtol=1e-9)


def ratio(u):
    return (u @ SB @ u) / (u @ SW @ u)


def nearest_mean(x=X, y=Y, q=Q):
    return cdist(q, means(x, y)).argmin(1)


def score(q):
    return np.diff(cdist(q, MU, "sqeuclidean"))[:, 0]


def affine(values):
    return np.allclose(LinearRegression().fit(Q, values).predict(Q), values)


def log_odds(first, second):
    return multivariate_normal(MU[1], second).logpdf(Q) - multivariate_normal(MU[0], first).logpdf(
        Q
    )


def equal_mean_weight():
    x = X.copy()
    x[:, 2] -= MU[Y, 2]
    return lda(x).coef_[0, 2]


def convex():
    y = np.arange(50) % 4
    cell = nearest_mean(y=y)
    i, j = np.nonzero(cell[:, None] == cell)
    return all(nearest_mean(y=y, q=(Q[i] + Q[j]) / 2) == cell[i])


def sigmoid():
    density = np.array([multivariate_normal(m, SW).pdf(Q) for m in MU])
    linear = LinearRegression().fit(Q, log_odds(SW, SW)).predict(Q)
    return np.allclose(density[1] / density.sum(0), expit(linear))


CHECKS = {
    "fisher-ratio": lambda: all(ratio(u) <= ratio(U) for u in Q),
    "maximises-within-scatter": lambda: all(ratio(u) >= ratio(U) for u in Q),
    "nearest-mean-linear": lambda: affine(score(Q)),
    "nearest-mean-quadratic": lambda: not affine(score(Q)),
    "midpoint-on-boundary": lambda: np.allclose(score([MU.mean(0)]), 0),
    "fisher-unsupervised": lambda: parallel(U, lda(y=np.arange(50) % 2).coef_[0]),
    "nearest-mean-is-one-nn": lambda: all(nearest_mean() == Y[cdist(Q, X).argmin(1)]),
    "fisher-eigen-equation": lambda: np.allclose(np.linalg.solve(SW, SB @ U), ratio(U) * U),
    "fisher-closed-form": lambda: parallel(eigh(SB, SW)[1][:, -1], np.linalg.solve(SW, GAP)),
    "between-scatter-rank-one": lambda: np.linalg.matrix_rank(SB, tol=1e-8) == 1,
    "separate-covariances-quadratic": lambda: not affine(log_odds(SW, np.eye(3))),
    "bisector-normal": lambda: parallel(LinearRegression().fit(Q, score(Q)).coef_, GAP),
    "spherical-lda-is-nearest-mean": lambda: all((log_odds(4, 4) > 0) == nearest_mean()),
    "fisher-inverse-dropped": lambda: parallel(SW @ SB @ U, U),
    "fisher-joins-means": lambda: parallel(U, GAP),
    "longer-u-better": lambda: np.isclose(ratio(2 * U), 4 * ratio(U)),
    "fisher-is-first-component": lambda: parallel(U, eigh(np.cov(X.T))[1][:, -1]),
    "nearest-mean-through-origin": lambda: np.allclose(score(np.zeros((1, 3))), 0),
    "at-most-c-minus-one": lambda: sum(eigh(*scatters(X, np.arange(50) % 3)[::-1])[0] > 1e-9) <= 2,
    "lda-affine-invariant": lambda: all(lda(X @ MAP).predict(Q @ MAP) == lda().predict(Q)),
    "nearest-mean-fails-separable": lambda: any(nearest_mean(GAPPED, PAIRS, GAPPED) != PAIRS),
    "lda-posterior-sigmoid": sigmoid,
    "least-squares-parallel": lambda: parallel(LinearRegression().fit(X, 2 * Y - 1).coef_, U),
    "lda-separates-separable": lambda: lda(GAPPED, PAIRS).score(GAPPED, PAIRS) == 1,
    "equal-means-feature-useless": lambda: np.isclose(equal_mean_weight(), 0),
    "nearest-mean-scale-free": lambda: all(
        nearest_mean(X * [10, 1, 1], q=Q * [10, 1, 1]) == nearest_mean()
    ),
    "boundary-between-means": lambda: (
        len(set(lda(np.c_[[-1, 1, 0, 2]], PAIRS, [0.9, 0.1]).predict([[0], [1]]))) == 2
    ),
    "nearest-mean-regions-nonconvex": lambda: not convex(),
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
