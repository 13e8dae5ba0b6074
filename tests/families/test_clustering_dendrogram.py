import numpy as np
import pytest
from clustering_oracle import tree_of
from scipy.cluster.hierarchy import cophenet, fcluster
from scipy.spatial.distance import squareform
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "clustering/dendrogram"


def meetings(figure):
    sizes = [1] * len(figure.leaves)
    for a, b, _ in figure.merges:
        sizes.append(sizes[a] + sizes[b])
    return cophenet(np.c_[np.array(figure.merges, float), sizes[len(figure.leaves) :]])


def test_keys_and_claims_match_scipy():
    for given, problem in drawn(FAMILY, 280):
        tree = tree_of(given)
        assert np.allclose(meetings(problem.values["tree"]), cophenet(tree))
        if given.ask == "picture":
            for claim in problem.claims:
                assert claim.right == np.allclose(meetings(claim.figure), cophenet(tree))
            continue
        if given.ask == "join":
            assert float(problem.answer) == squareform(cophenet(tree))[*np.array(given.pair) - 1]
            continue
        labels = fcluster(tree, given.height, "distance")
        assert problem.answer == len(set(labels))
        for claim in problem.claims:
            kind, about, _ = claim.value
            if kind == "count":
                assert claim.right == (about[0] == len(set(labels)))
            elif kind == "cluster":
                assert claim.right == (
                    tuple(np.where(labels == labels[about[0][0]])[0]) == about[0]
                )
            else:
                together = labels[about[0]] == labels[about[1]]
                assert claim.right == (together == (kind == "together"))


def test_gate_2024_q42():
    problem = posed(FAMILY, "distances=1,4,3,6;3,5,3;2,5;1 linkage=single drawn=yes")
    (right,) = (claim.figure for claim in problem.claims if claim.right)
    assert right.merges == ((0, 1, 1), (3, 4, 1), (2, 6, 2), (5, 7, 3))


def test_wrong_pictures_come_only_when_asked_for():
    assert not posed(FAMILY, "points=0,1,5 linkage=single").claims


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=0,1,2 linkage=complete", "depends on which is merged first"),
        ("points=0,1,5 linkage=single height=2", "goes with ask=cut"),
        ("points=0,1,5 linkage=single ask=cut", "positive height"),
        ("points=0,1,5 linkage=single ask=cut height=4", "exactly that of a merge"),
        ("points=0,1,5 linkage=single ask=join pair=1,1", "needs pair"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
