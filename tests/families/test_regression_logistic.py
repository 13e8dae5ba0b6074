import numpy as np
import pytest
from scipy.special import expit, logit
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "regression/logistic"


def verdict(claim, given):
    w, b, x = np.array(given.w), given.b, np.array(given.x)
    p, axes = expit(w @ x + b), np.eye(len(w))
    signs = {
        "side": p - 0.5,
        "effect": expit(w @ (x + axes[0]) + b) - p,
        "origin": expit(b) - 0.5,
    }
    if claim.name in signs:
        return np.sign(signs[claim.name]) == {"greater": 1, "less": -1}[claim.value]
    if claim.name == "log-odds":
        return np.isclose(float(claim.value), logit(p))
    after, edge = expit(w @ (x + axes[-1]) + b), -b * w / (w @ w)
    return {
        "odds": np.isclose(logit(after) - logit(p), w[-1]),
        "chance": np.isclose(after / p, np.exp(w[-1])),
        "boundary": np.isclose(expit(2 * w @ edge + 2 * b), 0.5),
        "probability": np.isclose(expit(2 * w @ x + 2 * b), p),
    }[claim.value]


def test_keys_and_claims_match_scipy():
    for given, problem in drawn(FAMILY, 210):
        key = floats(problem.answer)
        if given.ask == "boundary":
            assert expit(np.dot(given.w, [*given.x, key]) + given.b) == pytest.approx(given.p)
        elif given.ask == "shift":
            assert key == pytest.approx(expit(logit(given.p) + given.w[0] * given.change))
        else:
            p = expit(np.dot(given.w, given.x) + given.b)
            assert key == pytest.approx(p / (1 - p) if given.ask == "odds" else p)
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, given)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=1,2 x=1", "x has 1"),
        ("w=1 x=1000000", "score of x"),
        ("w=1 p=1 ask=boundary", "p must"),
        ("w=1,0 x=1 ask=boundary", "last of w"),
        ("w=1 change=99 ask=shift", "change"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)


def test_a_large_weight_with_a_small_change():
    assert floats(posed(FAMILY, "w=100 change=0.01 ask=shift").answer) == pytest.approx(expit(1))


def test_the_working_negates_the_score():
    assert r"\frac{1}{1 + e^{-2}} \approx 0.88$" in solve(FAMILY, ["w=1", "x=2"]).solution


def test_the_answer_is_rounded_once():
    # The odds are 0.9048. Printed as 0.905, they would suggest 0.91 and not the key.
    assert r"e^{-0.1} \approx 0.90$" in solve(FAMILY, ["w=1", "x=-0.1", "ask=odds"]).solution
