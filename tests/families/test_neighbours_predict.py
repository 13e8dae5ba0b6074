import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "neighbours/predict"


def fitted(given, k):
    weights = "distance" if given.ask == "weighted" else "uniform"
    kind = KNeighborsRegressor if given.ask in ("mean", "weighted") else KNeighborsClassifier
    model = kind(k, weights=weights, metric=given.metric, algorithm="kd_tree")
    return model.fit(given.points, given.labels)


def test_keys_and_verdicts_match_scikit_learn():
    for given, problem in drawn(FAMILY, 160):
        model, x = fitted(given, given.k), [given.x]
        gaps, (order,) = model.kneighbors(x, len(given.points))
        assert np.all(np.diff(gaps) > 0)
        nearest = sorted(order[: given.k])
        assert list(problem.results["neighbours"]) == ["PQRSTUVW"[i] for i in nearest]
        assert floats(problem.results["prediction"]) == pytest.approx(model.predict(x)[0])
        for claim in problem.claims:
            kind, number, label, _ = floats(claim.value)
            if kind == "among":
                assert claim.right == (number in nearest)
            else:
                assert claim.right == (fitted(given, number).predict(x)[0] == label)


def test_a_tie_that_cannot_change_the_vote_is_solved():
    problem = posed(FAMILY, "points=0;1;3;-3 labels=1,1,1,-1 x=0 k=3")
    assert problem.results["prediction"] == 1 and problem.values["cut"]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=1;-1 labels=1,-1 x=0 k=1", "tie for place 1"),
        ("points=1;2 labels=1,-1 x=0 k=2", "tie in the vote"),
        ("points=1;2;-2 labels=1,-1,-1 x=0 k=2", "tie in the vote"),
        ("points=1;-1 labels=3,4 x=0 k=1 ask=mean", "tie"),
        ("points=1;2 labels=1,-1 x=0 k=3", "k must"),
        ("points=1;2 labels=1,-1 x=0,0 k=1", "x has 2"),
        ("points=1;2 labels=3,4 x=1 k=2 ask=weighted", "undefined"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
