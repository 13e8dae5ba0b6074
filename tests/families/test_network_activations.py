import numpy as np
import pytest
from network_oracle import FUNCTIONS, agrees, gradient
from scipy.special import expit, logit
from support import drawn, posed
from sympy import Rational

from gatequiz.errors import BadInput

FAMILY = "network/activations"


def function(given):
    others = {"tanh": np.tanh, "leaky": lambda z: np.where(z > 0, z, z * given.leak)}
    return lambda x: (FUNCTIONS | others)[given.function](given.w * x + given.b)


def properties(given):
    f, corner, tiny = function(given), -given.b / given.w, 1e-6
    grid = corner + np.linspace(-1.5, 1.5, 61)
    steps = np.diff(f(grid))
    left, right = np.diff(f(corner + np.array([-tiny, 0, tiny])))
    near = given.x + np.array([-tiny, tiny])
    return {
        "continuous": abs(left + right) < 1e-4,
        "jumps": abs(left + right) > 1e-4,
        "differentiable": abs(left - right) / tiny < 1e-3,
        "corner": abs(left - right) / tiny > 1e-3,
        "bounded": max(f(np.array([-1e6, 1e6]))) < 10,
        "never-negative": min(f(grid)) >= 0,
        "non-decreasing": min(steps) >= 0,
        "one-to-one": all(steps),
        "convex": min(np.diff(steps)) > -1e-9,
        "scales": np.allclose(f(2 * np.arange(-9, 9)), 2 * f(np.arange(-9, 9))),
        # Far out an S-shaped curve is flat to a float, but not at 0.
        "flat": not any(f(near)) and not any(f(np.array([corner]))),
    }


def test_keys_match_finite_differences():
    for given, problem in drawn(FAMILY, 480):
        if given.ask == "properties":
            expected = properties(given)
            assert all(claim.right == expected[claim.value.kind] for claim in problem.claims)
        elif given.ask == "multiple":
            assert agrees(problem.answer, expit(given.w * logit(given.value)))
        else:
            x = given.x
            if given.ask == "slope":
                inverse = logit if given.function == "sigmoid" else np.arctanh
                x = (inverse(given.value) - given.b) / given.w
            assert agrees(problem.answer, gradient(function(given), [x]))


def test_gate_2024_q33():
    assert posed(FAMILY, "value=0.4").answer == Rational(24, 100)


def test_gate_2025_q48():
    results = posed(FAMILY, "function=relu ask=properties").results
    assert results["continuous"] and results["corner"] and not results["differentiable"]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("function=tanh", "value"),
        ("value=1", "value must"),
        ("value=0.5 w=0", "w must"),
        ("function=relu ask=chain x=0", "corner"),
        ("ask=chain x=1000", "limit"),
        ("ask=multiple value=0.5 w=0.5", "w must be whole"),
        ("function=leaky ask=chain x=1 leak=2", "leak"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
