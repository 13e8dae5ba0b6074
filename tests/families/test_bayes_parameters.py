import numpy as np
import pytest
from support import drawn, floats, posed
from sympy import S, Symbol

from gatequiz.errors import BadInput

FAMILY = "bayes/parameters"


def counted(classes, levels, gaussians, joint=False):
    """Lays out every table, and drops the entry that the others in its row fix."""
    tables = [np.zeros((classes, size)) for size in ([np.prod(levels)] if joint else levels)]
    tables.append(np.zeros((1, classes)))
    return sum(table[:, 1:].size for table in tables) + np.zeros((classes, gaussians, 2)).size


def test_keys_and_verdicts_match_the_tables():
    for given, problem in drawn(FAMILY, 320):
        features, classes, gaussians = given.features or 3, given.classes, given.continuous
        levels = [given.values] * features + given.others
        count = counted(classes, levels, gaussians, given.ask == "joint")
        assert S(problem.results["count"]).subs("K", features) == count
        sizes = {
            "total": count,
            "new-feature": counted(classes, [*levels, given.values], gaussians) - count,
            "new-gaussian": counted(classes, levels, gaussians + 1) - count,
            "new-class": counted(classes + 1, levels, gaussians) - count,
            "new-value": counted(classes, [levels[0] + 1, *levels[1:]], gaussians) - count,
        }
        for claim in problem.claims:
            assert claim.right == (sizes[claim.value[0]] == floats(claim.value[1]))


def test_gate_2024_q20():
    assert posed(FAMILY, "classes=2 values=2 ask=symbols").answer == 2 * Symbol("K") + 1


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("classes=1", "classes"),
        ("values=1", "values"),
        ("features=0", "features"),
        ("features=500 ask=joint", "up to 100"),
        ("continuous=1 ask=joint", "continuous"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
