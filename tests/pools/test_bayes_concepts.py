"""Recompute the verdicts of the bayes pool on seeded data and counter-examples."""

import tomllib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB

POOL = Path(__file__).parents[2] / "question_banks" / "bayes" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
JOINTS = RNG.dirichlet(np.ones(8), size=100).reshape(-1, 2, 4)  # P(class, x)
BITS, BIT_CLASSES = RNG.integers(2, size=(60, 3)), RNG.integers(2, size=60)
GRID = np.linspace(-8, 8, 1601)
ONE, CLASSES = np.c_[[1, 1, 1, 0, 0, 0, 0, 1]], np.repeat([1, 0], 4)
TWO = np.c_[ONE, ONE]


def cube(d):
    return np.array(list(product([0, 1], repeat=d)))


def posterior(x, y, q):
    return BernoulliNB(alpha=1e-10).fit(x, y).predict_proba(q)[:, 1]


def error(joint, rule):
    return 1 - joint[rule, np.arange(joint.shape[1])].sum()


def least_error(joint):
    return min(error(joint, list(r)) for r in product(range(len(joint)), repeat=joint.shape[1]))


def optimal(score):
    return all(np.isclose(error(j, score(j).argmax(0)), least_error(j)) for j in JOINTS)


def likelihood(joint):
    return joint / joint.sum(1, keepdims=True)


def parameters(k):
    model = BernoulliNB().fit(cube(k), np.arange(2**k) % 2)
    return model.feature_log_prob_.size + model.class_log_prior_.size - 1


def affine(model, q):
    odds = np.diff(model.predict_joint_log_proba(q))[:, 0]
    design = np.c_[q, np.ones(len(q))]
    return np.allclose(design @ np.linalg.lstsq(design, odds, rcond=None)[0], odds)


def threshold(prior):
    return GRID[np.argmax(prior * norm.pdf(GRID, 1) > (1 - prior) * norm.pdf(GRID, -1))]


def unseen_value(alpha):
    model = CategoricalNB(alpha=alpha).fit(np.c_[[0, 0, 1, 2]], [0, 0, 0, 1])
    return np.exp(model.feature_log_prob_[0][0, 2])


def zero_count():
    with np.errstate(divide="ignore"):
        return unseen_value(0) == 0


def marginally_independent():
    joint = sum(np.outer([1 - p, p], [1 - p, p]) / 2 for p in (0.1, 0.9))
    return np.allclose(joint, np.outer(joint.sum(1), joint.sum(0)))


CHECKS = {
    "largest-posterior": lambda: optimal(lambda j: j / j.sum(0)),
    "evidence-can-be-dropped": lambda: optimal(lambda j: j),
    "logs-keep-decision": lambda: optimal(
        lambda j: np.log(likelihood(j)) + np.log(j.sum(1))[:, None]
    ),
    "largest-likelihood": lambda: optimal(likelihood),
    "likelihoods-sum-to-one": lambda: np.allclose(likelihood(JOINTS[0]).sum(0), 1),
    "needs-equal-priors": lambda: np.allclose(
        GaussianNB().fit(np.c_[0:5], [0, 0, 0, 1, 1]).class_prior_, 0.5
    ),
    "parameter-count": lambda: all(parameters(k) == 2 * k + 1 for k in (1, 3, 6)),
    "parameters-exponential": lambda: parameters(6) - parameters(5) > parameters(3) - parameters(2),
    "zero-count-vetoes": zero_count,
    "error-at-x": lambda: all(np.isclose(least_error(j), j.min(0).sum()) for j in JOINTS),
    "uninformative-feature": lambda: np.allclose(
        posterior(np.c_[ONE, [0, 1] * 4], CLASSES, [[1, 0], [1, 1]]), posterior(ONE, CLASSES, [[1]])
    ),
    "costs-move-threshold": lambda: all(
        np.argmin(np.array([[0, 4], [1, 0]]) @ [1 - p, p]) == (p > 0.2)
        for p in np.arange(0.005, 1, 0.01)
    ),
    "rare-class-can-win": lambda: threshold(0.01) > 0,
    "bayes-error-zero": lambda: np.isclose(least_error(JOINTS[0]), 0),
    "laplace-denominator": lambda: np.isclose(unseen_value(1), 1 / 4),
    "duplicate-harmless": lambda: np.allclose(
        posterior(TWO, CLASSES, [[1, 1]]), posterior(ONE, CLASSES, [[1]])
    ),
    "density-at-most-one": lambda: norm.pdf(GRID, scale=0.1).max() <= 1,
    "something-beats-bayes": lambda: any(
        least_error(j) < error(j, j.argmax(0)) - 1e-9 for j in JOINTS
    ),
    "binary-features-linear": lambda: affine(BernoulliNB().fit(BITS, BIT_CLASSES), cube(3)),
    "right-despite-dependence": lambda: (
        list(posterior(TWO, CLASSES, [[0, 0], [1, 1]]) > 0.5)
        == [CLASSES[ONE[:, 0] == v].mean() > 0.5 for v in (0, 1)]
    ),
    "xor-defeats-naive-bayes": lambda: np.allclose(posterior(cube(2), [0, 1, 1, 0], cube(2)), 0.5),
    "error-at-most-smaller-prior": lambda: all(
        least_error(j) <= j.sum(1).min() + 1e-9 for j in JOINTS
    ),
    "unequal-variances-two-thresholds": lambda: all(
        np.diff(norm.pdf(GRID) > norm.pdf(GRID, scale=s)).sum() == 2 for s in (0.5, 1.1, 3)
    ),
    "gaussian-always-linear": lambda: affine(
        GaussianNB().fit(np.c_[[-1, 1, 0, 6]], [0, 0, 1, 1]), np.c_[GRID]
    ),
    "conditional-gives-marginal": marginally_independent,
    "larger-prior-raises-threshold": lambda: threshold(0.8) > threshold(0.5),
    "agreeing-features-add-nothing": lambda: np.allclose(posterior(TWO, CLASSES, [[1, 1]]), 0.75),
    "error-at-most-half": lambda: least_error(np.full((3, 2), 1 / 6)) <= 0.5,
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
