import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "regression/residuals"


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 200):
        x, y = np.array(given.x), np.array(given.y)
        best = np.polyfit(x, y, 1)
        line = best if given.w is None else (given.w, given.b)
        errors = y - np.polyval(line, x)
        expected = {
            "r2": 1 - np.mean(errors**2) / y.var() if y.var() else None,
            "mse": np.mean(errors**2),
            "missing": errors[-2],
            "residual": errors[0],
            "above": np.sum(errors > 1e-9),
            "optimal": float(np.allclose(line, best)),
        }
        assert floats(problem.answer) == pytest.approx(expected[problem.asks[0]], abs=1e-9)
        if given.ask == "r2":
            assert floats(problem.answer) == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2)
        for claim in problem.claims:
            assert claim.right == np.isclose(float(claim.value.value), expected[claim.value.name])


def test_a_poor_line_has_a_negative_r_squared():
    assert posed(FAMILY, "x=1,2,3 y=1,2,3 w=-1 b=4").answer == -3


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("x=1,2 y=3,3", "Every y"),
        ("x=1,1 y=3,4", "Every x"),
        ("x=1,2 y=3,4 b=1", "b needs w"),
        ("x=1,2,2 y=3,4,5 ask=missing", "last two"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)


def test_the_known_residuals_change_sign_across_the_equation():
    assert "p + q = -1" in solve(FAMILY, ["x=0,1,2", "y=1,-2,1", "ask=missing"]).solution
