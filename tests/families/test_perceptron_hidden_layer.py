import numpy as np
import pytest
from neurons import corners, fires, printed_table, scores
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/hidden-layer"


XOR = "w='1,1;1,1' b=-0.5,-1.5 c=-0.5 rule=step"


def oracle(given, v):
    hidden = fires(given.rule, scores(np.transpose(given.w), np.array(given.b), corners(2)))
    passed = np.where(hidden, 1, 0 if given.rule == "step" else -1)
    return hidden, list(fires(given.rule, scores(v, given.c, passed)))


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 270):
        if given.ask == "missing":
            work = [k for k in range(-14, 15) if oracle(given, [*given.v, k])[1] == given.outputs]
            assert problem.answer == (max if given.end == "greatest" else min)(work)
            continue
        hidden, table = oracle(given, given.v)
        assert printed_table(problem.answer, 2) == table
        for claim in problem.claims:
            kind, i, said = claim.value
            if kind == "unit":
                assert claim.right == (printed_table(said, 2) == list(hidden[:, i]))
            elif kind == "row":
                assert claim.right == (said == table[i])
            else:
                assert claim.right == (said != (table[0] == table[3] != table[1] == table[2]))


def test_or_without_and_is_xor():
    assert posed(FAMILY, f"{XOR} v=1,-2").answer.gate == "XOR"
    assert posed(FAMILY, f"{XOR} v=1 ask=missing").answer == -1


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        (f"{XOR} v=1", "v has 1"),
        (f"{XOR} v=1,2 ask=missing", "but the last"),
        (f"{XOR} v=1 ask=missing end=least", "no least"),
        (f"{XOR} v=-1 ask=missing", "No weight"),
        ("w='1,1;1,1' b=-1.5,-0.5 v=1 c=0 ask=missing", "No integer"),
        ("w='1,1;1' b=0,0 v=1,1 c=0", "Row 2 of w"),
        ("w=1,1,1,1 b=0 v=1 c=0", "up to 3 weights"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
