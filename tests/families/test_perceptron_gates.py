import pytest
from neurons import corners, fires, fits, printed_table, scores
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/gates"


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 300):
        if given.ask == "weights":
            points = corners(len(given.candidates[0]) - 1)
            expected = [fits(given.rule, row, points, given.outputs) for row in given.candidates]
            assert [claim.right for claim in problem.claims] == expected
            assert printed_table(problem.values["wanted"], len(points[0])) == given.outputs
            continue
        table = list(fires(given.rule, scores(given.w, given.b, corners(len(given.w)))))
        if given.ask == "count":
            assert problem.answer == sum(table)
        else:
            assert printed_table(problem.answer, len(given.w)) == table


def test_weights_are_found_for_104_functions_of_three_inputs():
    found = 0
    for outputs in corners(8):
        rows = floats(posed(FAMILY, f"ask=weights outputs={','.join(map(str, outputs))}").answer)
        assert all(fits("error", row, corners(3), outputs) for row in rows)
        found += len(rows)
    assert found == 104


@pytest.mark.parametrize(("typed", "gate"), [("rule=step", "OR"), ("rule=error", "AND")])
def test_a_zero_score_decides_the_gate(typed, gate):
    assert posed(FAMILY, f"w=1,1 b=-1 {typed}").answer.gate == gate


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=1,1", "w and b"),
        ("w=1,1,1,1,1 b=0", "limit is 4"),
        ("ask=weights", "needs outputs"),
        ("ask=weights outputs=0,1,1", "outputs has 3"),
        ("ask=weights outputs=0,1,1,2", "outputs must"),
        ("ask=weights outputs=0,1,1,1 candidates=1,1", "Row 1 of candidates"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
