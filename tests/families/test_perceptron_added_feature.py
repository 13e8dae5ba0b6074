import re

import numpy as np
import pytest
from support import drawn, posed
from svm_oracle import separable

from gatequiz.errors import BadInput

FAMILY = "perceptron/added-feature"
XOR = "points='0,0;1,1;0,1;1,0' labels=-1,-1,1,1"
_PYTHON = {r"\lvert ": "abs(", r" \rvert": ")", r"\max": "maximum", "^": "**"}


def column(latex, points):
    """A feature at each point, from the formula that the student sees."""
    for old, new in _PYTHON.items():
        latex = latex.replace(old, new)
    names = {f"x_{i}": x for i, x in enumerate(np.transpose(points), 1)}
    return eval(re.sub(r"(?<=\d) (?=x)", "*", latex), {"maximum": np.maximum}, names)


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 80):
        points, labels = given.points, given.labels
        assert not separable(points, labels)
        for claim in problem.claims:
            kept = [] if given.ask == "alone" else [points]
            seen = np.column_stack([*kept, column(claim.value.feature.tex, points)])
            assert claim.right == separable(seen, labels)
        if given.ask == "coefficient":
            f, g = (column(problem.values[name].tex, points) for name in "fg")
            for step in (-1, -0.25, 0, 0.25, 1):
                added = f + (float(problem.answer) + step) * g
                assert separable(np.column_stack([points, added]), labels) == bool(step)


def test_a_product_separates_xor_and_a_square_does_not():
    features = posed(FAMILY, XOR).results["features"]
    assert "x1*x2" in features
    assert "x1^2" not in features


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points='0,0;1,1' labels=1,-1", "separable already"),
        ("points='0,0,0;0,0,0' labels=1,-1", "3 features"),
        ("points='0;1;2' labels=1,-1,1 ask=coefficient", "four points"),
        (f"{XOR} ask=coefficient first=x1^2 second=x1^2", "must be different"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
