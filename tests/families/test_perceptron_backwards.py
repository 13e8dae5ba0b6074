import numpy as np
import pytest
from perceptron_oracle import predict, update
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/backwards"


def test_what_is_found_makes_the_same_update():
    for given, problem in drawn(FAMILY, 500):
        x, y, eta = (floats(problem.results[name]) for name in ("x", "y", "eta"))
        w, b = update(given.rule, given.w, given.b, x, y, eta)
        assert eta > 0 and [*w, b] == pytest.approx([*given.new_w, given.new_b])
        truth = {
            "y": y,
            "eta": eta,
            "feature": x[given.index - 1],
            "score": pytest.approx(np.dot(given.w, x) + given.b),
            "corrected": predict(given.rule, w @ x + b) == y,
        }
        assert floats(problem.answer) == truth.get(given.ask, [x, y])
        for claim in problem.claims:
            name, value, _ = claim.value
            assert claim.right == (floats(value) == truth[name])


def test_the_textbook_example():
    results = posed(FAMILY, "w=1,0 b=-3 new_w=5,2 new_b=-1").results
    assert (results["x"], results["y"], results["eta"]) == ((2, 1), 1, 1)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("new_w=1 new_b=1", "new_w has 1"),
        ("new_w=2,0 new_b=0", "new_b equals b"),
        ("new_w=2,0 new_b=1", "already classify"),
        ("new_w=0,0 new_b=1 index=3", "index"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"w=1,0 b=0 {typed}")
