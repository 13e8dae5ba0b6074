import numpy as np
import pytest
from scipy.spatial.distance import cdist
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "neighbours/choose-k"


def test_keys_and_verdicts_match_scipy():
    for given, problem in drawn(FAMILY, 330):
        (gaps,) = cdist([given.x], given.points, given.metric.replace("manhattan", "cityblock"))
        assert len(set(gaps)) == len(gaps)
        lead = np.cumsum(np.array(given.labels)[gaps.argsort()]) * given.target
        wins = [k for k in range(1, len(gaps) + 1, 2) if lead[k - 1] > 0]
        assert (
            floats(problem.answer)
            == {"least": wins[0], "count": len(wins), "values": []}[given.ask]
        )
        for claim in problem.claims:
            assert claim.right == (claim.value[0] in wins)


def test_gate_2024_q63():
    assert posed(FAMILY, "points=1,1;1,2;2,3;3,3;3,2 labels=1,1,-1,-1,-1 x=2,1").answer == 5


def test_a_class_that_never_wins():
    assert posed(FAMILY, "points=1;2;3 labels=1,1,-1 x=0").answer == "none"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=1;-1;3 labels=1,-1,1 x=0", "tie"),
        ("points=1;2 labels=1,1 x=0", "two classes"),
        ("points=1;2 labels=1,-1 x=0 target=2", "target"),
        ("points=1;2 labels=1,-1 x=0 plot=yes", "plot"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
