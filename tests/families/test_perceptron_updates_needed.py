import pytest
from perceptron_oracle import predict, run, update
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/updates-needed"


def corrects(given, eta):
    w, b = update(given.rule, given.w, given.b, given.x, given.y, eta)
    return predict(given.rule, w @ given.x + b) == given.y


def test_keys_match_updates_that_are_carried_out():
    landed = set()
    for given, problem in drawn(FAMILY, 500):
        if given.ask == "rates":
            for (rate, count, *_), right, *_ in problem.claims:
                made = run(given.rule, [given.x], [given.y], given.w, given.b, float(rate))[2]
                assert right == (count == len(made))
        elif given.ask == "eta":
            assert problem.answer == next(eta for eta in range(1, 99) if corrects(given, eta))
        else:
            w, b, updated, _ = run(given.rule, [given.x], [given.y], given.w, given.b, given.eta)
            expected = (
                len(updated) if given.ask == "updates" else [pytest.approx(w), pytest.approx(b)]
            )
            assert floats(problem.answer) == expected
        landed.add((given.ask, problem.values["crossing"].q == 1))
    assert len(landed) == 8, "each ask, with and without a score that lands on 0"


@pytest.mark.parametrize(
    ("typed", "count"),
    [("b=-8", 3), ("b=-8 zero=positive", 2), ("b=1", 0), ("b=0", 1), ("b=-1e11", 25 * 10**9 + 1)],
)
def test_the_edges(typed, count):
    assert posed(FAMILY, f"w=0 x=1 y=1 {typed}").answer == count


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("x=1,2", "x has 2"),
        ("x=-1 eta=0", "eta"),
        ("x=1 ask=eta", "already"),
        ("x=-1 ask=rates", "rates"),
        ("x=-1 rates=1,2", "only with ask=rates"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"w=1 b=0 y=1 {typed}")
