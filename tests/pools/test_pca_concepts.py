"""Recompute the verdicts of the pca pool on seeded data and counter-examples."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

POOL = Path(__file__).parents[2] / "question_banks" / "pca" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 4)) @ RNG.normal(size=(4, 4))
X -= X.mean(0)
S = X.T @ X / len(X)
EIGENVALUES = np.linalg.eigvalsh(S)[::-1]
MODEL = PCA().fit(X)
U, SCORES = MODEL.components_, MODEL.transform(X)
UNITS = RNG.normal(size=(200, 4))
UNITS /= np.linalg.norm(UNITS, axis=1, keepdims=True)
ROTATION = np.linalg.qr(RNG.normal(size=(4, 4)))[0]
CROSS = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])
CIRCLE = np.c_[np.cos(np.arange(12)), np.sin(np.arange(12))]


def variances(x):
    return PCA().fit_transform(x).var(0)


def first(x):
    return PCA().fit(x).components_[0]


def parallel(a, b):
    return np.isclose(abs(a @ b), np.linalg.norm(a) * np.linalg.norm(b), rtol=1e-9)


def error(k, x=X):
    model = PCA(k).fit(x)
    return ((x - model.inverse_transform(model.transform(x))) ** 2).sum(1).mean()


def with_covariance(c):
    """Four points whose two features have variance 1 and covariance c."""
    return np.sqrt(2) * CROSS @ np.linalg.cholesky([[1, c], [c, 1]]).T


def independent():
    a, b = (abs(PCA().fit_transform(CROSS * [2, 1])) < 1e-9).T
    return np.isclose(np.mean(a & b), a.mean() * b.mean())


def first_separates_better():
    scores = PCA().fit_transform([[-5, 1], [5, 1], [-5, -1], [5, -1]])
    gaps = abs(scores[:2].mean(0) - scores[2:].mean(0))
    return gaps[0] >= gaps[1]


def same_as_regression():
    x = with_covariance(0.5)
    return parallel(first(x), np.array([1, np.polyfit(*x.T, 1)[0]]))


CHECKS = {
    "first-maximises-variance": lambda: (X @ UNITS.T).var(0).max() <= SCORES[:, 0].var(),
    "directions-are-eigenvectors": lambda: all(parallel(S @ u, u) for u in U),
    "reduces-dimension": lambda: PCA(2).fit_transform(X).shape[1] < X.shape[1],
    "scores-are-linear": lambda: np.allclose(SCORES, X @ U.T),
    "explained-share": lambda: np.allclose(
        MODEL.explained_variance_ratio_, EIGENVALUES / EIGENVALUES.sum()
    ),
    "smallest-eigenvalue-first": lambda: parallel(U[0], np.linalg.eigh(S)[1][:, 0]),
    "selects-features": lambda: np.isclose(abs(U[0]).max(), 1),
    "more-components-than-features": lambda: len(U) > X.shape[1],
    "negative-eigenvalue": lambda: np.linalg.eigvalsh(np.cov(with_covariance(-0.99).T)).min() < 0,
    "mean-square-is-eigenvalue": lambda: np.isclose(np.mean(SCORES[:, 0] ** 2), EIGENVALUES[0]),
    "trace-is-total": lambda: np.isclose(EIGENVALUES.sum(), X.var(0).sum()),
    "scores-uncorrelated": lambda: np.allclose(np.corrcoef(SCORES.T), np.eye(4)),
    "units-matter": lambda: not parallel(first(X * [100, 1, 1, 1]), U[0]),
    "all-components-lossless": lambda: np.allclose(pdist(SCORES), pdist(X)),
    "sign-arbitrary": lambda: np.isclose((X @ -U[0]).var(), EIGENVALUES[0]),
    "eigenvalue-is-deviation": lambda: np.allclose(SCORES.std(0), EIGENVALUES),
    "best-for-classes": first_separates_better,
    "shift-changes-eigenvalues": lambda: (
        not np.allclose(variances(X + np.array([5, 1, -7, 2])), EIGENVALUES)
    ),
    "doubling-doubles-eigenvalues": lambda: np.allclose(variances(2 * X), 2 * EIGENVALUES),
    "more-components-worse": lambda: any(np.diff([error(k) for k in range(1, 5)]) > 0),
    "first-explains-half": lambda: (
        PCA().fit(np.r_[np.eye(3), -np.eye(3)]).explained_variance_ratio_[0] >= 0.5
    ),
    "reconstruction-error": lambda: all(
        np.isclose(error(k), EIGENVALUES[k:].sum()) for k in (1, 2, 3)
    ),
    "rank-at-most-n-minus-one": lambda: np.linalg.matrix_rank(np.cov(X[:3].T), tol=1e-9) <= 2,
    "first-beats-each-feature": lambda: EIGENVALUES[0] >= X.var(0).max(),
    "equal-variances-diagonal": lambda: all(
        parallel(first(with_covariance(c)), np.ones(2)) for c in (0.01, 0.9)
    ),
    "direction-not-unique": lambda: np.allclose((CROSS @ CIRCLE.T).var(0), variances(CROSS)[0]),
    "scores-independent": independent,
    "same-as-regression-line": same_as_regression,
    "rotation-changes-eigenvalues": lambda: not np.allclose(variances(X @ ROTATION), EIGENVALUES),
    "singular-values-are-eigenvalues": lambda: np.allclose(
        MODEL.singular_values_ / len(X), EIGENVALUES
    ),
    "curve-needs-one-component": lambda: np.isclose(error(1, CIRCLE), 0),
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
