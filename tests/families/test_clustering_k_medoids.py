import pytest
from clustering_oracle import matrix_of
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "clustering/k-medoids"


def cost(d, medoids):
    return d[:, list(medoids)].min(axis=1).sum()


def test_keys_and_claims_match_scipy():
    for given, problem in drawn(FAMILY, 280):
        d = matrix_of(given)
        if given.ask == "medoid":
            assert floats(problem.answer) == given.points[d.sum(axis=1).argmin()]
            continue
        medoids = {number - 1 for number in given.medoids}
        now = cost(d, medoids)
        if given.ask == "swap":
            assert float(problem.answer) == cost(d, medoids ^ {n - 1 for n in given.swap}) - now
        else:
            assert float(problem.answer) == now
        for claim in problem.claims:
            kind, about, _ = claim.value
            if kind == "goes":
                assert claim.right == (about[1] == min(medoids, key=d[about[0]].__getitem__))
            elif kind == "swap":
                assert claim.right == (cost(d, medoids ^ set(about[:2])) < now)
            else:
                assert claim.right == (now < float(about[0]))


def test_a_tie_between_medoids_leaves_the_cost_alone():
    problem = posed(FAMILY, "points=0,2,4 medoids=1,3 ask=cost")
    assert problem.answer == 2 and problem.values["now"].tied


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=0,1,2,3", "numbers 2, 3 tie"),
        ("points=0,1,5 ask=cost", "needs medoids"),
        ("points=0,1,5 medoids=1,4 ask=cost", "from 1 to 3"),
        ("points=0,1,5 medoids=1,3 swap=2,1 ask=swap", "swap needs"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
