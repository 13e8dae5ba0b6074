"""Recompute the verdicts of the XOR pool and compare them with its labels."""

import tomllib
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

POOL = Path(__file__).parents[2] / "question_banks" / "perceptron" / "xor.toml"
STATEMENTS = tomllib.loads(POOL.read_text(encoding="utf-8"))["statements"]
LABELS = {statement["id"]: statement["true"] for statement in STATEMENTS}
X = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
A, B = X.T
XOR, AND, OR = A ^ B, A & B, A | B
TABLES = [np.array(table) for table in product((0, 1), repeat=4)]
ORDERS = list(permutations(range(4)))
GRID = np.array(list(product(range(-3, 4), repeat=3)))
ROWS = np.c_[X, np.ones(4)]


def separable(y, x=X):
    rows = (1 - 2 * y)[:, None] * np.c_[x, np.ones(len(y))]
    result = linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(y)), bounds=(None, None))
    return result.status == 0


def outputs(v):
    return (ROWS @ v > 0).astype(int)


def computes(v, y):
    return np.array_equal(outputs(v), y)


def train(y=XOR, start=(0, 0, 0), eta=1, orders=(range(4),) * 40):
    """Return the mistakes of each pass and the parameters at its end."""
    v, mistakes, ends = np.array(start, float), [], []
    for order in orders:
        mistakes.append(0)
        for i in order:
            error = y[i] - int(ROWS[i] @ v > 0)
            v = v + eta * error * ROWS[i]
            mistakes[-1] += error != 0
        ends.append(tuple(v))
    return mistakes, ends


def cycles(order):
    mistakes, ends = train(orders=[order] * 20)
    return ends[-1] in ends[:-1] and mistakes[-1] > 0


def helps(*features):
    return separable(XOR, np.column_stack([X, *features]))


def learnable():
    return [y for y in TABLES if separable(y)]


def best_agreement():
    return max(sum(y == XOR) for y in learnable())


def or_nand_network():
    return computes((1, 1, -0.5), OR) and np.array_equal(outputs((-1, -1, 1.5)) & OR, XOR)


def without_bias():
    return {tuple(outputs(v)) for v in GRID if v[2] == 0}


def and_perceptrons():
    return GRID[[computes(v, AND) for v in GRID]]


