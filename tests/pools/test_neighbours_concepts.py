"""Recompute the verdicts of the neighbours pool on seeded data and counter-examples."""

import tomllib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

POOL = Path(__file__).parents[2] / "question_banks" / "neighbours" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
X, Q = RNG.normal(size=(41, 2)), RNG.normal(size=(200, 2))
Y, TARGETS = RNG.integers(2, size=41), RNG.normal(size=41)
NOISE = RNG.normal(size=(41, 2000))
ROTATION = np.array([[0.6, -0.8], [0.8, 0.6]])
LINE = np.array([[1.0], [2], [4], [8], [16]])


def predict(x=X, y=Y, q=Q, k=1):
    return KNeighborsClassifier(k).fit(x, y).predict(q)


def regress(k, x=X, y=TARGETS, q=Q):
    return KNeighborsRegressor(k).fit(x, y).predict(q)


def nearest(metric="euclidean", x=X, q=Q):
    return cdist(q, x, metric).argmin(1)


def changes(matrix):
    return any(predict(X @ matrix, q=Q @ matrix) != predict())


def held_out_error(x, y):
    return 1 - cross_val_score(KNeighborsClassifier(1), np.c_[x], y, cv=LeaveOneOut()).mean()


def never_tied(classes):
    votes = [np.bincount(v) for k in (1, 3, 5) for v in product(range(classes), repeat=k)]
    return all(sum(v == v.max()) == 1 for v in votes)


def noisy_error():
    """The error of 1-NN where the Bayes error is 0.2."""
    rng = np.random.default_rng(1)
    x, y = rng.random((8000, 1)), rng.random(8000) < 0.8
    return np.mean(predict(x[:4000], y[:4000], x[4000:]) != y[4000:])


def cosine():
    x, q = (a / np.linalg.norm(a, axis=1, keepdims=True) for a in (X, Q))
    return all(nearest(x=x, q=q) == (q @ x.T).argmax(1))


def convex():
    cell = nearest()
    i, j = np.nonzero(cell[:, None] == cell)
    return all(nearest(q=(Q[i] + Q[j]) / 2) == cell[i])


def mutual():
    other = cdist(X, X).argsort(1)[:, 1]
    return all(other[other] == np.arange(len(X)))


CHECKS = {
    "odd-k-two-classes": lambda: never_tied(2),
    "odd-k-three-classes": lambda: never_tied(3),
    "regression-averages": lambda: np.allclose(
        regress(3), TARGETS[cdist(Q, X).argsort(1)[:, :3]].mean(1)
    ),
    "k-equals-n-majority": lambda: all(predict(k=len(X)) == np.bincount(Y).argmax()),
    "two-classes-only": lambda: len(set(predict(y=np.arange(41) % 3))) < 3,
    "nearest-decides": lambda: predict(LINE, [0, 1, 1, 0, 0], [[0]], 3)[0] == 0,
    "boundary-is-hyperplane": lambda: (
        np.count_nonzero(np.diff(predict(LINE[:3], [0, 1, 0], np.c_[0:5:0.1]))) <= 1
    ),
    "one-nn-zero-training-error": lambda: all(predict(q=X) == Y),
    "rescaling-one-feature": lambda: changes(np.diag([100, 1])),
    "squared-distance-same": lambda: (
        cdist(Q, X).argsort() == cdist(Q, X, "sqeuclidean").argsort()
    ).all(),
    "small-class-never-wins": lambda: not predict(y=np.arange(41) < 3, k=7).any(),
    "regression-stays-in-range": lambda: all(
        regress(k, q=9 * Q).max() <= TARGETS.max() for k in (1, 3)
    ),
    "manhattan-same-neighbour": lambda: all(nearest("cityblock") == nearest()),
    "larger-k-more-variance": lambda: (
        regress(9, y=NOISE, q=Q[:1]).var() > regress(1, y=NOISE, q=Q[:1]).var()
    ),
    "noise-feature-harmless": lambda: all(
        predict(X[:, :1], X[:, 0] > 0, Q[:, :1]) == predict(y=X[:, 0] > 0)
    ),
    "common-scale-matters": lambda: changes(10 * np.eye(2)),
    "regression-interpolates": lambda: np.isclose(regress(1, [[0], [4]], [0, 4], [[1]])[0], 1),
    "cells-convex": convex,
    "three-nn-training-error": lambda: any(predict(q=X, k=3) != Y),
    "cosine-on-unit-vectors": cosine,
    "leave-one-out-all-wrong": lambda: held_out_error([0, 1, 3, 7], [0, 1, 0, 1]) == 1,
    "one-nn-twice-bayes": lambda: noisy_error() <= 0.4,
    "one-nn-reaches-bayes": lambda: abs(noisy_error() - 0.2) < 0.05,
    "neighbours-mutual": mutual,
    "rotation-matters": lambda: changes(ROTATION),
    "agreement-between-ks": lambda: (
        [predict(LINE, [0, 1, 1, 0, 0], [[0]], k)[0] for k in (1, 3, 5)] != [0, 1, 0]
    ),
    "separable-means-no-held-out-error": lambda: held_out_error([0, 4, 5, 10], [0, 0, 1, 1]) == 0,
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
