"""Recompute the verdicts of the tree pool on seeded data and counter-examples."""

import tomllib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

POOL = Path(__file__).parents[2] / "question_banks" / "tree" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
SPLITS = RNG.integers(1, 9, size=(100, 2, 4))  # counts by child and class
X, Q = RNG.random((200, 2)) + 0.1, RNG.random((2000, 2)) + 0.1
NOISY = (X[:, 0] > 0.6) ^ (RNG.random(200) < 0.2)


def bits(counts):
    return entropy(counts, base=2)


def gini(counts):
    return 1 - np.sum((np.array(counts) / np.sum(counts)) ** 2)


def weighted(children, impurity=bits):
    return np.average([impurity(c) for c in children], weights=np.sum(children, 1))


def gain(children):
    return bits(np.sum(children, 0)) - weighted(children)


def errors_saved(children):
    return np.max(children, 1).sum() - np.sum(children, 0).max()


def fit(x=X, y=NOISY, depth=None, **settings):
    return DecisionTreeClassifier(
        criterion="entropy", max_depth=depth, random_state=0, **settings
    ).fit(x, y)


def accuracy(x, y, depth=None):
    return fit(x, y, depth).score(x, y)


def unseen(**settings):
    return fit(**settings).score(Q, Q[:, 0] > 0.6)


def parity(d):
    x = np.array(list(product([0, 1], repeat=d)))
    return x, x.sum(1) % 2


def greedy_is_smallest():
    x, _ = parity(3)
    y = x[:, 0] ^ x[:, 1]
    repeats = np.where(x[:, 2] == y, 3, 1)
    x, y = x.repeat(repeats, 0), y.repeat(repeats)
    return fit(x, y).get_n_leaves() <= fit(x[:, :2], y).get_n_leaves()


def stump_gain(x):
    side = fit(x, depth=1).apply(x)
    return gain([np.bincount(NOISY[side == s], minlength=2) for s in (1, 2)])


def criteria_agree():
    a, b = [[0, 4], [2, 2]], [[1, 0], [1, 6]]
    return (weighted(a) < weighted(b)) == (weighted(a, gini) < weighted(b, gini))


CHECKS = {
    "pure-node-zero": lambda: bits([7, 0]) == 0,
    "even-node-one-bit": lambda: np.isclose(bits([4, 4]), 1),
    "even-gini-one": lambda: np.isclose(gini([4, 4]), 1),
    "pruning-for-overfitting": lambda: unseen(ccp_alpha=0.05) > unseen(),
    "deeper-always-generalises": lambda: unseen() >= unseen(depth=1),
    "largest-child-entropy": lambda: (
        max([[[2, 0], [0, 2]], [[1, 1], [1, 1]]], key=gain)
        == max([[[2, 0], [0, 2]], [[1, 1], [1, 1]]], key=weighted)
    ),
    "tree-is-linear": lambda: accuracy(*parity(2)) < 1,
    "gain-non-negative": lambda: min(map(gain, SPLITS)) > -1e-12,
    "pure-children-full-gain": lambda: np.isclose(gain([[3, 0], [0, 5]]), bits([3, 5])),
    "same-proportions-zero-gain": lambda: np.isclose(gain([[1, 2], [3, 6]]), 0),
    "leaves-at-most-power": lambda: all(fit(depth=h).get_n_leaves() <= 2**h for h in range(1, 6)),
    "regression-leaf-mean": lambda: np.isclose(
        DecisionTreeRegressor().fit([[0]] * 3, [0, 1, 8]).predict([[0]])[0], 3
    ),
    "consistent-data-fitted": lambda: accuracy(X, NOISY) == 1,
    "entropy-at-most-one": lambda: bits([1, 1, 1, 1]) <= 1,
    "unweighted-children": lambda: np.isclose(gain([[1, 0], [3, 3]]), bits([4, 3]) - 0.5),
    "feature-used-once": lambda: fit(np.c_[0:3], [0, 1, 0]).get_depth() == 1,
    "split-raises-training-error": lambda: min(map(errors_saved, SPLITS)) < 0,
    "needs-standardising": lambda: stump_gain(1000 * X[:, :1]) > stump_gain(X[:, :1]) + 1e-9,
    "unlimited-depth-fits-all": lambda: accuracy([[0], [0]], [0, 1]) == 1,
    "child-entropy-can-rise": lambda: bits([1, 1]) > bits([3, 1]),
    "identifier-maximal-gain": lambda: all(
        gain(np.eye(4).repeat(s.sum(0), 0)) >= gain(s) for s in SPLITS[:10]
    ),
    "binary-split-one-bit": lambda: (
        max(map(gain, [*SPLITS, [[1, 1, 0, 0], [0, 0, 1, 1]]])) < 1 + 1e-9
    ),
    "parity-needs-full-tree": lambda: all(
        fit(*parity(d)).get_n_leaves() >= 2**d for d in (2, 3, 4)
    ),
    "monotone-transform": lambda: all(fit().apply(X) == fit(np.log(X)).apply(np.log(X))),
    "zero-gain-useless": lambda: accuracy(*parity(2)) <= 0.5,
    "greedy-smallest-tree": greedy_is_smallest,
    "gain-means-fewer-errors": lambda: all(errors_saved(s) > 0 for s in SPLITS if gain(s) > 1e-9),
    "gini-entropy-agree": criteria_agree,
    "rotation-keeps-tree": lambda: accuracy(X @ [[0.6, -0.8], [0.8, 0.6]], X[:, 0] > 0.6, 1) == 1,
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
