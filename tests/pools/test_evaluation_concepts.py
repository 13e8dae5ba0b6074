"""Recompute the verdicts of the evaluation pool on seeded data and counter-examples."""

import tomllib
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import (
    accuracy_score,
    f1_score,
    precision_score,
    recall_score,
    roc_auc_score,
    roc_curve,
)
from sklearn.model_selection import (
    KFold,
    LeaveOneOut,
    ParameterGrid,
    StratifiedKFold,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier

POOL = Path(__file__).parents[2] / "question_banks" / "evaluation" / "concepts.toml"
LABELS = {s["id"]: s["true"] for s in tomllib.loads(POOL.read_text("utf-8"))["statements"]}

RNG = np.random.default_rng(0)
Y = np.repeat([0, 1], 10)
X, SCORES = RNG.normal(size=(20, 1000)), RNG.random(20)
ESTIMATES, NOISE = RNG.normal(1, 2, size=100_000), RNG.normal(size=100_000)
GUESSES = RNG.integers(2, size=(200, 20))


def table(tp, fp, fn, tn):
    return np.repeat([1, 0, 1, 0], [tp, fp, fn, tn]), np.repeat([1, 1, 0, 0], [tp, fp, fn, tn])


CASE = table(3, 1, 4, 9)


def held_out(cv, x=X):
    return [list(test) for _, test in cv.split(x, Y)]


def leave_one_out(model, x=X, y=Y):
    return cross_val_score(model, x, y, cv=LeaveOneOut()).mean()


def by_threshold(metric):
    return np.diff([metric(Y, t <= SCORES) for t in np.sort(SCORES)])


def squared_error(estimates, targets):
    return np.mean((estimates - targets) ** 2)


def accuracy_between(truth, predicted):
    low, high = sorted(recall_score(truth, predicted, average=None))
    return low <= accuracy_score(truth, predicted) <= high


def line_bias():
    x = np.linspace(-1, 1, 10_000)
    return np.polyval(np.polyfit(x, x**2, 1), 0)


def selected_noise_accuracy():
    x = SelectKBest(k=10).fit_transform(X, Y)
    return cross_val_score(KNeighborsClassifier(3), x, Y).mean()


CHECKS = {
    "precision-formula": lambda: np.isclose(precision_score(*CASE), 3 / 4),
    "recall-uses-false-positives": lambda: np.isclose(recall_score(*CASE), 3 / 4),
    "accuracy-formula": lambda: np.isclose(accuracy_score(*CASE), 12 / 17),
    "each-point-validated-once": lambda: (
        sorted(np.concatenate(held_out(KFold(3)))) == list(range(20))
    ),
    "leave-one-out-is-n-fold": lambda: held_out(LeaveOneOut()) == held_out(KFold(20)),
    "train-on-one-fold": lambda: len(next(KFold(5).split(X))[0]) == 4,
    "stratified-one-class": lambda: all(len(set(Y[f])) == 1 for f in held_out(StratifiedKFold(2))),
    "overfit-possible": lambda: (
        KNeighborsClassifier(1).fit(X, Y).score(X, Y) == 1
        and leave_one_out(KNeighborsClassifier(1)) < 0.75
    ),
    "all-positive-full-recall": lambda: recall_score(Y, np.ones(20)) == 1,
    "f1-arithmetic-mean": lambda: np.isclose(f1_score(*table(1, 0, 1, 1)), 0.75),
    "accuracy-hides-rare-class": lambda: (
        (accuracy_score(*table(0, 0, 1, 99)), recall_score(*table(0, 0, 1, 99))) == (0.99, 0)
    ),
    "lower-threshold-recall": lambda: all(by_threshold(recall_score) <= 0),
    "higher-threshold-precision": lambda: all(by_threshold(precision_score) >= 0),
    "decomposition": lambda: np.isclose(
        squared_error(ESTIMATES, 3 + NOISE), 2**2 + 4 + 1, rtol=0.02
    ),
    "data-removes-noise": lambda: min(squared_error(c, NOISE) for c in (-0.1, 0, 0.1)) < 0.98,
    "f1-ignores-true-negatives": lambda: np.isclose(f1_score(*CASE), f1_score(*table(3, 1, 4, 90))),
    "equal-errors-equal-metrics": lambda: (
        precision_score(*table(3, 2, 2, 9)) == recall_score(*table(3, 2, 2, 9))
    ),
    "tuning-on-test-is-fair": lambda: abs((GUESSES == Y).mean(1).max() - 0.5) < 0.1,
    "leave-one-out-random": lambda: (
        leave_one_out(KNeighborsClassifier(1))
        != leave_one_out(KNeighborsClassifier(1), X[SCORES.argsort()], Y[SCORES.argsort()])
    ),
    "data-removes-bias": lambda: abs(line_bias()) < 0.05,
    "grid-search-fit-count": lambda: (
        len(list(product(ParameterGrid({"k": [1, 3, 5, 7]}), held_out(KFold(5))))) == 9
    ),
    "roc-axes": lambda: (
        np.isclose(roc_curve(*CASE)[0][1], precision_score(*CASE))
        or np.isclose(roc_curve(*CASE)[1][1], precision_score(*CASE))
    ),
    "auc-rank-invariant": lambda: np.isclose(
        roc_auc_score(Y, SCORES), roc_auc_score(Y, np.exp(5 * SCORES))
    ),
    "majority-leave-one-out": lambda: leave_one_out(DummyClassifier()) == 0,
    "biased-can-win": lambda: squared_error(ESTIMATES / 2, 1) < squared_error(ESTIMATES, 1),
    "accuracy-between-rates": lambda: all(
        accuracy_between(*table(*c)) for c in permutations([1, 3, 4, 9])
    ),
    "precision-depends-on-prevalence": lambda: (
        precision_score(*table(8, 9, 2, 81)) < precision_score(*table(40, 5, 10, 45))
    ),
    "selection-before-folds": lambda: selected_noise_accuracy() < 0.8,
    "perfect-auc-perfect-accuracy": lambda: (
        roc_auc_score(Y, 0.6 + 0.3 * Y) == accuracy_score(Y, 0.6 + 0.3 * Y > 0.5)
    ),
    "averaging-removes-bias": lambda: abs(ESTIMATES.reshape(-1, 100).mean(1).mean() - 3) < 2 - 0.1,
    "f1-symmetric-in-classes": lambda: np.isclose(f1_score(*CASE), f1_score(*CASE, pos_label=0)),
}


@pytest.mark.parametrize("statement", CHECKS)
def test_label_matches_computation(statement):
    assert bool(CHECKS[statement]()) is LABELS[statement]
