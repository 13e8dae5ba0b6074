"""Recompute the verdicts of the neural network concepts pool and compare them with its labels."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit, softmax

POOL = Path(__file__).parents[2] / "question_banks" / "network" / "concepts.toml"
STATEMENTS = tomllib.loads(POOL.read_text(encoding="utf-8"))["statements"]
LABELS = {statement["id"]: statement["true"] for statement in STATEMENTS}
RNG = np.random.default_rng(0)
Z = np.linspace(-6, 6, 121)
# One input and four hidden units: hidden weights, hidden biases, output weights.
NET = RNG.normal(size=(3, 4))
H = 1e-6


def relu(z):
    return np.maximum(0, z)


def slope(f, z):
    return (f(z + H) - f(z - H)) / (2 * H)


def forward(net, x=Z, activation=relu):
    w, b, v = np.array(net)
    return activation(np.outer(x, w) + b) @ v


def loss(net, activation=relu):
    return np.sum((forward(net, [1], activation) - 1) ** 2)


def gradient(net, activation=relu):
    net = np.array(net, float)
    steps = np.eye(net.size).reshape(-1, *net.shape) * H
    changes = [loss(net + step, activation) - loss(net - step, activation) for step in steps]
    return np.reshape(changes, net.shape) / (2 * H)


def descend(net, activation):
    for _ in range(10):
        net = net - 0.1 * gradient(net, activation)
    return net


def twins_stay_equal():
    net = descend(NET[:, [0, 0, 1]], expit)
    return np.allclose(net[:, 0], net[:, 1])


def relu_is_smooth():
    return np.isclose((relu(H) - relu(0)) / H, (relu(0) - relu(-H)) / H)


def bends(values):
    return np.count_nonzero(abs(np.diff(values, 2)) > 1e-9)


def is_convex(values):
    return np.diff(values, 2).min() > -1e-9


BIAS_FREE = NET * [[1], [0], [1]]
CHECKS = {
    "relu-is-continuous": lambda: abs(relu(Z + H) - relu(Z - H)).max() < 3 * H,
    "relu-jumps": lambda: relu(H) - relu(-H) > 3 * H,
    "relu-has-corner": lambda: not relu_is_smooth(),
    "relu-is-smooth": relu_is_smooth,
    "relu-is-bounded": lambda: relu(Z).max() <= 1,
    "sigmoid-range": lambda: expit(Z).min() > 0 and expit(Z).max() < 1,
    "softmax-sums-to-one": lambda: softmax(Z).min() > 0 and np.isclose(softmax(Z).sum(), 1),
    "tanh-can-be-negative": lambda: np.tanh(Z).min() < 0,
    "sigmoid-zero-at-zero": lambda: expit(0) == 0,
    "descent-adds-gradient": lambda: (
        loss(NET + 1e-3 * gradient(NET, expit), expit) < loss(NET, expit)
    ),
    "linear-layers-collapse": lambda: bends(forward(NET, activation=np.positive)) == 0,
    "sigmoid-slope-at-most-quarter": lambda: slope(expit, Z).max() < 0.25 + H,
    "inactive-relu-no-gradient": lambda: not gradient([[-1], [0], [2]]).any(),
    "relu-is-convex": lambda: is_convex(relu(Z)),
    "two-relus-give-absolute-value": lambda: np.allclose(
        forward([[1, -1], [0, 0], [1, 1]]), abs(Z)
    ),
    "softmax-ignores-shift": lambda: np.allclose(softmax(Z), softmax(Z + 3)),
    "softmax-ignores-scale": lambda: np.allclose(softmax([0, 1]), softmax([0, 2])),
    "relu-is-additive": lambda: relu(1 - 1) == relu(1) + relu(-1),
    "sigmoid-steep-at-extremes": lambda: slope(expit, np.log(9)) > slope(expit, 0),
    "descent-always-lowers-loss": lambda: (1 - 2 * slope(np.square, 1)) ** 2 <= 1,
    "step-units-train-by-backprop": lambda: gradient(NET, np.sign)[:2].any(),
    "relu-slope-is-input": lambda: np.isclose(slope(relu, 3), 3),
    "relu-network-never-negative": lambda: forward([[1], [0], [-1]]).min() >= 0,
    "bias-free-relu-scales": lambda: np.allclose(forward(BIAS_FREE, 2 * Z), 2 * forward(BIAS_FREE)),
    "doubling-weights-doubles-output": lambda: np.allclose(
        forward(2 * BIAS_FREE), 2 * forward(BIAS_FREE)
    ),
    "equal-units-stay-equal": twins_stay_equal,
    # Each of the four kinks disturbs at most two second differences.
    "relu-network-piecewise-linear": lambda: bends(forward(NET)) <= 8,
    "tanh-is-rescaled-sigmoid": lambda: np.allclose(
        forward(NET, Z, np.tanh), forward(2 * NET, Z, expit) - NET[2].sum()
    ),
    "two-class-softmax-is-sigmoid": lambda: np.allclose(
        softmax(NET[:2], axis=0)[0], expit(NET[0] - NET[1])
    ),
    "different-weights-same-function": lambda: np.allclose(forward(NET), forward(NET[:, ::-1])),
    "network-loss-is-convex": lambda: is_convex(
        [loss([[w], [0], [2.5 - w]]) for w in (0.5, 1.25, 2)]
    ),
    "relu-network-is-convex": lambda: is_convex(forward([[1], [0], [-1]])),
    "zero-start-relu-learns": lambda: descend(np.zeros((3, 2)), relu)[0].any(),
}


@pytest.mark.parametrize("name", CHECKS)
def test_label_matches_computation(name):
    assert bool(CHECKS[name]()) == LABELS[name]
