from itertools import product

import numpy as np
import pytest
from clustering_oracle import matrix_of
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "clustering/divisive"


def splinter_group(d):
    """The points in the order in which they leave."""
    gone = [d.sum(axis=1).argmax()]
    while len(rest := np.setdiff1d(range(len(d)), gone)) > 1:
        excess = d[rest][:, rest].sum(axis=1) / (len(rest) - 1) - d[rest][:, gone].mean(axis=1)
        if excess.max() <= 0:
            break
        gone.append(rest[excess.argmax()])
    return gone


def least_squares(x):
    """Over every split, and not only the cuts of the sorted points."""
    masks = (np.array([False, *mask]) for mask in product((False, True), repeat=len(x) - 1))
    return min(x[m].var() * m.sum() + x[~m].var() * (~m).sum() for m in masks if m.any())


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 260):
        if given.ask == "squares":
            assert float(problem.answer) == pytest.approx(least_squares(np.ravel(given.points)))
            continue
        d = matrix_of(given)
        gone = splinter_group(d)
        side = np.isin(range(len(d)), gone)
        assert tuple(sorted(i + 1 for i in gone)) in problem.results["split"]
        assert float(problem.results["diameter"]) == d[side[:, None] == side].max()
        for claim in problem.claims:
            kind, about, _ = claim.value
            if kind == "together":
                assert claim.right == (side[about[0]] == side[about[1]])
            else:
                assert claim.right == (about[0] == (gone[0] if kind == "founder" else len(gone)))


def test_a_tie_that_ends_in_the_same_split_is_solved():
    problem = posed(FAMILY, "points=0,1,10,11")
    assert problem.answer == ((1, 2), (3, 4)) and problem.values["tied"]
    claims = posed(FAMILY, "points=0,1,10,11 ask=claims").claims
    assert {claim.value.kind for claim in claims} == {"together"}


@pytest.mark.parametrize(("points", "blamed"), [("4,7,9,13", True), ("0,4,8,9", False)])
def test_the_widest_gap_is_blamed_only_if_no_such_gap_is_best(points, blamed):
    mistakes = posed(FAMILY, f"points={points} ask=squares").mistakes
    assert any(mistake.tag == "widest-gap" for mistake in mistakes) == blamed


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=0,1,2", "two points tie"),
        ("points=3,3,3", "all in one place"),
        ("points=0,1;2,5;4,4 ask=squares", "on a line"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
