import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/update"


def oracle(given):
    w, x = np.array(given.w), np.array(given.x)
    z = w @ x + given.b
    predicted = float(z >= 0) if given.rule == "step" else 1.0 if z > 0 else -1.0
    factor = given.y * (predicted != given.y) if given.rule == "label" else given.y - predicted
    return z, w + given.eta * factor * x, given.b + given.eta * factor


def test_keys_match_the_oracle_under_every_rule():
    met = set()
    for given, problem in drawn(FAMILY, 900):
        z, w, b = oracle(given)
        expected = {
            "both": [list(w), b],
            "weights": list(w),
            "bias": b,
            "weight": w[(given.index or 1) - 1],
            "dot": w @ given.x,
            "score": w @ given.x + b,
        }
        assert floats(problem.answer) == expected[given.ask]
        met.add((given.rule, z == 0, b == given.b))
    assert len(met) == 12, "each rule, with and without a zero score and an update"


def test_the_textbook_example():
    problem = posed(FAMILY, "w=1,0 b=-3 x=2,1 y=1 eta=1")
    assert problem.results == {"w": (5, 2), "w1": 5, "w2": 2, "b": -1, "dot": 12, "score": 11}
    assert [problem.values[name] for name in ("z", "factor", "old_dot")] == [-1, 2, 2]


@pytest.mark.parametrize(
    ("typed", "b"),
    [
        ("y=1", 2),
        ("y=-1", 0),
        ("y=1 zero=positive", 0),
        ("y=0 rule=step", -1),
        ("y=-1 rule=label zero=mistake", -1),
        ("y=1 rule=label zero=mistake", 1),
    ],
)
def test_a_zero_score(typed, b):
    assert posed(FAMILY, f"w=1,-1 b=0 x=1,1 eta=1 {typed}").results["b"] == b


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("x=1,2,3 y=1 eta=1", "x has 3"),
        ("x=1,2 y=0 eta=1", "not 0"),
        ("x=1,2 y=1 eta=0", "eta"),
        ("x=1,2 y=1 eta=1 zero=mistake", "rule=label"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"w=1,0 b=0 {typed}")
