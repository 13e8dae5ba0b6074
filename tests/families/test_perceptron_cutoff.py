import numpy as np
import pytest
from neurons import fires, scores
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/cutoff"


def check_conversion(given, problem):
    """The perceptron and the inequality agree along a line through the boundary, and on it."""
    found = float(problem.answer)
    b, cutoff = (given.b, found) if given.ask == "cutoff" else (found, given.cutoff)
    sums = np.arange(-20, 20, 0.25)
    beyond = sums - cutoff if given.factor > 0 else cutoff - sums
    assert list(fires(given.rule, given.factor * sums + b)) == list(fires(given.rule, beyond))


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 240):
        if not given.points:
            check_conversion(given, problem)
            continue
        biases = np.arange(-60, 60, 0.25)
        called = fires(given.rule, scores(given.w, biases[:, None], given.points))
        work = list(biases[(called == (np.array(given.labels) == 1)).all(axis=1)])
        if given.ask == "least":
            assert float(problem.answer) == min(b for b in work if b % 1 == 0)
            continue
        low, high, has_low = (
            float(problem.answer.low),
            float(problem.answer.high),
            problem.answer[2],
        )
        assert work == [b for b in biases if (low <= b < high if has_low else low < b <= high)]
        for claim in problem.claims:
            assert claim.right == (float(claim.value.b) in work)


def test_the_bias_is_the_negative_of_the_cutoff():
    assert floats(posed(FAMILY, "w=1,1 cutoff=3.5").answer) == -3.5


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=1,1", "Give cutoff"),
        ("w=1,1 cutoff=1 b=5", "not both"),
        ("w=0,0 cutoff=1", "all zeros"),
        ("w=1,1 ask=cutoff", "needs b"),
        ("w=1,1 cutoff=1 factor=0", "factor"),
        ("w=1 points='1;2' labels=1,1 ask=range", "both classes"),
        ("w=1 points='1;2' labels=1,-1 ask=range", "No bias"),
        ("w=1 points='0.1;0.2' labels=-1,1 ask=least", "No integer"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
