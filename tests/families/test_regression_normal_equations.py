import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "regression/normal-equations"


def verdict(claim, design, y):
    weights = np.linalg.lstsq(design, y)[0]
    errors = y - design @ weights
    wider = np.c_[design, design[:, 0] + design[:, 1]]
    match claim.name, claim.value:
        case "w1" | "w2", value:
            return np.isclose(float(value), weights[int(claim.name[1]) - 1])
        case "sum", value:
            return value == np.isclose(errors.sum(), 0)
        case "exact", value:
            return value == np.allclose(errors, 0)
        case "orthogonal", value:
            return np.isclose(errors @ (y if value == "target" else design[:, 0]), 0)
        case "third", "singular":
            return np.linalg.matrix_rank(wider) < wider.shape[1]
    return np.linalg.norm(y - wider @ np.linalg.lstsq(wider, y)[0]) < np.linalg.norm(errors) - 1e-9


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 200):
        design = np.c_[given.points, np.ones((len(given.y), int(given.intercept)))]
        weights = np.linalg.lstsq(design, given.y)[0]
        w, b = weights[:2], weights[2:].sum()
        expected = {"weight": w[given.index - 1], "prediction": w @ (given.at or [0, 0]) + b}
        assert floats(problem.answer) == pytest.approx(expected.get(given.ask, w), abs=1e-9)
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, design, np.array(given.y))


def test_three_features_that_fit_exactly():
    results = posed(FAMILY, "points=0,0,0;1,0,0;0,1,0;0,0,1;1,1,1 y=4,5,6,1,4").results
    assert (results["w"], results["b"]) == ((1, 2, -3), 4)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=1,2;2,4;3,6 y=1,2,4", "singular"),
        ("points=1,2;2 y=1,2", "Row 2"),
        ("points=1,2,3,4,5 y=1", "limit is 4"),
        ("points=1,0;0,1;1,1 y=1,2,4 at=1", "at has 1"),
        ("points=1,0;0,1;1,1 y=1,2,4 index=3", "index"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
