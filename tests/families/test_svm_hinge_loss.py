import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.metrics import hinge_loss
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "svm/hinge-loss"
DATA = "points='1,0;0,1' labels=1,-1"


def loss(given, w, b, only=None):
    """scikit-learn averages, and wants both classes: two points that pay nothing are added."""
    rows = slice(None) if only is None else slice(only, only + 1)
    scores, labels = (np.array(given.points) @ w + b)[rows], given.labels[rows]
    return hinge_loss([*labels, 1, -1], [*scores, 1, -1]) * (len(labels) + 2)


def objective(given, w, b, c):
    return np.dot(w, w) / 2 + c * loss(given, w, b)


def least_loss(given):
    """Over b and the slacks, with y (w·x + b) + slack >= 1."""
    y, count = np.array(given.labels), len(given.labels)
    left, right = np.column_stack([-y, -np.eye(count)]), y * (np.array(given.points) @ given.w) - 1
    return linprog([0] + [1] * count, left, right, bounds=[(None, None)] + [(0, None)] * count).fun


def verdict(given, kind, point, number):
    scores = np.array(given.points) @ given.w + given.b
    correct, size = np.sign(scores) == given.labels, abs(scores[point])
    if kind in ("slack", "loss"):
        only = point if kind == "slack" else None
        return np.isclose(float(number), loss(given, given.w, given.b, only))
    return {
        "beyond": correct[point] and size > 1,
        "edge": correct[point] and size == 1,
        "inside": correct[point] and size < 1,
        "wrong": not correct[point],
        "errors": number == sum(~correct),
        "paying": number == sum(~correct | (abs(scores) < 1)),
    }[kind]


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 210):
        answer, w, b = floats(problem.answer), given.w, given.b
        if given.ask == "loss":
            assert answer == pytest.approx(loss(given, w, b))
        if given.ask == "objective":
            assert answer == pytest.approx(objective(given, w, b, given.c))
        if given.ask == "bias":
            assert answer == pytest.approx(least_loss(given))
        if given.ask == "tie":
            theirs = objective(given, given.other_w, given.other_b, answer)
            assert objective(given, w, b, answer) == pytest.approx(theirs)
        for claim in problem.claims:
            assert claim.right == verdict(given, *claim.value[:3])
        for (normal, height), level in zip(floats(problem.values.get("lines", ())), (1, -1)):
            line = [*normal, -height]
            assert np.linalg.matrix_rank([line, [*w, b - level]]) == 1


def test_the_perceptron_loss_is_minimised_at_its_own_best_bias():
    problem = posed(FAMILY, "w=1 points='0;1' labels=1,-1 ask=bias")
    assert (problem.answer, dict(problem.mistakes)["perceptron-loss"]) == (3, 1)


@pytest.mark.parametrize(
    ("labels", "said"),
    [("1,-1", "from $-4$ to $4$"), ("1,1", "any larger"), ("0,0", "any smaller")],
)
def test_a_tie_between_biases_is_explained(labels, said):
    assert said in solve(FAMILY, ["w=1", "points=5;-5", f"labels={labels}", "ask=bias"]).solution


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        (f"{DATA} w=1", "w has 1"),
        (f"{DATA} w=1,1 c=0", "c must be positive"),
        (f"{DATA} w=0,0 edges=yes", "all zeros"),
        (f"{DATA} w=1,0 ask=claims", "on the boundary"),
        (f"{DATA} w=1,1 ask=tie", "needs other_w"),
        (f"{DATA} w=1,-1 other_w=2,-2 ask=tie", "No single positive C"),
        (f"{DATA} w=1,1 other_b=1", "go with ask=tie"),
        (f"{DATA} w=1,1 b=1 ask=bias", "finds b"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
