from itertools import combinations_with_replacement

import numpy as np
import pytest
from support import drawn, posed
from tree_oracle import impurity, in_band

from gatequiz.errors import BadInput

FAMILY = "tree/impurity"


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 260):
        node = given.counts[0]
        values = [impurity(row, given.measure) for row in given.counts]
        if given.ask == "value":
            assert float(problem.answer) == pytest.approx(values[0])
        elif given.ask == "majority":
            n = sum(node)
            fits = [
                m for m in range(n // 2, n + 1) if np.isclose(2 * m * (n - m) / n**2, values[0])
            ]
            assert fits == [problem.answer]
        elif given.ask == "greatest" and sum(node) <= 8:
            labellings = combinations_with_replacement(range(len(node)), sum(node))
            spreads = {tuple(sorted(map(labels.count, set(labels)))) for labels in labellings}
            best = max(impurity(spread, given.measure) for spread in spreads)
            assert float(problem.answer) == pytest.approx(best)
        elif given.ask == "greatest" and sum(node) % len(node) == 0:
            assert float(problem.answer) == pytest.approx(impurity([1] * len(node), given.measure))
        for claim in problem.claims:
            said = claim.value
            if said.kind == "value":
                assert claim.right == in_band(values[said.subject], said)
            else:
                gap = values[said.first] - values[said.second]
                assert claim.right == (gap > 1e-9 if said.kind == "greater" else abs(gap) < 1e-9)


def test_a_rational_entropy_is_a_plain_number():
    assert str(posed(FAMILY, "counts=6,3,3").results["entropy"]) == "3/2"
    assert posed(FAMILY, "counts=7,0").results == {"entropy": 0, "gini": 0}


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("counts=0,0", "no examples"),
        ("counts=3,-1", "from 0"),
        ("counts=3", "classes"),
        ("counts=1,2;3,4", "ask=compare"),
        ("counts=2,2 ask=majority", "equal"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
