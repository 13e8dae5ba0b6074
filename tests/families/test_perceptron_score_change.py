import numpy as np
import pytest
from perceptron_oracle import predict, update
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/score-change"


def updates(rule, y, bias, count):
    """Random misclassified points, with the weights before and after their update."""
    random = np.random.default_rng(0)
    while count:
        w, x, u = random.normal(size=(3, 2)) * random.choice((0.3, 3), size=(3, 1))
        b, eta = random.normal() * bias, random.uniform(0.1, 2)
        if predict(rule, w @ x + b) != y:
            count -= 1
            yield w, b, x, u, eta, *update(rule, w, b, x, y, eta, bias)


def test_numbers_match_an_update_that_is_carried_out():
    for given, problem in drawn(FAMILY, 400):
        if given.ask in ("direction", "claims"):
            continue
        x, eta = np.array(given.x or [3.0, 4.0]), given.eta or 0.7
        z = given.z or (-1 if given.y == 1 else 1)
        w, u = z * x / (x @ x), np.array(given.u) if given.u else x
        new_w, new_b = update(given.rule, w, 0, x, given.y, eta, given.bias)
        expected = new_w @ u + new_b - (0 if given.ask == "after" else w @ u)
        assert float(problem.answer.subs({"eta": eta, "norm_x": 5})) == pytest.approx(expected)


def verdicts(rule, y, bias, w, b, x, u, eta, new_w, new_b):
    """Whether each statement holds for one update."""

    def change(at, start=w, on=x, rate=eta):
        end, end_b = update(rule, start, b, on, y, rate, bias)
        return (end - start) @ at + end_b - b

    sign, old, new = 1 if y == 1 else -1, w @ x + b, new_w @ x + new_b
    further, across = w - sign * x, np.array([-x[1], x[0]])
    return {
        "rises": new > old,
        "falls": new < old,
        "same": np.isclose(new, old),
        "mirrored": np.isclose(new, -old),
        "corrected": predict(rule, new) == y,
        "bias-rises": new_b > b,
        "repeated": predict(rule, old + 1e9 * change(x)) == y,
        "proportional-to-eta": np.isclose(change(x, rate=3 * eta), 3 * change(x)),
        "proportional-to-norm": np.isclose(change(2 * x, on=2 * x), 2 * change(x)),
        "ignores-old-score": np.isclose(change(x, further), change(x)),
        "follows-old-score": abs(change(x, further)) > abs(change(x)) + 1e-6,
        "along-x": abs((new_w - w) @ across) < 1e-9,
        "every-weight": all(sign * (new_w - w) >= 0),
        "longer": new_w @ new_w > w @ w,
        "others-stay-right": predict(rule, w @ u + b) == predict(rule, new_w @ u + new_b),
        "same-label": sign * change(u) > 0,
        "orthogonal": abs(change(across)) < 1e-9,
        "orthogonal-bias": np.isclose(change(across), new_b - b),
    }


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("rule", "y"), [("error", -1), ("label", 1), ("step", 0), ("step", 1)])
def test_a_claim_is_right_only_if_no_update_refutes_it(rule, y, bias):
    found = [verdicts(rule, y, bias, *step) for step in updates(rule, y, bias, 80)]
    for ask in ("direction", "claims"):
        for claim in posed(FAMILY, f"y={y} rule={rule} bias={bias} ask={ask}").claims:
            assert claim.right == all(verdict[claim.value[0]] for verdict in found), claim


def test_gate_2025_q22():
    typed = "y=1 eta=1 rule=label ask="
    assert str(posed(FAMILY, typed + "formula").answer) == "norm_x**2 + 1"
    claims = posed(FAMILY, typed + "direction").claims
    assert [claim.value[0] for claim in claims if claim.right] == ["rises"]


def test_the_textbook_example():
    assert posed(FAMILY, "x=2,1 y=1 eta=1 z=-1").results == {"change": 12, "score": 11}


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("eta=1", "x is missing"),
        ("x=1", "eta is missing"),
        ("x=1 eta=0", "eta"),
        ("x=1 eta=1 z=2", "no update"),
        ("x=0,0 eta=1 bias=no rule=step", "no update"),
        ("x=1 eta=1 ask=after", "needs z"),
        ("x=1 eta=1 ask=other", "u has 0"),
        ("x=1 eta=1 u=2", "only with ask=other"),
        ("x=0 bias=no ask=formula", "any point"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"y=1 {typed}")
