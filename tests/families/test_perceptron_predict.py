import numpy as np
import pytest
from perceptron_oracle import predict
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/predict"


def test_keys_match_the_oracle():
    on_boundary = set()
    for given, problem in drawn(FAMILY, 600):
        if given.ask == "which":
            found = [predict(given.rule, np.dot(given.w, x) + given.b) for x in given.points]
            assert [claim.right for claim in problem.claims] == [y == given.y for y in found]
        elif given.ask == "feature":
            scores = {k: np.dot(given.w, [*given.x, k]) + given.b for k in range(-30, 31)}
            fits = [k for k, z in scores.items() if predict(given.rule, z) == given.y]
            assert problem.answer == (min(fits) if problem.values["least"] else max(fits))
        else:
            z = np.dot(given.w, given.x) + given.b
            expected = z if given.ask == "score" else [z, predict(given.rule, z)]
            assert floats(problem.answer) == expected
            on_boundary.add((given.rule, z == 0))
    assert len(on_boundary) == 6


@pytest.mark.parametrize(("typed", "y"), [("", -1), ("rule=step", 1), ("zero=positive", 1)])
def test_a_zero_score(typed, y):
    assert posed(FAMILY, f"w=1,-1 b=0 x=2,2 {typed}").answer == (0, y)


def test_the_unknown_feature_may_be_the_only_one():
    assert posed(FAMILY, "w=2 b=-4 ask=feature").answer == 3


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("", "x is missing"),
        ("x=1", "x has 1"),
        ("ask=which", "points"),
        ("points=1,2", "only with ask=which"),
        ("ask=which points=1", "Row 1"),
        ("ask=feature x=1", "last weight"),
        ("x=1,1 y=0", "not 0. .* type rule=step"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"w=1,0 b=0 {typed}")
