import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "pca/projection"


def reduced(x, mean, directions):
    directions = np.array(directions)
    image = mean + np.linalg.pinv(directions) @ directions @ (x - mean)
    return {
        "score": directions[0] @ (x - mean) / np.linalg.norm(directions[0]),
        "reconstruction": image,
        "error": np.sum((x - image) ** 2),
    }


def verdict(claim, x, mean, directions):
    found = reduced(x, mean, directions)
    if claim.name == "flip":
        flipped = reduced(x, mean, [np.negative(directions[0]), *directions[1:]])
        return np.allclose(flipped[claim.value], found[claim.value])
    if claim.name == "again":
        again = reduced(found["reconstruction"], mean, directions)
        return (claim.value == "same") == np.isclose(again["error"], 0)
    return np.allclose(floats(claim.value), found[claim.name])


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 195):
        case = np.array(given.x), np.array(given.mean or 0), given.directions
        assert floats(problem.answer) == pytest.approx(reduced(*case)[problem.asks[0]], abs=1e-9)
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, *case)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("x=1,2 directions=0,0", "zero"),
        ("x=1,2 directions=1,1,1", "Row 1"),
        ("x=1,2 directions=1,1;1,0", "orthogonal"),
        ("x=1,2 directions=1,1 mean=1", "mean has 1"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
