import numpy as np
import pytest
from sklearn.model_selection import KFold
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "evaluation/cross-validation"


def splits(size, k):
    return list(KFold(k or size).split(np.zeros(size)))


def held_out_error(given):
    y, x, losses = np.array(given.y), np.array(given.x), []
    for train, test in splits(len(y), given.k):
        for i in test:
            if given.ask == "mean":
                losses.append((y[train].mean() - y[i]) ** 2)
            else:
                losses.append(y[train][np.abs(x[train] - x[i]).argmin()] != y[i])
    return np.mean(losses)


def test_keys_and_verdicts_match_scikit_learns_splits():
    for given, problem in drawn(FAMILY, 180):
        if given.y:
            assert float(problem.answer) == pytest.approx(held_out_error(given))
            continue
        runs = splits(given.n - given.test, given.k)
        counts = {
            "fits": len(runs * given.candidates) + given.refit,
            "training": len(runs[0][0]),
            "trained-on": sum(0 in train for train, _ in runs),
            "shared": len(np.intersect1d(runs[0][0], runs[1][0])),
            "predictions": sum(len(test) for _, test in runs),
        }
        assert problem.results["fits"] == counts["fits"]
        for claim in problem.claims:
            assert claim.right == (counts[claim.value[0]] == claim.value[1])


def test_uneven_folds_give_the_first_one_more():
    assert floats(posed(FAMILY, "y=1,3,8 k=2 ask=mean").results["predictions"]) == [8, 8, 2]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("k=5", "n is missing"),
        ("n=4 y=1,2,3,4", "ask=mean"),
        ("n=4 k=5", "k must"),
        ("n=10 test=9", "test"),
        ("n=10 k=3 ask=counts", "equal folds"),
        ("y=1,2 ask=neighbour", "x has 0"),
        ("x=1,2,3 y=1,1,-1 ask=neighbour", "tie"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
