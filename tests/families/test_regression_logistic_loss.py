import numpy as np
import pytest
from scipy.special import expit
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "regression/logistic-loss"


def losses(given, parameters):
    p = expit(np.array(given.points) @ parameters[:-1] + parameters[-1])
    return -np.log(np.where(given.labels, p, 1 - p))


def verdict(claim, each, gradient):
    if claim.name == "wrong":
        return claim.value == np.sum(np.exp(-each) < 0.5)
    if claim.name == "worst":
        return claim.value == each.argmax() + 1
    sign = {"baseline": np.log(2) - each[0], "weight": gradient[0], "bias": gradient[-1]}
    return np.sign(sign[claim.name]) == {"greater": 1, "less": -1}[claim.value]


def test_keys_and_claims_match_finite_differences():
    for given, problem in drawn(FAMILY, 160):
        at, i = np.array([*given.w, given.b]), given.index - 1
        steps = 1e-5 * np.eye(len(at))
        gradient = [np.mean(losses(given, at + h) - losses(given, at - h)) / 2e-5 for h in steps]
        each = losses(given, at)
        expected = {"gradient": gradient[i], "step": at[i] - (given.eta or 0) * gradient[i]}
        key = floats(problem.answer)
        assert key == pytest.approx(expected.get(given.ask, each.mean()), abs=1e-7)
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, each, gradient)


def test_a_point_under_both_labels_is_named_with_its_label():
    solution = solve(FAMILY, ["points=1,2;1,2", "labels=1,0", "w=1,0", "ask=claims"]).solution
    assert "that of $(1, 2)$ with $y = 0$" in solution


def test_no_errors_are_counted_when_a_point_is_on_the_boundary():
    claims = posed(FAMILY, "points=0;1 labels=1,0 w=1 ask=claims").claims
    assert "wrong" not in {claim.value.name for claim in claims}


def test_a_step_from_zero_weights():
    results = posed(FAMILY, "points=2,4;-2,0 labels=1,0 w=0,0 eta=1").results
    assert (results["w"], results["b"]) == ((1, 1), 0)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=1 labels=-1 w=1", "labels must"),
        ("points=1;2 labels=1 w=1", "labels has 1"),
        ("points=1 labels=1 w=1 ask=step", "needs eta"),
        ("points=1 labels=1 w=1 eta=0", "eta must"),
        ("points=1000 labels=1 w=1", "row 1"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
