import numpy as np
import pytest
from perceptron_oracle import predict, run
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/order"


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 300):
        rule, points, labels = given.rule, np.array(given.points), np.array(given.labels)
        order = np.array(given.order) - 1
        w1, b1, _, _ = run(rule, points, labels, [0, 0])
        w2, b2, updated, passes = run(rule, points[order], labels[order], [0, 0])
        ends = ((w1, b1), (w2, b2))
        first, second = (min(abs(points @ w + b)) / np.linalg.norm(w) for w, b in ends)
        assert floats([problem.results["first_w"], problem.results["first_b"]]) == [w1, b1]
        expected = pytest.approx(second) if given.ask == "margin" else [w2, b2]
        assert floats(problem.answer) == expected
        if given.ask == "disputed":
            classes = [{predict(rule, np.dot(w, x) + b) for w, b in ends} for x in given.inputs]
            assert [claim.right for claim in problem.claims] == [len(c) == 2 for c in classes]
            continue
        equal = np.isclose(first, second)
        truth = {
            "wider": 0 if equal else 1 + (second > first),
            "updates": len(updated),
            "passes": passes,
            "bias": b2,
        }
        plain = {
            "same": np.linalg.matrix_rank([[*w1, b1], [*w2, b2]]) == 1,
            "correct": all(
                predict(rule, x @ w + b) == y for w, b in ends for x, y in zip(points, labels)
            ),
            "widest": equal,
        }
        for claim in problem.claims:
            name, value, _ = claim.value
            assert claim.right == (plain[name] if value is None else floats(value) == truth[name])


def test_the_same_order_finds_the_same_boundary():
    problem = posed(FAMILY, "points=2,1;-1,2;0,-2 labels=1,-1,-1 order=1,2,3")
    assert problem.values["same"] and problem.values["wider"] is None


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("labels=1,-1,1", "not linearly separable"),
        ("labels=1,1,1", "both classes"),
        ("labels=1,1,-1 order=1,1,2", "order"),
        ("labels=1,1,-1 ask=disputed", "inputs"),
        ("labels=1,1,-1 inputs=3", "only with ask=disputed"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"points=0;1;2 {typed}")


def test_a_zero_score_is_blamed_only_where_it_decides_a_dispute():
    # The runs end with w = (8, 0) and (4, 2), and b = 0 in both.
    typed = "points=3,-2;-1,-2;1,-1 labels=1,-1,1 ask=disputed inputs=0,0;0,1"
    assert [claim.tag for claim in posed(FAMILY, typed).claims] == ["disputed", "zero-score"]