FUNCTIONS = {
    "and": AND,
    "or": OR,
    "nand": 1 - AND,
    "nor": 1 - OR,
    "and-not": A & (1 - B),
    "at-least": A >= B,
    "product": A * B,
    "sum-minus-product": A + B - A * B,
    "disguised-input": (A & B) | (A & (1 - B)),
    "xor-with-product": A ^ (A & B),
    "xor": XOR,
    "xnor": 1 - XOR,
    "equality": A == B,
    "sum-is-one": A + B == 1,
    "absolute-difference": abs(A - B),
    "squared-difference": (A - B) ** 2,
    "or-and-nand": OR & (1 - AND),
    "sum-minus-twice-product": A + B - 2 * A * B,
    "both-or-neither": AND | (1 - OR),
    "squared-shifted-sum": (A + B - 1) ** 2,
}
CHECKS = {
    **{f"learns-{name}": lambda y=y: separable(y) for name, y in FUNCTIONS.items()},
    "xor-not-separable": lambda: not separable(XOR),
    "mistake-in-every-pass": lambda: all(train()[0]),
    "and-weights": lambda: computes((1, 1, -1.5), AND),
    "or-is-learnable": lambda: separable(OR),
    "hidden-layer-helps": lambda: separable(XOR, np.c_[OR, 1 - AND]),
    "bias-decides-origin": lambda: all(outputs(v)[0] == (v[2] > 0) for v in GRID),
    "not-weights": lambda: computes((-1, 0, 0.5), 1 - A),
    "xor-is-inequality-test": lambda: np.array_equal(XOR, A != B),
    "more-passes": lambda: 0 in train(orders=[range(4)] * 500)[0],
    "smaller-learning-rate": lambda: any(0 in train(eta=2.0**-k)[0] for k in range(12)),
    "lucky-start": lambda: any(0 in train(start=v)[0] for v in GRID[::11]),
    "xnor-is-learnable": lambda: separable(1 - XOR),
    "nand-needs-hidden-layer": lambda: not computes((-1, -1, 1.5), 1 - AND),
    "positive-bias-gives-or": lambda: computes((1, 1, 0.5), OR),
    "and-training-may-not-end": lambda: any(train(AND, v)[0][-1] for v in GRID[::11]),
    "correct-inputs-update": lambda: train(orders=[[0]])[1][0][2] != 0,
    "three-of-four": lambda: best_agreement() == 3,
    "fourteen-of-sixteen": lambda: len(learnable()) == 14,
    "product-feature-helps": lambda: helps(A * B),
    "complement-is-learnable": lambda: all(separable(1 - y) for y in learnable()),
    "any-three-separable": lambda: all(
        separable(np.delete(XOR, i), np.delete(X, i, 0)) for i in range(4)
    ),
    "single-one-is-learnable": lambda: all(separable(y) for y in TABLES if sum(y) == 1),
    "xor-from-or-and-nand": or_nand_network,
    "and-needs-negative-bias": lambda: and_perceptrons()[:, 2].max() < 0,
    "half-is-the-best": lambda: best_agreement() <= 2,
    "linear-hidden-layer-helps": lambda: helps(ROWS @ GRID[::17].T),
    "sigmoid-helps": lambda: any(
        np.array_equal(1 / (1 + np.exp(-ROWS @ v)) > 0.5, XOR) for v in GRID
    ),
    "sum-feature-helps": lambda: helps(A + B),
    "recoding-helps": lambda: separable(XOR, 2 * X - 1),
    "two-ones-never-learnable": lambda: all(sum(y) != 2 for y in learnable()),
    "shuffling-helps": lambda: 0 in train(orders=np.random.default_rng(0).choice(ORDERS, 200))[0],
    "and-line-is-unique": lambda: np.linalg.matrix_rank(and_perceptrons()) == 1,
    "pass-with-four-mistakes": lambda: train(start=(-1, 0, 1))[0][0] == 4,
    "xor-weights-repeat": lambda: all(cycles(order) for order in ORDERS),
    "least-squares-is-flat": lambda: np.allclose(ROWS @ np.linalg.pinv(ROWS) @ XOR, 0.5),
    "squared-sum-helps": lambda: helps((A + B) ** 2),
    "one-hidden-unit-with-skip": lambda: helps(outputs((1, 1, -1.5))),
    "two-relus-give-xor": lambda: np.array_equal(
        np.maximum(0, A + B) - 2 * np.maximum(0, A + B - 1), XOR
    ),
    "six-without-bias": lambda: len(without_bias()) == 6,
    "diagonal-scores-equal": lambda: np.array_equal(ROWS[0] + ROWS[3], ROWS[1] + ROWS[2]),
    "xor-weights-blow-up": lambda: not all(cycles(order) for order in ORDERS),
    "squares-help": lambda: helps(A**2, B**2),
    "one-hidden-unit-is-enough": lambda: any(separable(XOR, h) for h in learnable()),
    "unchanged-pass-means-learnt": lambda: (
        train(start=(-1, 0, 1))[1][0] != (-1, 0, 1) or computes((-1, 0, 1), XOR)
    ),
    "training-finds-best-line": lambda: any(sum(outputs(v) == XOR) == 3 for v in train()[1][1:]),
    "no-activation-helps": lambda: not np.array_equal((A + B) * (2 - A - B), XOR),
    "or-of-learnable-is-learnable": lambda: all(
        separable(f | g) for f, g in product(learnable(), repeat=2)
    ),
    "or-needs-bias": lambda: tuple(OR) not in without_bias(),
    "why-not-separable": lambda: not separable(XOR),
    "why-no-line": lambda: not separable(A != B),
    "why-inequalities-clash": lambda: not any(computes(v, XOR) for v in GRID),
    "why-hulls-meet": lambda: np.array_equal(X[XOR == 0].mean(0), X[XOR == 1].mean(0)),
    "why-effect-reverses": lambda: XOR[2] > XOR[0] and XOR[3] < XOR[1],
    # A property is no reason if some learnable function has it too.
    "why-balanced-classes": lambda: all(sum(y) != 2 for y in learnable()),
    "why-symmetric": lambda: all(y[1] != y[2] for y in learnable()),
    "why-not-monotone": lambda: all(y[1] <= y[3] for y in learnable()),
    "why-too-few-examples": lambda: train(AND)[0][-1] > 0,
    "why-no-negative-weights": lambda: min(train(1 - AND)[1][-1][:2]) >= 0,
    "why-origin-cannot-update": lambda: train(start=(0, 0, 1), orders=[[0]])[1] == [(0, 0, 1)],
}


@pytest.mark.parametrize("name", CHECKS)
def test_label_matches_computation(name):
    assert bool(CHECKS[name]()) == LABELS[name]
