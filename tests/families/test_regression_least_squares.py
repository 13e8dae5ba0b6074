import numpy as np
import pytest
from support import drawn, floats, posed
from sympy import Rational

from gatequiz.errors import BadInput

FAMILY = "regression/least-squares"


def verdict(claim, x, y):
    w, b = line = np.polyfit(x, y, 1)
    if claim.name in ("slope", "intercept"):
        return np.isclose(float(claim.value), w if claim.name == "slope" else b)
    gap = round(y[0] - w * x[0] - b, 9)
    widened = np.polyfit([*x, x.mean()], [*y, y.mean()], 1)
    return {
        "greater": gap > 0,
        "less": gap < 0,
        "equal": gap == 0,
        "y": np.isclose(np.polyfit(x, y + 1, 1)[1], b + 1),
        "x": np.isclose(np.polyfit(x + 1, y, 1)[1], b),
        "halves": np.isclose(np.polyfit(2 * x, y, 1)[0], w / 2),
        "doubles": np.isclose(np.polyfit(2 * x, y, 1)[0], w * 2),
        "same": np.allclose(widened, line),
        "changes": not np.isclose(widened[0], w),
    }[claim.value]


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 200):
        x, y = np.array(given.x), np.array(given.y)
        w, b = np.linalg.lstsq(np.c_[x, np.full(len(x), given.intercept)], y)[0]
        expected = {"slope": w, "intercept": b, "prediction": w * (given.at or 0) + b}
        assert floats(problem.answer) == pytest.approx(expected.get(given.ask, [w, b]), abs=1e-9)
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, x, y)


def test_gate_2025_q34():
    slope = posed(FAMILY, "x=-1,2,3 y=1,-5,5 intercept=no").results["slope"]
    assert slope == Rational(2, 7) and 0.285 <= slope <= 0.287


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("x=1,2 y=1,2,3", "y has 3"),
        ("x=2,2 y=1,3", "Every x is 2"),
        ("x=0,0 y=1,3 intercept=no", "Every x is 0"),
        ("x=1,2 y=1,3 ask=prediction", "needs at"),
        ("x=1,2 y=1,3 ask=claims intercept=no", "intercept"),
        ("x=1/1000003,1/1000033,1/7 y=1,2,3", "x has too many"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
